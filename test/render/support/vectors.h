/* Vector arithmetic in doubles, for working out what a picture should show. */
#ifndef DIORAMA_TEST_VECTORS_H
#define DIORAMA_TEST_VECTORS_H

#include <diorama/base.h>

#include <math.h>

typedef dio_point vector;

static inline vector widen(dio_vec3 v) {
    return (vector){v.x, v.y, v.z};
}

static inline dio_vec3 narrow(vector v) {
    return (dio_vec3){(float)v.x, (float)v.y, (float)v.z};
}

static inline vector times(vector v, double factor) {
    return (vector){v.x * factor, v.y * factor, v.z * factor};
}

static inline vector plus(vector a, vector b) {
    return (vector){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline vector minus(vector a, vector b) {
    return plus(a, times(b, -1));
}

static inline double dot(vector a, vector b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline vector cross(vector a, vector b) {
    return (vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double length(vector v) {
    return sqrt(dot(v, v));
}

static inline vector unit(vector v) {
    return times(v, 1 / length(v));
}

#endif
