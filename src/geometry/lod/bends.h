/* A mesh does not know its skeleton or its clips. This guesses the hinges from where the weights
 * change, and bends them all, to show what a LOD would get wrong in a pose. */
#ifndef DIORAMA_GEOMETRY_LOD_BENDS_H
#define DIORAMA_GEOMETRY_LOD_BENDS_H

#include "geometry/mesh/surface.h"

/* Over the mild poses, every hinge turns about each of three perpendicular axes. The strong ones
 * follow, and turn it much further, each way. */
enum { MILD_BENDS = 3, STRONG_BENDS = 6, BEND_POSES = MILD_BENDS + STRONG_BENDS };

typedef struct bent_joint {
    mat4s poses[BEND_POSES]; /* in the surface's unit space */
} bent_joint;

/* Gives a surface with a skin its bends, one for each joint. False when memory runs out. */
bool bends_guess(surface *read);

#endif
