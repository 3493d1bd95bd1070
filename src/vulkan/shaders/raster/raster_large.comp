#version 460
// Fills large triangles with a group for each block of their boxes.
#pragma many_views(also)
#define ARGUMENT gpu_split_job job
#define GROUP_SIZE SMALL_GROUP
#include "common/prelude.glsl"
#include "common/list_sizes.glsl"
#include "common/math.glsl"
#include "common/workgroup.glsl"
#include "raster/fill.glsl"

// The last triangle whose first block is not after this one. The subgroup's threads each try one,
// which takes far fewer turns than a binary search.
uint find_owner(uint block, uint count) {
    uint found = 0;
    while (count > 1) {
        uint stride = divide_up(count, gl_SubgroupSize), offset = gl_SubgroupInvocationID * stride;
        bool is_before =
            offset < count && view.large_triangles.at[found + offset].first_block <= block;
        offset = (subgroupBallotBitCount(subgroupBallot(is_before)) - 1) * stride;
        found += offset, count = min(stride, count - offset);
    }
    return found;
}

void fill_block(uint block, uint count) {
    gpu_triangle t = view.large_triangles.at[find_owner(block, count)];
    if (!is_in_part(job.part, !has_holes(t.flags))) return;
    ivec2 first, size;
    triangle_box(t, first, size);
    // Blocks past the last triangle are of those that did not fit the list.
    if (find_job(t, block - t.first_block, first, size))
        fill_together(t, first, size, index_in_group(), GROUP_SIZE);
}

void main() {
    uint list = LARGE_TRIANGLES + job.phase,
         count = min(list_count(list), frame.large_triangle_capacity);
    for (uint block = group_index(); block < list_work(list); block += group_count())
        fill_block(block, count);
}
