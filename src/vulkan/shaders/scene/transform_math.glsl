// What follows from an object's world transform.
#ifndef SCENE_TRANSFORM_MATH_GLSL
#define SCENE_TRANSFORM_MATH_GLSL

#include "common/prelude.glsl"
#include "common/math.glsl"

mat3 transform_shape(gpu_transform transform) {
    return without_size(mat3(transform.axis_x, transform.axis_y, transform.axis_z));
}

bool is_mirrored(gpu_transform transform) {
    return determinant(transform_shape(transform)) < 0;
}

// At least as much as the transform stretches any length, and exact when it has no shear.
float largest_stretch(gpu_transform transform) {
    mat3 axes = mat3(transform.axis_x, transform.axis_y, transform.axis_z);
    mat3 products = transpose(axes) * axes;
    return sqrt(max3(abs(products[0]) + abs(products[1]) + abs(products[2])));
}

uint hashed(uint hash, gpu_transform transform) {
    hash = hashed(hashed(hash, transform.origin_high), transform.origin_low);
    return hashed(hashed(hashed(hash, transform.axis_x), transform.axis_y), transform.axis_z);
}

#endif
