/* Rays, boxes and transforms in doubles. */
#ifndef DIORAMA_TRACE_SPACE_H
#define DIORAMA_TRACE_SPACE_H

#include "base/array.h"
#include "base/axes.h"

typedef struct ray {
    dio_point origin, direction;
} ray;

typedef struct transform {
    dio_point origin, axes[3];
} transform;

static inline transform translation(dio_point origin) {
    return (transform){origin, {world_axis(0), world_axis(1), world_axis(2)}};
}

static inline dio_point ray_at(ray line, double t) {
    return step_along(line.origin, line.direction, t);
}

static inline double clamped(double value, double low, double high) {
    return value > low ? MIN(value, high) : low;
}

static inline double smooth_step(double from, double to, double value) {
    double share = clamped((value - from) / (to - from), 0, 1);
    return share * share * (3 - 2 * share);
}

static inline dio_point transformed(const transform *by, dio_point p) {
    return plus(by->origin, combined(by->axes, p));
}

static inline transform transform_product(const transform *outer, const transform *inner) {
    transform both = {transformed(outer, inner->origin)};
    for (int i = 0; i < 3; i++) both.axes[i] = combined(outer->axes, inner->axes[i]);
    return both;
}

static inline bool box_is_empty(dio_bounds box) {
    return !(box.min.x <= box.max.x);
}

static inline dio_bounds box_union(dio_bounds a, dio_bounds b) {
    return (dio_bounds){{MIN(a.min.x, b.min.x), MIN(a.min.y, b.min.y), MIN(a.min.z, b.min.z)},
                        {MAX(a.max.x, b.max.x), MAX(a.max.y, b.max.y), MAX(a.max.z, b.max.z)}};
}

static inline dio_bounds box_with(dio_bounds box, dio_point p) {
    return box_union(box, (dio_bounds){p, p});
}

static inline dio_bounds box_grown(dio_bounds box, double by) {
    dio_point ones = {1, 1, 1};
    return (dio_bounds){step_along(box.min, ones, -by), step_along(box.max, ones, by)};
}

static inline dio_point box_size(dio_bounds box) {
    return minus(box.max, box.min);
}

static inline dio_point box_middle(dio_bounds box) {
    return step_along(box.min, box_size(box), 0.5);
}

static inline dio_point magnitudes(dio_point p) {
    return (dio_point){fabs(p.x), fabs(p.y), fabs(p.z)};
}

static inline dio_bounds box_transformed(const transform *by, dio_bounds box) {
    if (box_is_empty(box)) return box;
    dio_point spread[3] = {magnitudes(by->axes[0]), magnitudes(by->axes[1]),
                           magnitudes(by->axes[2])};
    dio_point middle = transformed(by, box_middle(box)), size = combined(spread, box_size(box));
    return (dio_bounds){step_along(middle, size, -0.5), step_along(middle, size, 0.5)};
}

#endif
