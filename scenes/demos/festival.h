/* The default demo's scene, at any size. */
#ifndef DIORAMA_SCENES_DEMOS_FESTIVAL_H
#define DIORAMA_SCENES_DEMOS_FESTIVAL_H

#include "procedural/procedural.h"

/* Besides these, there are always the tents, boats, balloons and flags, and the selected robot and
 * its friends. */
typedef struct festival_size {
    uint32_t props, robots, trees;
} festival_size;

void festival_build(dio_scene *scene, festival_size size);

/* Adds tufts of grass, flowers and stones, which are closest together at `centre`. */
void meadow_grow(dio_scene *scene, dio_object land, dio_point centre, uint32_t count);

#endif
