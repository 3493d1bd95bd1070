/* The parts of the forest demo. The lake's surface is Y = 0. */
#ifndef DIORAMA_SCENES_FOREST_H
#define DIORAMA_SCENES_FOREST_H

#include "craft.h"

/* The land is a square of this many metres, centred on the origin. */
#define FOREST_SIDE 3200.0f

/* The way that the sunlight travels. */
#define FOREST_SUN ((dio_vec3){0.78f, -0.42f, -0.46f})

dio_mesh forest_land(dio_scene *scene);

/* How likely a tree is to stand here. */
dio_density forest_woods;

/* How much of the sun the hills let through to a point, from 0 to 1. */
float forest_sunlight(dio_scene *scene, dio_object land, dio_point at);

/* Grass, rock and dirt, with the shadows of the hills and of the trees painted on. */
dio_material forest_ground(dio_scene *scene, dio_object land, size_t tree_count,
                           const dio_point *trees, const dio_vec2 *sizes);

/* The tree sheet has a row for each species, with a few trees in each. */
typedef enum species { SPRUCE, OAK, BIRCH, MAPLE, SPECIES } species;
enum { TREES_PER_SPECIES = 4, CLOUD_SHAPES = 4 };

dio_sprite forest_tree_sprite(dio_scene *scene);
dio_sprite forest_cloud_sprite(dio_scene *scene);
dio_sprite forest_mist_sprite(dio_scene *scene);

#endif
