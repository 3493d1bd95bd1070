/* Terrain: a mesh made of heights. An object places it, and a layered material paints it. */
#ifndef DIORAMA_TERRAIN_H
#define DIORAMA_TERRAIN_H

#include "base.h"

#define DIO_MAX_TERRAIN_SIZE 16385u /* heights along a side */

/* The terrain is centred on its object, with columns along +X and rows along +Z. Both sets of
 * texture coordinates run from 0 to 1 across it, the same ways. */
typedef struct dio_terrain_desc {
    uint32_t columns, rows; /* of heights; at least 2 each */
    const float *heights;   /* metres, row by row */
    float width, depth;     /* metres along X and Z. Zero: one metre between heights */
    const char *name;       /* optional, for error messages */
} dio_terrain_desc;

/* The result is used and destroyed like any mesh. */
DIO_API dio_mesh dio_terrain_create(dio_scene *scene, const dio_terrain_desc *desc);

/* Replaces the heights, at any size. It also turns an ordinary mesh into a terrain. */
DIO_API bool dio_terrain_update(dio_scene *scene, dio_mesh terrain, const dio_terrain_desc *desc);

/* Reads the terrain back. The heights belong to the scene, and last until an update or destroy. */
DIO_API bool dio_terrain_get(dio_scene *scene, dio_mesh terrain, dio_terrain_desc *out);

/* In world space, on the very triangles that are drawn at full detail. */
typedef struct dio_ground {
    dio_point position;
    dio_vec3 normal;
} dio_ground;

/* The ground above or below `point`, along the terrain's own up. `object` is one whose mesh is a
 * terrain. False, with no error recorded, past the terrain's edge. */
DIO_API bool dio_terrain_ground(dio_scene *scene, dio_object object, dio_point point,
                                dio_ground *out);

/* From 0, never, to 1, always: how likely a spot is to be kept. */
typedef float dio_density(const dio_ground *ground, void *user);

/* Which spots dio_terrain_scatter keeps. */
typedef struct dio_scatter_desc {
    uint64_t seed;        /* the same seed gives the same spots */
    float max_slope;      /* the steepest ground to use, in radians. Zero: any */
    dio_density *density; /* optional */
    void *user;           /* passed to density */
} dio_scatter_desc;

/* Picks up to `count` random spots on the terrain, and returns how many: fewer only where almost no
 * ground qualifies. `normals` may be null. */
DIO_API size_t dio_terrain_scatter(dio_scene *scene, dio_object object,
                                   const dio_scatter_desc *desc, size_t count, dio_point *positions,
                                   dio_vec3 *normals);

#endif
