/* The vertices that outlive simplification are tips and creases, whose normals say little about
 * the large triangles that they now span. This keeps the average shading of a coarse level. */
#ifndef DIORAMA_GEOMETRY_LOD_NORMALS_H
#define DIORAMA_GEOMETRY_LOD_NORMALS_H

#include "geometry/lod/silhouette.h"

/* The mean normal and the area of what faces each end of each silhouette axis. */
typedef struct shading {
    vec3s normals[SILHOUETTE_AXES][2];
    float areas[SILHOUETTE_AXES][2];
} shading;

/* Here `normals` has three for each triangle. */
shading normals_measure(triangle_list triangles, const vec3s *positions, const vec3s *normals);

/* Turns them until the triangles are shaded about as wanted. Returns whether any had to turn. */
bool normals_fit(triangle_list triangles, const vec3s *positions, const shading *wanted,
                 vec3s *normals);

#endif
