#version 460
// Finds the nearest and the farthest of what can receive shadows, for the cascades to cover.
#include "common.glsl"
#define GROUP_SIZE LARGE_GROUP
#include "groups.glsl"

void main() {
    const uint EACH = 16;
    uint nearest = 0, farthest = ~0u, count = frame.size.x * frame.size.y;
    for (uint i = 0; i < EACH; i++) {
        uint index = min((group_index() * EACH + i) * GROUP_SIZE + index_in_group(), count - 1);
        uint depth = key_depth(nearer_key(frame.pick_keys.at[index], frame.keys.at[index]));
        nearest = max(nearest, depth), farthest = min(farthest, depth != 0 ? depth : ~0u);
    }
    report_receivers(nearest, farthest);
}
