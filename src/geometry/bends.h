/* A mesh does not know its skeleton or its clips. This guesses the hinges from where the weights
 * change, and bends them all, to show what a detail level would get wrong in a pose. */
#ifndef DIORAMA_GEOMETRY_BENDS_H
#define DIORAMA_GEOMETRY_BENDS_H

#include "geometry/surface.h"

/* Over the mild poses, every hinge turns about each of three perpendicular axes. The strong ones
 * follow, and turn it much further, each way. */
enum { MILD_BENDS = 3, STRONG_BENDS = 6, BEND_POSES = MILD_BENDS + STRONG_BENDS };

typedef struct bent_joint {
    mat4s poses[BEND_POSES]; /* in the surface's unit space */
} bent_joint;

/* One for each joint of a surface with a skin. Free the result; null when memory runs out. */
bent_joint *bends_guess(const surface *read);

#endif
