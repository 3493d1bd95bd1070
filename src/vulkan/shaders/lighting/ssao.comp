#version 460
// SSAO at half size. Each value is kept in the low byte of its distance.
#pragma many_views(also)
#define GROUP_SIZE LARGE_GROUP
#include "common/prelude.glsl"
#include "common/math.glsl"
#include "common/workgroup.glsl"
#include "lighting/ssao.glsl"

// Toward whichever neighbour is more likely on the same surface.
vec3 surface_step(ivec2 pixel, ivec2 along, vec3 position) {
    vec3 after = shown_position(pixel + along) - position,
         before = position - shown_position(pixel - along);
    bool use_after =
        before == vec3(0) || (after != vec3(0) && dot(after, after) < dot(before, before));
    return without_size(mat3(use_after ? after : before, vec3(0), vec3(0)))[0];
}

void main() {
    ivec2 size = (view.size + 1) / 2, at = thread_pixel(), pixel = 2 * at;
    if (any(greaterThanEqual(at, size))) return;
    vec3 position = shown_position(pixel);
    float z = dot(position, view.camera.forward), visibility = 1;
    if (z < 1e14) {
        vec3 normal = unit_or(cross(surface_step(pixel, ivec2(0, 1), position),
                                    surface_step(pixel, ivec2(1, 0), position)),
                              -view.camera.forward);
        visibility = ssao_visibility(pixel, position, normal,
                                     fract(dither(at) + 0.618034 / 16 * frame.noise_seed), false);
    }
    view.ssao.at[at.y * size.x + at.x] = floatBitsToUint(z) & ~0xFFu | uint(visibility * 255 + 0.5);
}
