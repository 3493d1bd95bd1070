#version 460
// Finds the nearest and the farthest of what can receive shadows, for the cascades to cover.
#pragma many_views(only)
#define GROUP_SIZE LARGE_GROUP
#include "common/prelude.glsl"
#include "common/visibility_buffer.glsl"
#include "common/workgroup.glsl"
#include "shadows/receivers.glsl"

void main() {
    const uint EACH = 16;
    uint nearest = 0, farthest = ~0u, count = view.size.x * view.size.y;
    for (uint i = 0; i < EACH; i++) {
        uint index = min((group_index() * EACH + i) * GROUP_SIZE + index_in_group(), count - 1);
        uint depth = depth_of(view.visibility.at[index]);
        nearest = max(nearest, depth), farthest = min(farthest, depth != 0 ? depth : ~0u);
    }
    report_receivers(nearest, farthest);
}
