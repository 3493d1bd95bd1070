#version 460
// Fills large triangles with a group for each block of their boxes.
#pragma many_views(also, with_fallback)
#pragma also_built_without(FEATURE_CUTOUTS | FEATURE_BLENDED_MESHES | FEATURE_BILLBOARDS)
#define ARGUMENT uint phase
#define GROUP_SIZE SMALL_GROUP
#include "common/prelude.glsl"
#include "common/list_sizes.glsl"
#include "common/math.glsl"
#include "common/workgroup.glsl"
#include "raster/fill.glsl"

void fill_block(uint block, uint count) {
    uint entry;
    SEARCH_LIST(entry, count, block, view.large_triangles.at[probe].first_block)
    gpu_triangle t = view.large_triangles.at[entry];
    ivec2 first, size;
    triangle_box(t, first, size);
    uint within = block - t.first_block, across = block_counts(size).x;
    ivec2 at = ivec2(within % across, min(within / across, GUARD_BAND)) * BLOCK_SIZE;
    // Blocks past the last triangle are of those that did not fit the list.
    if (at.y < size.y)
        fill_together(t, first + at, min(size - at, BLOCK_SIZE), index_in_group(), GROUP_SIZE);
}

void main() {
    uint list = LARGE_TRIANGLES + phase,
         count = min(list_count(list), frame.large_triangle_capacity);
    for (uint block = group_index(); block < list_work(list); block += group_count())
        fill_block(block, count);
}
