#version 460
// Each thread reduces 4 x 4 depths through two levels, keeping the farthest, and each tile of
// threads goes on through four more.
#define ARGUMENT uint first_level
#define GROUP_SIZE LARGE_GROUP
#include "common/prelude.glsl"
#include "common/visibility_buffer.glsl"
#include "common/workgroup.glsl"
#include "culling/hiz.glsl"

shared uint farthest[TILE_SIZE][TILE_SIZE];

// Past the edge there are no pixels to show anything, so it counts as nearest.
uint read_source(ivec2 at) {
    ivec2 size = first_level == 0 ? view.size : hiz_size(first_level - 1);
    if (any(greaterThanEqual(at, size))) return ~0u;
    uint index = at.y * size.x + at.x;
    if (first_level == 0) return depth_of(view.pick_visibility.at[index]);
    return view.hiz.at[frame.level_offsets[first_level - 1] + index];
}

void write_level(uint level, ivec2 at, uint depth) {
    ivec2 size = hiz_size(level);
    if (all(lessThan(at, size)))
        view.hiz.at[frame.level_offsets[level] + at.y * size.x + at.x] = depth;
}

ivec2 quadrant(int i) {
    return ivec2(i & 1, i >> 1);
}

void main() {
    ivec2 at = thread_pixel(), own = at & int(TILE_SIZE - 1);
    uint depth = ~0u;
    [[unroll]] for (int i = 0; i < 4; i++) {
        ivec2 texel = at * 2 + quadrant(i);
        uint part = ~0u;
        [[unroll]] for (int j = 0; j < 4; j++) {
            part = min(part, read_source(texel * 2 + quadrant(j)));
        }
        write_level(first_level, texel, part);
        depth = min(depth, part);
    }
    write_level(first_level + 1, at, depth);
    if (uses(FEATURE_ON_CPU)) return;
    farthest[own.y][own.x] = depth;

    [[unroll]] for (int level = 0; level < HIZ_LEVELS_AT_ONCE - 2; level++) {
        barrier();
        if (((own.x | own.y) & ((2 << level) - 1)) != 0) continue;
        [[unroll]] for (int i = 1; i < 4; i++) {
            ivec2 other = own + (quadrant(i) << level);
            depth = min(depth, farthest[other.y][other.x]);
        }
        farthest[own.y][own.x] = depth;
        write_level(first_level + 2 + level, at >> (level + 1), depth);
    }
}
