#version 460
// Starts a shadow map from the coarser one that its billboards were drawn into, if there is one.
#pragma many_views(only, with_fallback)
#define GROUP_SIZE LARGE_GROUP
#include "common/prelude.glsl"
#include "common/visibility_buffer.glsl"
#include "common/workgroup.glsl"
#include "shadows/casters.glsl"

void main() {
    int coarseness = int(own_map.coarseness), across = (view.size.x + coarseness - 1) / coarseness;
    ivec2 coarse = ivec2(thread_index() % across, thread_index() / across),
          first = coarse * coarseness;
    if (coarseness == 1 || coarse.y >= across) return;
    uint depth = coarse_depths_of(uint64_t(view.cast_depths)).at[thread_index()];
    for (int y = first.y; depth != 0 && y < min(first.y + coarseness, view.size.y); y++)
        for (int x = first.x; x < min(first.x + coarseness, view.size.x); x++)
            view.cast_depths.at[pixel_index(ivec2(x, y))] = depth;
}
