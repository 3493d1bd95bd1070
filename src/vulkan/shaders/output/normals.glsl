// The normal that shading uses at a pixel.
#ifndef OUTPUT_NORMALS_GLSL
#define OUTPUT_NORMALS_GLSL

#include "common/prelude.glsl"
#include "common/camera.glsl"
#include "common/visibility_buffer.glsl"
#include "engineering/cap_surface.glsl"
#include "materials/material.glsl"
#include "materials/surface.glsl"
#include "output/labels.glsl"

vec3 normal_at(ivec2 pixel) {
    uint64_t depth_id = view.visibility.at[pixel_index(pixel)];
    if (depth_id == 0) return vec3(0);
    if (is_billboard_id(depth_id)) return -normalize(pixel_ray(pixel));
    return read_material(find_shown_surface(depth_id, pixel), pixel).normal;
}

#endif
