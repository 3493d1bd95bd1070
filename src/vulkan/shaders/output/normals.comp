#version 460
// Writes the normal that shading uses at each pixel: of all of a batch's, or of those that a job
// names.
#pragma many_views(also)
#define ARGUMENT gpu_export job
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
    return read_material(find_surface(id_of(depth_id), pixel), pixel, alpha).normal;
}

void main() {
    uint i = thread_index(), index = job.first + i;
    if (i >= job.count) return;
    vec3 normal = normal_at(ivec2(index % job.width, index / job.width));
    float_array normals = IS_ONE_OF_MANY ? view.normals : float_array(job.destination);
    [[unroll]] for (int axis = 0; axis < 3; axis++) normals.at[3 * i + axis] = normal[axis];
}
