/* A viewport worked out as engines do it, and the arithmetic that the tools need. */
#ifndef DIORAMA_TOOLS_SIGHT_H
#define DIORAMA_TOOLS_SIGHT_H

#include "base/axes.h"

#include <diorama/controls.h>

typedef struct sight {
    dio_point right, up, ahead; /* of the picture */
    dio_point upright;          /* the view's up axis */
    double distance;            /* to the target */
    double spread;              /* in perspective, the height that is seen one metre away */
    bool orthographic;
} sight;

sight sight_of(const dio_viewport *viewport);

static inline dio_point between(dio_point from, dio_point to) {
    return minus(to, from);
}

/* `v` turned counter-clockwise about a unit axis. */
static inline dio_point turned(dio_point v, dio_point axis, double angle) {
    return step_along(step_along(v, across(v, axis), cos(angle) - 1), cross(axis, v), sin(angle));
}

#endif
