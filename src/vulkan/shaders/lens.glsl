// Between object, relative and lens space: see interface.h.

vec3 relative_position(gpu_lens lens, vec3 high, vec3 low) {
    precise vec3 relative = (high - lens.eye_high) + (low - lens.eye_low);
    return relative;
}

mat4x3 relative_from_object(gpu_lens lens, gpu_placement placement) {
    return mat4x3(placement.axis_x, placement.axis_y, placement.axis_z,
                  relative_position(lens, placement.origin_high, placement.origin_low));
}

vec3 lens_from_relative(gpu_lens lens, vec3 v) {
    return vec3(dot(lens.right, v) * lens.scale, dot(lens.down, v) * lens.scale,
                dot(lens.forward, v));
}

mat4x3 lens_from_object(gpu_lens lens, gpu_placement placement) {
    mat4x3 m = relative_from_object(lens, placement);
    return mat4x3(lens_from_relative(lens, m[0]), lens_from_relative(lens, m[1]),
                  lens_from_relative(lens, m[2]), lens_from_relative(lens, m[3]));
}

// Precise, so that a corner lands on the same spot for every triangle that shares it.
vec3 transform_point(mat4x3 m, vec3 p) {
    precise vec3 moved = fma(m[0], p.xxx, fma(m[1], p.yyy, fma(m[2], p.zzz, m[3])));
    return moved;
}

// What a lens point's x and y are divided by.
float lens_w(gpu_lens lens, float z) {
    return lens.orthographic != 0 ? 1 : z;
}

float lens_nearness(gpu_lens lens, float z) {
    return lens.orthographic != 0 ? -z : 1 / z;
}

// Brings a distance ahead nearer by as much as `pixels` measure there.
float pulled_nearer(gpu_lens lens, float z, float pixels) {
    float share = pixels / lens.scale;
    return lens.orthographic != 0 ? z - share : z / (1 + share);
}

// A matrix without its overall size, which could overflow or vanish in a product of three.
mat3 without_size(mat3 m) {
    return m * (1 / max(max3(max(abs(m[0]), max(abs(m[1]), abs(m[2])))), 1e-37));
}

mat3 placement_shape(gpu_placement placement) {
    return without_size(mat3(placement.axis_x, placement.axis_y, placement.axis_z));
}

bool is_mirrored(gpu_placement placement) {
    return determinant(placement_shape(placement)) < 0;
}

// A point or a direction of lens space, as homogeneous pixels from a pixel.
vec3 homogeneous(vec3 v, bool point, vec2 from) {
    float w = frame.lens.orthographic != 0 ? float(point) : v.z;
    precise vec2 xy = v.xy - (from - frame.lens.middle) * w;
    return vec3(xy, w);
}

// How far this sample is from the centres of the pixels.
vec2 sample_jitter() {
    return vec2(frame.size - 1) / 2 - frame.lens.middle;
}

vec3 across_view(vec2 pixels) {
    return mat2x3(frame.lens.right, frame.lens.down) * (pixels * (1 / frame.lens.scale));
}

// The way a pixel looks: one metre further ahead for each unit along it.
vec3 pixel_ray(vec2 pixel) {
    vec2 offset = frame.lens.orthographic != 0 ? vec2(0) : pixel - frame.lens.middle;
    return frame.lens.forward + across_view(offset);
}

// Where that ray starts, in relative space.
vec3 pixel_origin(vec2 pixel) {
    vec2 offset = frame.lens.orthographic != 0 ? pixel - frame.lens.middle : vec2(0);
    return across_view(offset);
}

// At least as much as the placement stretches any length, and exact when it has no shear.
float largest_stretch(gpu_placement placement) {
    mat3 axes = mat3(placement.axis_x, placement.axis_y, placement.axis_z);
    mat3 products = transpose(axes) * axes;
    return sqrt(max3(abs(products[0]) + abs(products[1]) + abs(products[2])));
}

// The error in the mesh's units that a sphere of it may have, if one is allowed per metre away.
float error_allowance(gpu_placement placement, vec3 center, float radius) {
    float stretch = largest_stretch(placement);
    vec3 relative = transform_point(relative_from_object(frame.cull_lens, placement), center);
    float nearest = max(length(relative) - radius * stretch, frame.cull_lens.near_clip);
    return lens_w(frame.cull_lens, nearest) / max(stretch, 1e-30);
}

#include "scene.glsl"
