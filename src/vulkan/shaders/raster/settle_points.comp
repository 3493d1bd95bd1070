#version 460
// Gives opaque points their true depths, once all that they are sorted against has been drawn.
#pragma many_views(also)
#define GROUP_SIZE LARGE_GROUP
#include "common/prelude.glsl"
#include "common/workgroup.glsl"
#include "raster/stroke_depth.glsl"

void settle(uint64_t address, uint index) {
    uint64_t depth_id = uint64_t_array(address).at[index];
    if (depth_id != 0) uint64_t_array(address).at[index] = at_true_depth(depth_id);
}

void main() {
    uint index = thread_index();
    if (index >= view.size.x * view.size.y) return;
    settle(uint64_t(view.pick_visibility), index);
    if (uses(FEATURE_UNPICKABLE)) settle(uint64_t(view.visibility), index);
}
