/* Placing and moving the camera. */
#ifndef DIORAMA_CLI_DRAWING_SHOT_H
#define DIORAMA_CLI_DRAWING_SHOT_H

#include "options/options.h"

typedef struct shot {
    dio_camera camera;
    dio_point pivot; /* what the camera turns about */
    bool z_up;
} shot;

/* The camera that the options ask for. What they leave open comes from `preset`; if that is null,
 * the camera shows all of `bounds` in a view of this size. */
shot shot_of_bounds(const options *given, dio_bounds bounds, const dio_camera *preset,
                    const dio_view_desc *view);

/* Carries the camera round the upright axis through the pivot, counter-clockwise from above. */
shot shot_turn(shot from, double angle);

#endif
