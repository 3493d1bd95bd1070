/* A level made in code: a court that is open to the sky, with two storeys of arcades round it. Like
 * Sponza it is about 30 m along X and 18 m along Z, and its floor is at zero. */
#ifndef DIORAMA_SCENES_PROCEDURAL_HALL_H
#define DIORAMA_SCENES_PROCEDURAL_HALL_H

#include <diorama/diorama.h>

dio_model hall_create(dio_scene *scene);

#endif
