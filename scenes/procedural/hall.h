/* A level made in code: a court that is open to the sky, with two storeys of arcades round it. Like
 * Sponza it is about 30 m along X and 18 m along Z, and its floor is at zero. */
#ifndef DIORAMA_SCENES_PROCEDURAL_HALL_H
#define DIORAMA_SCENES_PROCEDURAL_HALL_H

#include <diorama/diorama.h>

dio_model hall_create(dio_scene *scene);

/* The same with a way in at its +X end, as a builder for an asset. */
dio_model_builder hall_create_with_gate;

#endif
