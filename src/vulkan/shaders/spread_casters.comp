#version 460
// Starts a shadow map from the coarser one that its billboards were drawn into, if there is one.
#include "common.glsl"
#define GROUP_SIZE LARGE_GROUP
#include "groups.glsl"

void main() {
    int coarseness = int(frame.coarseness), across = (frame.size.x + coarseness - 1) / coarseness;
    ivec2 coarse = ivec2(thread_index() % across, thread_index() / across),
          first = coarse * coarseness;
    if (coarseness == 1 || coarse.y >= across) return;
    uint depth = frame.shadow_maps.coarse_depths.at[thread_index()];
    for (int y = first.y; depth != 0 && y < min(first.y + coarseness, frame.size.y); y++)
        for (int x = first.x; x < min(first.x + coarseness, frame.size.x); x++)
            frame.shadow_depths.at[pixel_index(ivec2(x, y))] = depth;
}
