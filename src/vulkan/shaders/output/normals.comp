#version 460
// Writes the normal that shading uses at each pixel.
#pragma many_views(also)
#define GROUP_SIZE LARGE_GROUP
#include "common/prelude.glsl"
#include "common/camera.glsl"
#include "common/visibility_buffer.glsl"
#include "common/workgroup.glsl"
#include "materials/material.glsl"
#include "materials/surface.glsl"
#include "output/labels.glsl"

vec3 normal_at(ivec2 pixel) {
    uint64_t depth_id = view.visibility.at[pixel_index(pixel)];
    if (depth_id == 0) return vec3(0);
    if (is_billboard_id(depth_id)) return -normalize(pixel_ray(pixel));
    float alpha;
    return read_material(find_surface(view.camera, id_of(depth_id), pixel), pixel, alpha).normal;
}

void main() {
    uint index = thread_index();
    if (index >= view.size.x * view.size.y) return;
    vec3 normal = normal_at(ivec2(index % view.size.x, index / view.size.x));
    [[unroll]] for (int axis = 0; axis < 3; axis++) view.normals.at[3 * index + axis] =
        normal[axis];
}
