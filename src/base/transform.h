/* Affine transforms and boxes in doubles. */
#ifndef DIORAMA_BASE_TRANSFORM_H
#define DIORAMA_BASE_TRANSFORM_H

#include "base/array.h"
#include "base/axes.h"

typedef struct transform {
    dio_point origin, axes[3];
} transform;

static inline transform translation(dio_point origin) {
    return (transform){origin, {world_axis(0), world_axis(1), world_axis(2)}};
}

static inline dio_point transformed(const transform *by, dio_point p) {
    return plus(by->origin, combined(by->axes, p));
}

static inline transform transform_product(const transform *outer, const transform *inner) {
    transform both = {transformed(outer, inner->origin)};
    for (int i = 0; i < 3; i++) both.axes[i] = combined(outer->axes, inner->axes[i]);
    return both;
}

/* Not finite if `by` is flat. */
static inline transform transform_inverse(const transform *by) {
    dio_point rows[3];
    invert_axes(by->axes, rows);
    transform inverse = {times(dots(rows, by->origin), -1)};
    for (int i = 0; i < 3; i++) inverse.axes[i] = dots(rows, world_axis(i));
    return inverse;
}

static inline bool box_is_empty(dio_bounds bounds) {
    return !(bounds.min.x <= bounds.max.x);
}

static inline dio_bounds box_union(dio_bounds a, dio_bounds b) {
    return (dio_bounds){{MIN(a.min.x, b.min.x), MIN(a.min.y, b.min.y), MIN(a.min.z, b.min.z)},
                        {MAX(a.max.x, b.max.x), MAX(a.max.y, b.max.y), MAX(a.max.z, b.max.z)}};
}

static inline dio_bounds box_with(dio_bounds bounds, dio_point p) {
    return box_union(bounds, (dio_bounds){p, p});
}

static inline dio_bounds box_grown(dio_bounds bounds, double by) {
    dio_point ones = {1, 1, 1};
    return (dio_bounds){step_along(bounds.min, ones, -by), step_along(bounds.max, ones, by)};
}

static inline dio_point box_size(dio_bounds bounds) {
    return minus(bounds.max, bounds.min);
}

static inline dio_point box_middle(dio_bounds bounds) {
    return step_along(bounds.min, box_size(bounds), 0.5);
}

static inline dio_point magnitudes(dio_point p) {
    return (dio_point){fabs(p.x), fabs(p.y), fabs(p.z)};
}

static inline dio_bounds box_transformed(const transform *by, dio_bounds bounds) {
    if (box_is_empty(bounds)) return bounds;
    dio_point spread[3] = {magnitudes(by->axes[0]), magnitudes(by->axes[1]),
                           magnitudes(by->axes[2])};
    dio_point middle = transformed(by, box_middle(bounds)),
              size = combined(spread, box_size(bounds));
    return (dio_bounds){step_along(middle, size, -0.5), step_along(middle, size, 0.5)};
}

#endif
