/* The light of the outdoor demos. */
#ifndef DIORAMA_SCENES_PROCEDURAL_SKY_H
#define DIORAMA_SCENES_PROCEDURAL_SKY_H

#include "procedural/procedural.h"

/* A low sun in the -X direction, and a panorama with clouds. */
void sky_set_evening(dio_scene *scene);

#endif
