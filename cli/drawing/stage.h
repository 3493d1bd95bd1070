/* What the options do to loaded files: a clip, a variant, a panorama, a ground. */
#ifndef DIORAMA_CLI_DRAWING_STAGE_H
#define DIORAMA_CLI_DRAWING_STAGE_H

#include "drawing/files.h"

/* Applies --clip, --variant and --env. Clips start at the next commit. */
bool stage_dress(const files *loaded, const options *given);

/* The box that the camera should show: around the pose at --time, or with --frames around every
 * pose of the clips, so that it is the same for any range. Call it before the first commit. */
dio_bounds stage_bounds(const files *loaded, const options *given);

/* Adds a floor beneath `bounds` that shows nothing but shadows. */
bool stage_add_ground(dio_scene *scene, dio_bounds bounds, bool z_up);

#endif
