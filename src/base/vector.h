/* Vector arithmetic in doubles, which cglm lacks. A dio_point serves as a vector too. */
#ifndef DIORAMA_BASE_VECTOR_H
#define DIORAMA_BASE_VECTOR_H

#include <diorama/base.h>

#include <math.h>

#define EMPTY_BOUNDS                                                                               \
    ((dio_bounds){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

static inline dio_point widen(dio_vec3 v) {
    return (dio_point){v.x, v.y, v.z};
}

static inline dio_vec3 narrow(dio_point p) {
    return (dio_vec3){(float)p.x, (float)p.y, (float)p.z};
}

static inline bool is_zero(dio_point p) {
    return p.x == 0 && p.y == 0 && p.z == 0;
}

static inline dio_point plus(dio_point a, dio_point b) {
    return (dio_point){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline dio_point minus(dio_point a, dio_point b) {
    return (dio_point){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline dio_point times(dio_point p, double factor) {
    return (dio_point){p.x * factor, p.y * factor, p.z * factor};
}

/* `from`, moved by `amount` times `way`. */
static inline dio_point step_along(dio_point from, dio_point way, double amount) {
    return plus(from, times(way, amount));
}

static inline double dot(dio_point a, dio_point b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline dio_point cross(dio_point a, dio_point b) {
    return (dio_point){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double length_of(dio_point p) {
    return sqrt(dot(p, p));
}

/* The direction of `p`, or `fallback` if it has none. */
static inline dio_point unit_or(dio_point p, dio_point fallback) {
    double length = length_of(p);
    return length > 0 && isfinite(length) ? times(p, 1 / length) : fallback;
}

/* Zero for zero. */
static inline dio_point unit(dio_point p) {
    return unit_or(p, (dio_point){0});
}

/* The part of `p` at right angles to a unit axis. */
static inline dio_point across(dio_point p, dio_point axis) {
    return cross(axis, cross(p, axis));
}

/* Part by part, as for colours. */
static inline dio_point product(dio_point a, dio_point b) {
    return (dio_point){a.x * b.x, a.y * b.y, a.z * b.z};
}

static inline double clamped(double value, double low, double high) {
    return value > low ? (value < high ? value : high) : low;
}

#endif
