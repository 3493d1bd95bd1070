/* The parts of the island demo. Sea level is Y = 0. */
#ifndef DIORAMA_SCENES_ISLAND_H
#define DIORAMA_SCENES_ISLAND_H

#include "craft.h"

enum { SHADES = 4 };

/* Close shades of one colour, so that neighbours differ a little. */
typedef struct palette {
    dio_material shades[SHADES];
} palette;

palette palette_between(dio_scene *scene, uint32_t dark, uint32_t light, float roughness);

/* Things that stand on their origin. */
typedef struct island_props {
    dio_mesh pine, crown, trunk;
    palette needles, leaves, bark;
    dio_model cottage, lighthouse, boat;
} island_props;

island_props island_props_create(dio_scene *scene);

/* The seed picks its colours. */
void island_add_balloon(dio_scene *scene, dio_point position, float size, uint32_t seed);

#endif
