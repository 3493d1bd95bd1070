// How far a simplified mesh may stray.
#ifndef CULLING_LOD_ERROR_GLSL
#define CULLING_LOD_ERROR_GLSL

#include "common/prelude.glsl"
#include "common/camera.glsl"
#include "common/math.glsl"
#include "scene/transform_math.glsl"

// The error in the mesh's units that a sphere of it may have for each pixel that is allowed.
float error_allowance(gpu_camera camera, gpu_transform transform, vec3 center, float radius) {
    float stretch = largest_stretch(transform);
    vec3 relative = transform_point(relative_from_object(camera, transform), center);
    float nearest = max(length(relative) - radius * stretch, camera.near_clip);
    // Off axis, much of the distance may lie across the view, where it makes nothing smaller.
    float off_axis = length(vec3(camera.principal / camera.focal, 1));
    return clip_w(camera, nearest / off_axis) / max(stretch, 1e-30) / camera.pixels_per_meter;
}

#endif
