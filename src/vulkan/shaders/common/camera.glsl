// Between object, relative and clip space: see interface/camera.h.
#ifndef COMMON_CAMERA_GLSL
#define COMMON_CAMERA_GLSL

#include "common/prelude.glsl"

vec3 relative_position(gpu_camera camera, vec3 high, vec3 low) {
    precise vec3 relative = (high - camera.eye_high) + (low - camera.eye_low);
    return relative;
}

mat4x3 relative_from_object(gpu_camera camera, gpu_transform transform) {
    return mat4x3(transform.axis_x, transform.axis_y, transform.axis_z,
                  relative_position(camera, transform.origin_high, transform.origin_low));
}

vec3 clip_from_relative(gpu_camera camera, vec3 v) {
    float z = dot(camera.forward, v);
    return vec3(
        vec2(dot(camera.right, v), dot(camera.down, v)) * camera.focal + camera.principal * z, z);
}

vec3 relative_from_clip(gpu_camera camera, vec3 v) {
    return mat3(camera.right, camera.down, camera.forward) *
           vec3((v.xy - camera.principal * v.z) / camera.focal, v.z);
}

mat4x3 clip_from_object(gpu_camera camera, gpu_transform transform) {
    mat4x3 m = relative_from_object(camera, transform);
    return mat4x3(clip_from_relative(camera, m[0]), clip_from_relative(camera, m[1]),
                  clip_from_relative(camera, m[2]), clip_from_relative(camera, m[3]));
}

// What a clip-space point's x and y are divided by.
float clip_w(gpu_camera camera, float z) {
    return camera.orthographic != 0 ? 1 : z;
}

float clip_nearness(gpu_camera camera, float z) {
    return camera.orthographic != 0 ? -z : 1 / z;
}

// Brings a distance ahead nearer by as much as `pixels` measure there.
float pulled_nearer(gpu_camera camera, float z, float pixels) {
    float share = pixels / camera.pixels_per_meter;
    return camera.orthographic != 0 ? z - share : z / (1 + share);
}

// Lines and points are sorted nearer by their width, so that a surface that they lie on does not
// cut them. This undoes it.
float pushed_back(gpu_camera camera, float z, float pixels) {
    float share = pixels / camera.pixels_per_meter;
    return camera.orthographic != 0 ? z + share : z * (1 + share);
}

// A point or a direction of clip space, as homogeneous pixels from a pixel.
vec3 homogeneous(vec3 v, bool point, vec2 from) {
    float w = view.camera.orthographic != 0 ? float(point) : v.z;
    precise vec2 xy = v.xy - (from - view.camera.middle) * w;
    return vec3(xy, w);
}

// How far this sample is from the centres of the pixels.
vec2 sample_jitter() {
    return vec2(view.size - 1) / 2 - view.camera.middle;
}

vec3 across_view(vec2 pixels) {
    return mat2x3(view.camera.right, view.camera.down) * (pixels * (1 / view.camera.focal));
}

// The way a pixel looks: one metre further ahead for each unit along it.
vec3 pixel_ray(vec2 pixel) {
    vec2 offset = view.camera.orthographic != 0
                      ? vec2(0)
                      : pixel - view.camera.middle - view.camera.principal;
    return view.camera.forward + across_view(offset);
}

// Where that ray starts, in relative space.
vec3 pixel_origin(vec2 pixel) {
    vec2 offset = view.camera.orthographic != 0 ? pixel - view.camera.middle : vec2(0);
    return across_view(offset);
}

#endif
