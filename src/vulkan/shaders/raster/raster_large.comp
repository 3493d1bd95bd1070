#version 460
// Fills large triangles with a group for each block of their boxes.
#pragma many_views(also)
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
    // Blocks past the last triangle are of those that did not fit the list.
    if (find_job(t, block - t.first_block, first, size))
        fill_together(t, first, size, index_in_group(), GROUP_SIZE);
}

void main() {
    uint list = LARGE_TRIANGLES + phase,
         count = min(list_count(list), frame.large_triangle_capacity);
    for (uint block = group_index(); block < list_work(list); block += group_count())
        fill_block(block, count);
}
