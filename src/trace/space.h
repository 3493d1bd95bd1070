/* Rays, boxes and transforms in doubles. A dio_point serves as a vector too. */
#ifndef DIORAMA_TRACE_SPACE_H
#define DIORAMA_TRACE_SPACE_H

#include "base/array.h"

#include <diorama/base.h>

#include <math.h>

typedef struct ray {
    dio_point origin, direction;
} ray;

typedef struct transform {
    dio_point origin, axes[3];
} transform;

#define UNIT_AXES                                                                                  \
    {                                                                                              \
        {1, 0, 0}, {0, 1, 0}, {                                                                    \
            0, 0, 1                                                                                \
        }                                                                                          \
    }
#define NO_BOX ((dio_bounds){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

static inline dio_point as_point(dio_vec3 v) {
    return (dio_point){v.x, v.y, v.z};
}

static inline dio_vec3 as_vec3(dio_point p) {
    return (dio_vec3){(float)p.x, (float)p.y, (float)p.z};
}

static inline dio_point step_along(dio_point from, dio_point way, double times) {
    return (dio_point){from.x + way.x * times, from.y + way.y * times, from.z + way.z * times};
}

static inline dio_point scaled(dio_point p, double factor) {
    return (dio_point){p.x * factor, p.y * factor, p.z * factor};
}

static inline dio_point difference(dio_point to, dio_point from) {
    return step_along(to, from, -1);
}

static inline dio_point ray_at(ray line, double t) {
    return step_along(line.origin, line.direction, t);
}

static inline double dot(dio_point a, dio_point b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline dio_point cross(dio_point a, dio_point b) {
    return (dio_point){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double norm(dio_point p) {
    return sqrt(dot(p, p));
}

/* Zero for zero. */
static inline dio_point normalized(dio_point p) {
    double size = norm(p);
    return size > 0 ? scaled(p, 1 / size) : p;
}

static inline double clamped(double value, double low, double high) {
    return value > low ? MIN(value, high) : low;
}

static inline double smooth_step(double from, double to, double value) {
    double share = clamped((value - from) / (to - from), 0, 1);
    return share * share * (3 - 2 * share);
}

/* The three vectors weighted by the parts of `p`, and the transpose of that. */
static inline dio_point combined(const dio_point vectors[3], dio_point p) {
    return step_along(step_along(scaled(vectors[0], p.x), vectors[1], p.y), vectors[2], p.z);
}

static inline dio_point dots(const dio_point vectors[3], dio_point p) {
    return (dio_point){dot(vectors[0], p), dot(vectors[1], p), dot(vectors[2], p)};
}

static inline double volume_of(const dio_point axes[3]) {
    return dot(axes[0], cross(axes[1], axes[2]));
}

/* Fills in the rows of the inverse: `dots` with them undoes `combined` with the axes. */
static inline void invert_axes(const dio_point axes[3], dio_point rows[3]) {
    double factor = 1 / volume_of(axes);
    for (int i = 0; i < 3; i++)
        rows[i] = scaled(cross(axes[(i + 1) % 3], axes[(i + 2) % 3]), factor);
}

static inline dio_point transformed(const transform *by, dio_point p) {
    return step_along(by->origin, combined(by->axes, p), 1);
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
    return difference(box.max, box.min);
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
