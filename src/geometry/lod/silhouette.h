/* The area that a surface covers, seen from all round with back faces culled. */
#ifndef DIORAMA_GEOMETRY_LOD_SILHOUETTE_H
#define DIORAMA_GEOMETRY_LOD_SILHOUETTE_H

#include "geometry/lod/patch.h"

enum { SILHOUETTE_AXES = 16 };

typedef struct silhouette {
    float areas[SILHOUETTE_AXES][2]; /* from the end that an axis points to, and from the other */
    float mean;
} silhouette;

/* The unit axes through an icosahedron's corners and faces. The mean over them of a polynomial of
 * degree up to five is its mean over the whole sphere. */
extern const vec3s silhouette_axes[SILHOUETTE_AXES];

/* Positions are in a patch's space. */
silhouette silhouette_measure(triangle_list triangles, const vec3s *positions);

silhouette silhouette_scaled(silhouette seen, float factor);

#endif
