#version 460
// Finishes a sample that has bloom, or that was metered. The overlay of lines, text and grid goes
// on afterwards, so it stays crisp.
#pragma many_views(also)
#define GROUP_SIZE LARGE_GROUP
#include "common/prelude.glsl"
#include "common/packing.glsl"
#include "common/visibility_buffer.glsl"
#include "common/workgroup.glsl"
#include "output/picture.glsl"
#include "post/bloom.glsl"

void main() {
    ivec2 pixel = thread_pixel();
    if (any(greaterThanEqual(pixel, view.size))) return;
    uint index = pixel_index(pixel);
    write_picture(index, accumulate_bloomed(pixel, unpack_halves(view.overlay.at[index])));
}
