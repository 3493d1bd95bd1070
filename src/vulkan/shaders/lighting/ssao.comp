#version 460
// SSAO at half size. Each value is kept in the low byte of its distance.
#pragma many_views(also)
#define GROUP_SIZE LARGE_GROUP
#include "common/prelude.glsl"
#include "common/math.glsl"
#include "common/workgroup.glsl"
#include "lighting/ssao.glsl"

void main() {
    ivec2 size = (view.size + 1) / 2, at = thread_pixel(), pixel = 2 * at;
    if (any(greaterThanEqual(at, size))) return;
    vec3 position = shown_position(pixel);
    float z = dot(position, view.camera.forward), visibility = 1;
    if (z < 1e14) {
        vec3 normal = shown_normal(pixel, position);
        visibility = ssao_visibility(pixel, position, normal,
                                     fract(dither(at) + 0.618034 / 16 * frame.noise_seed), false);
    }
    view.ssao.at[at.y * size.x + at.x] = floatBitsToUint(z) & ~0xFFu | uint(visibility * 255 + 0.5);
}
