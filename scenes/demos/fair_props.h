/* The things at a fair. Each stands on its position. */
#ifndef DIORAMA_SCENES_DEMOS_FAIR_PROPS_H
#define DIORAMA_SCENES_DEMOS_FAIR_PROPS_H

#include "procedural/procedural.h"

/* White, to be painted by an override, and held at the origin. */
dio_object_desc fair_toy_balloon(dio_scene *scene);
dio_object_desc fair_parasol(dio_scene *scene);
dio_object_desc fair_lantern(dio_scene *scene);

/* A seed picks the colour of the stripes. */
dio_model fair_tent(dio_scene *scene, uint32_t seed);
dio_model fair_air_balloon(dio_scene *scene, uint32_t seed);
dio_model fair_boat(dio_scene *scene);

/* With strings of flags to a circle of posts. */
void fair_add_maypole(dio_scene *scene, dio_point centre, double radius);

#endif
