/* Three vectors as a matrix, in doubles. */
#ifndef DIORAMA_BASE_AXES_H
#define DIORAMA_BASE_AXES_H

#include "base/vector.h"

static inline dio_point world_axis(int number) {
    return (dio_point){number == 0, number == 1, number == 2};
}

/* The three vectors weighted by the parts of `p`. */
static inline dio_point combined(const dio_point vectors[3], dio_point p) {
    return step_along(step_along(times(vectors[0], p.x), vectors[1], p.y), vectors[2], p.z);
}

/* The transpose of that. */
static inline dio_point dots(const dio_point vectors[3], dio_point p) {
    return (dio_point){dot(vectors[0], p), dot(vectors[1], p), dot(vectors[2], p)};
}

/* Negative if they mirror. */
static inline double volume_of(const dio_point axes[3]) {
    return dot(axes[0], cross(axes[1], axes[2]));
}

/* Fills in the rows of the inverse: `dots` with them undoes `combined` with the axes. */
static inline void invert_axes(const dio_point axes[3], dio_point rows[3]) {
    double factor = 1 / volume_of(axes);
    for (int i = 0; i < 3; i++)
        rows[i] = times(cross(axes[(i + 1) % 3], axes[(i + 2) % 3]), factor);
}

#endif
