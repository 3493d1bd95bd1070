#version 460
// Fills the blocks of large triangles. Each thread of a group sets one up, and then the group fills
// them in turn.
#pragma many_views(also)
#define ARGUMENT gpu_split_job job
#define GROUP_SIZE SMALL_GROUP
#include "common/prelude.glsl"
#include "common/list_sizes.glsl"
#include "common/math.glsl"
#include "common/workgroup.glsl"
#include "raster/blocks.glsl"

shared block blocks[GROUP_SIZE];
shared uint block_total;

void queue_block(uint number, uint triangle_count) {
    uint owner;
    SEARCH_LIST(owner, triangle_count, number, view.large_triangles.at[probe].first_block)
    gpu_triangle t = view.large_triangles.at[owner];
    ivec2 first, size;
    triangle_box(t, first, size);
    block made = undefined_block();
    // Blocks past the last triangle are of those that did not fit the list.
    if (is_in_part(job.part, !has_holes(t.flags)) &&
        find_block(t, number - t.first_block, first, size) && set_up_block(t, first, size, made))
        blocks[atomicAdd(block_total, 1)] = made;
}

// A group's blocks lie far apart in the list, so that costly ones are spread among the groups.
void main() {
    uint list = LARGE_TRIANGLES + job.phase, total = list_work(list),
         triangle_count = min(list_count(list), frame.large_triangle_capacity);
    for (uint first = group_index(); first < total; first += GROUP_SIZE * group_count()) {
        uint number = first + index_in_group() * group_count();
        barrier();
        if (index_in_group() == 0) block_total = 0;
        barrier();
        if (number < total) queue_block(number, triangle_count);
        barrier();
        for (uint i = 0; i < block_total; i++) fill_block(blocks[i], index_in_group(), GROUP_SIZE);
    }
}
