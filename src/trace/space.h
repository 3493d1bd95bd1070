/* Rays and ramps in doubles. */
#ifndef DIORAMA_TRACE_SPACE_H
#define DIORAMA_TRACE_SPACE_H

#include "base/transform.h"

typedef struct ray {
    dio_point origin, direction;
} ray;

static inline dio_point ray_at(ray line, double t) {
    return step_along(line.origin, line.direction, t);
}

static inline double largest_part(dio_point p) {
    return fmax(fmax(p.x, p.y), p.z);
}

static inline double smooth_step(double from, double to, double value) {
    double share = clamped((value - from) / (to - from), 0, 1);
    return share * share * (3 - 2 * share);
}

#endif
