/* A tuft of grass about half a metre high, with vertex colours. */
#ifndef DIORAMA_SCENES_PROCEDURAL_GRASS_H
#define DIORAMA_SCENES_PROCEDURAL_GRASS_H

#include <diorama/diorama.h>

dio_mesh grass_tuft(dio_scene *scene);

#endif
