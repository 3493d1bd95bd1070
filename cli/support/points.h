/* The little arithmetic on points and boxes that the commands and the viewer share. */
#ifndef DIORAMA_CLI_SUPPORT_POINTS_H
#define DIORAMA_CLI_SUPPORT_POINTS_H

#include <diorama/base.h>

#include <math.h>

#define EMPTY_BOUNDS ((dio_bounds){.min = {1, 1, 1}})

/* a + b * scale */
static inline dio_point point_add(dio_point a, dio_point b, double scale) {
    return (dio_point){a.x + b.x * scale, a.y + b.y * scale, a.z + b.z * scale};
}

static inline double point_distance(dio_point a, dio_point b) {
    return hypot(hypot(b.x - a.x, b.y - a.y), b.z - a.z);
}

static inline bool bounds_are_empty(dio_bounds bounds) {
    return bounds.min.x > bounds.max.x;
}

static inline dio_point bounds_size(dio_bounds bounds) {
    return point_add(bounds.max, bounds.min, -1);
}

static inline dio_point bounds_centre(dio_bounds bounds) {
    return point_add(bounds.min, bounds_size(bounds), 0.5);
}

/* The box around both. Either may be empty. */
static inline dio_bounds bounds_joined(dio_bounds a, dio_bounds b) {
    if (bounds_are_empty(a) || bounds_are_empty(b)) return bounds_are_empty(a) ? b : a;
    return (dio_bounds){{fmin(a.min.x, b.min.x), fmin(a.min.y, b.min.y), fmin(a.min.z, b.min.z)},
                        {fmax(a.max.x, b.max.x), fmax(a.max.y, b.max.y), fmax(a.max.z, b.max.z)}};
}

#endif
