// Positions and normals from the depths of opaque surfaces.
#ifndef COMMON_DEPTH_BUFFER_GLSL
#define COMMON_DEPTH_BUFFER_GLSL

#include "common/prelude.glsl"
#include "common/camera.glsl"
#include "common/math.glsl"
#include "common/visibility_buffer.glsl"

// The relative position of what a pixel shows. Nothing is far away.
vec3 shown_position(ivec2 pixel) {
    pixel = clamp(pixel, ivec2(0), view.size - 1);
    uint depth = shown_depth(pixel_index(pixel));
    return pixel_origin(pixel) +
           pixel_ray(pixel) *
               (depth != 0 ? distance_from_depth(depth, view.camera.orthographic != 0) : 1e15);
}

// Toward whichever neighbour is more likely on the same surface.
vec3 surface_step(ivec2 pixel, ivec2 along, vec3 position) {
    vec3 after = shown_position(pixel + along) - position,
         before = position - shown_position(pixel - along);
    bool use_after =
        before == vec3(0) || (after != vec3(0) && dot(after, after) < dot(before, before));
    return without_size(mat3(use_after ? after : before, vec3(0), vec3(0)))[0];
}

vec3 shown_normal(ivec2 pixel, vec3 position) {
    return unit_or(cross(surface_step(pixel, ivec2(0, 1), position),
                         surface_step(pixel, ivec2(1, 0), position)),
                   -view.camera.forward);
}

#endif
