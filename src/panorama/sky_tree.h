/* A panorama's light as a quadtree over the sphere, so that any lobe can be summed over all of it
 * without noise. See Walter et al., "Lightcuts: A Scalable Approach to Illumination", 2005. */
#ifndef DIORAMA_PANORAMA_SKY_TREE_H
#define DIORAMA_PANORAMA_SKY_TREE_H

#include "geometry/spatial/vector.h"

#include <diorama/light.h>

typedef struct sky_cell {
    vec3s light;    /* radiance times solid angle */
    vec3s centroid; /* the direction that it comes from, on the whole */
    vec3s middle;
    float solid_angle;
} sky_cell;

/* The brightest source, if it is small, as a disc. It is not in the tree. */
typedef struct sky_sun {
    vec3s direction, light; /* no light: there is none */
    float radius;           /* radians */
} sky_sun;

typedef struct sky_tree {
    sky_cell *cells; /* level after level, each in Morton order. Free it when done */
    sky_sun sun;
    float scale; /* all light is in units of this, which is near the cells' mean radiance */
} sky_tree;

/* False when memory runs out. */
bool sky_tree_build(const dio_environment_desc *panorama, sky_tree *out);

/* The mean radiance in the GGX lobe about a direction, seen head on. With an alpha of 1, that is
 * the cosine-weighted mean. */
vec3s sky_tree_gather(const sky_tree *tree, vec3s direction, float alpha);

/* Of a place in an equirectangular picture, from 0 to 1 each way. */
vec3s panorama_direction(double u, double v);

#endif
