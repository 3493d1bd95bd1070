// The Hi-Z pyramid (Greene, Kass and Miller, Hierarchical Z-Buffer Visibility, 1993).
#ifndef CULLING_HIZ_GLSL
#define CULLING_HIZ_GLSL

#include "common/prelude.glsl"
#include "culling/screen_bounds.glsl"

ivec2 hiz_size(uint level) {
    return ((view.size - 1) >> (level + 1)) + 1;
}

// Looks at the finest level at which the rectangle spans at most four texels each way.
bool is_behind_hiz(screen_rect rect) {
    ivec2 span = rect.high - rect.low;
    uint level = findMSB(max((max(span.x, span.y) + 2) / 3 - 1, 1));
    ivec2 low = rect.low >> (level + 1), high = rect.high >> (level + 1);
    uint width = hiz_size(level).x;
    for (int y = low.y; y <= high.y; y++) {
        uint row = frame.level_offsets[level] + y * width, farthest = ~0u;
        [[unroll]] for (int x = 0; x < 4; x++) {
            farthest = min(farthest, view.hiz.at[row + min(low.x + x, high.x)]);
        }
        if (farthest <= rect.depth) return false;
    }
    return true;
}

#endif
