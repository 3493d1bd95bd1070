// Where there are blended things to be lit. The view is cut into a few cells, and each has their
// nearest depth and the complement of their farthest. Shadows and probes must cover what is
// between.
#ifndef TRANSPARENCY_BLENDED_RANGES_GLSL
#define TRANSPARENCY_BLENDED_RANGES_GLSL

#include "common/prelude.glsl"
#include "common/camera.glsl"
#include "common/visibility_buffer.glsl"
#include "culling/screen_bounds.glsl"

bool has_blended_ranges() {
    return !IS_ONE_OF_MANY && uint64_t(frame.blended_ranges) != 0;
}

// In pixels. Cells are square, so the view may not need all of them.
int range_cell_size() {
    return (max(view.size.x, view.size.y) + int(RANGE_CELLS) - 1) / int(RANGE_CELLS);
}

void add_blended_range(screen_rect rect, float farthest) {
    uvec2 range = uvec2(rect.depth, ~depth_from_nearness(clip_nearness(view.camera, farthest)));
    ivec2 low = rect.low / range_cell_size(), high = rect.high / range_cell_size();
    for (int y = low.y; y <= high.y; y++) {
        for (int x = low.x; x <= high.x; x++) {
            uint cell = y * RANGE_CELLS + x;
            uvec2 before = frame.blended_ranges.at[cell];
            if (range.x > before.x)
                atomicMax(uint_array(frame.blended_ranges).at[2 * cell], range.x);
            if (range.y > before.y)
                atomicMax(uint_array(frame.blended_ranges).at[2 * cell + 1], range.y);
        }
    }
}

// The distances ahead. False if the cell has nothing.
bool blended_range(uint cell, out vec2 range) {
    uvec2 depths = frame.blended_ranges.at[cell];
    bool orthographic = view.camera.orthographic != 0;
    range =
        vec2(depths.x == ~0u ? view.camera.near_clip : distance_from_depth(depths.x, orthographic),
             distance_from_depth(max(~depths.y, view.camera.far_depth), orthographic));
    range.x = max(range.x, view.camera.near_clip);
    return depths.x != 0;
}

#endif
