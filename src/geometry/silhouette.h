/* The area that a surface covers, seen from all round with back faces culled. */
#ifndef DIORAMA_GEOMETRY_SILHOUETTE_H
#define DIORAMA_GEOMETRY_SILHOUETTE_H

#include "geometry/patch.h"

enum { SILHOUETTE_AXES = 16 };

typedef struct silhouette {
    float areas[SILHOUETTE_AXES]; /* each the sum of the views from both ends of its axis */
    float mean;
} silhouette;

/* How an attempt to make a simplified surface look like its source ended. */
typedef enum fit_result { FIT_NOT_NEEDED, FIT_DONE, FIT_IMPOSSIBLE, FIT_OUT_OF_MEMORY } fit_result;

/* The unit axes through an icosahedron's corners and faces. The mean over them of a polynomial of
 * degree up to five is its mean over the whole sphere. */
extern const vec3s silhouette_axes[SILHOUETTE_AXES];

/* Positions are in a patch's space. */
silhouette silhouette_measure(triangle_list triangles, const vec3s *positions);

#endif
