/* A viewport worked out as engines do it, and the arithmetic that the tools need. */
#ifndef DIORAMA_TOOLS_SIGHT_H
#define DIORAMA_TOOLS_SIGHT_H

#include <diorama/controls.h>

#include <math.h>

typedef struct sight {
    dio_point right, up, ahead; /* of the picture */
    dio_point upright;          /* the view's up axis */
    double distance;            /* to the target */
    double spread;              /* in perspective, the height that is seen one metre away */
    bool orthographic;
} sight;

sight sight_of(const dio_viewport *viewport);

/* `from`, moved by `amount` times `direction`. */
static inline dio_point along(dio_point from, dio_point direction, double amount) {
    return (dio_point){from.x + direction.x * amount, from.y + direction.y * amount,
                       from.z + direction.z * amount};
}

static inline dio_point scaled(dio_point v, double factor) {
    return along((dio_point){0}, v, factor);
}

static inline dio_point between(dio_point from, dio_point to) {
    return along(to, from, -1);
}

static inline double inner(dio_point a, dio_point b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline dio_point normal_of(dio_point a, dio_point b) {
    return (dio_point){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double magnitude(dio_point v) {
    return sqrt(inner(v, v));
}

static inline dio_point direction_or(dio_point v, dio_point fallback) {
    return isnormal(magnitude(v)) ? scaled(v, 1 / magnitude(v)) : fallback;
}

/* `v` without its part along a unit axis. */
static inline dio_point flattened(dio_point v, dio_point axis) {
    return along(v, axis, -inner(v, axis));
}

/* `v` turned counter-clockwise about a unit axis. */
static inline dio_point turned(dio_point v, dio_point axis, double angle) {
    return along(along(v, flattened(v, axis), cos(angle) - 1), normal_of(axis, v), sin(angle));
}

static inline dio_point in_doubles(dio_vec3 v) {
    return (dio_point){v.x, v.y, v.z};
}

static inline dio_vec3 in_floats(dio_point v) {
    return (dio_vec3){(float)v.x, (float)v.y, (float)v.z};
}

static inline dio_point world_axis(int number) {
    return (dio_point){number == 0, number == 1, number == 2};
}

#endif
