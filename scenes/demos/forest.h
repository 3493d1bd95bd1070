/* Wooded hills round a lake, which two demos share. The lake's surface is Y = 0. */
#ifndef DIORAMA_SCENES_DEMOS_FOREST_H
#define DIORAMA_SCENES_DEMOS_FOREST_H

#include "procedural/procedural.h"

/* The land is a square of this many metres, centred on the origin. */
#define FOREST_SIDE 3200.0f

/* A level green on the shore, with the lake to one side and an open hillside to the other. */
#define GREEN_CENTRE ((dio_point){250, 1.4, 250})
#define GREEN_RADIUS 29.0

/* The point at the green's height that is `back` metres from its centre, away from the lake, and
 * `right` metres to the side for someone who faces the lake. */
dio_point green_point(double right, double back);

/* Adds the land, the lake, the trees and the sky, and returns the land. */
dio_object forest_create(dio_scene *scene, uint32_t tree_count);

dio_object forest_land(dio_scene *scene);

/* How likely a tree is to stand here. */
dio_density forest_woods;

/* The tree sheet has a row for each species, with a few trees in each. */
typedef enum species { SPRUCE, OAK, BIRCH, MAPLE, SPECIES } species;
enum { TREES_PER_SPECIES = 4 };

dio_sprite forest_tree_sprite(dio_scene *scene);

#endif
