#version 460
// Blends debug shapes and text over an upscaled picture, so that they are as sharp as ever.
#undef LEFT_OUT
#define LEFT_OUT (~FEATURE_SHAPES)
#define ARGUMENT gpu_shapes_job drawn
#define GROUP_SIZE LARGE_GROUP
#include "common/prelude.glsl"
#include "common/visibility_buffer.glsl"
#include "common/workgroup.glsl"
#include "output/picture.glsl"
#include "transparency/composite.glsl"
#include "transparency/tile.glsl"

// The farthest of the four around the pixel, so that a surface does not cut a line that lies on it.
uint64_t opaque_depth_id(ivec2 pixel) {
    ivec2 first = ivec2(floor((pixel - view.camera.middle) * frame.render_scale + drawn.middle));
    uint depth = ~0u;
    [[unroll]] for (int i = 0; i < 4; i++) {
        ivec2 at = clamp(first + ivec2(i & 1, i >> 1), ivec2(0), drawn.size - 1);
        depth = min(depth, depth_of(view.visibility.at[at.y * drawn.size.x + at.x]));
    }
    return pack_depth_id(depth, 0);
}

void main() {
    ivec2 pixel = thread_pixel();
    if (group_row() * TILE_SIZE >= view.size.y) return;
    blend_sum sum = NOTHING_BLENDED;
    if (any(greaterThanEqual(pixel, view.size))) sum.clear = 0;
    uint64_t opaque = opaque_depth_id(pixel);
    blend_tile(sum, pixel, opaque, opaque);
    if (all(lessThan(pixel, view.size)) && sum.display != vec4(0))
        blend_over_picture(pixel_index(pixel), sum.display);
}
