/* cglm's vectors by value, and the little that it lacks. */
#ifndef DIORAMA_GEOMETRY_SPATIAL_VECTOR_H
#define DIORAMA_GEOMETRY_SPATIAL_VECTOR_H

#include "base/array.h"

#include <diorama/base.h>

#include <cglm/struct.h>

typedef struct box {
    vec3s low, high;
} box;

static inline vec3s vector_of(const float *values) {
    return (vec3s){{values[0], values[1], values[2]}};
}

static inline vec3s add_scaled(vec3s base, vec3s step, float scale) {
    return glms_vec3_add(base, glms_vec3_scale(step, scale));
}

static inline vec3s keep_finite(vec3s v) {
    return glms_vec3_clamp(v, -FLT_MAX, FLT_MAX);
}

static inline vec3s vector_of_point(dio_point p) {
    return keep_finite((vec3s){{(float)p.x, (float)p.y, (float)p.z}});
}

/* Unlike cglm's, it neither overflows nor vanishes on the way. */
static inline float safe_length(vec3s v) {
    return (float)sqrt((double)v.x * v.x + (double)v.y * v.y + (double)v.z * v.z);
}

/* Zero for zero. Unlike cglm's, it keeps the direction of a very short vector. */
static inline vec3s direction_of(vec3s v) {
    float length = glms_vec3_norm(v);
    return length > 0 ? glms_vec3_divs(v, length) : v;
}

/* Its length is twice the triangle's area. */
static inline vec3s triangle_normal(vec3s a, vec3s b, vec3s c) {
    return glms_vec3_cross(glms_vec3_sub(b, a), glms_vec3_sub(c, a));
}

static inline vec3s triangle_center(vec3s a, vec3s b, vec3s c) {
    return add_scaled(add_scaled(glms_vec3_scale(a, 1.0f / 3), b, 1.0f / 3), c, 1.0f / 3);
}

static inline box box_empty(void) {
    return (box){{{FLT_MAX, FLT_MAX, FLT_MAX}}, {{-FLT_MAX, -FLT_MAX, -FLT_MAX}}};
}

static inline void box_include(box *bounds, vec3s point) {
    for (int axis = 0; axis < 3; axis++) {
        bounds->low.raw[axis] = MIN(bounds->low.raw[axis], point.raw[axis]);
        bounds->high.raw[axis] = MAX(bounds->high.raw[axis], point.raw[axis]);
    }
}

static inline void box_merge(box *bounds, box other) {
    box_include(bounds, other.low);
    box_include(bounds, other.high);
}

static inline bool boxes_touch(box a, box b) {
    for (int axis = 0; axis < 3; axis++)
        if (a.low.raw[axis] > b.high.raw[axis] || b.low.raw[axis] > a.high.raw[axis]) return false;
    return true;
}

static inline box box_around(vec3s center, float radius) {
    return (box){glms_vec3_subs(center, radius), glms_vec3_adds(center, radius)};
}

/* Halving first keeps the largest floats from overflowing. */
static inline vec3s box_center(box bounds) {
    return add_scaled(glms_vec3_scale(bounds.low, 0.5f), bounds.high, 0.5f);
}

static inline vec3s box_extent(box bounds) {
    vec3s center = box_center(bounds);
    return glms_vec3_maxv(glms_vec3_sub(bounds.high, center), glms_vec3_sub(center, bounds.low));
}

/* A space in which something spans -1 to 1. A position in the mesh is origin + scale * position. */
typedef struct unit_space {
    vec3s origin;
    float scale;
} unit_space;

static inline unit_space unit_space_around(box bounds, float least_scale) {
    return (unit_space){box_center(bounds), fmaxf(glms_vec3_max(box_extent(bounds)), least_scale)};
}

static inline vec3s to_unit_space(unit_space space, const float *position) {
    return glms_vec3_divs(glms_vec3_sub(vector_of(position), space.origin), space.scale);
}

#endif
