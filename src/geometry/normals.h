/* The vertices that outlive simplification are tips and creases, whose normals say little about
 * the large triangles that they now span. This keeps the average shading of a coarse level. */
#ifndef DIORAMA_GEOMETRY_NORMALS_H
#define DIORAMA_GEOMETRY_NORMALS_H

#include "geometry/silhouette.h"

/* The mean normal of the surface that faces each end of each silhouette axis. */
typedef struct shading {
    vec3s normals[SILHOUETTE_AXES][2];
    float areas[SILHOUETTE_AXES][2];
} shading;

typedef struct shaded_surface {
    triangle_list triangles;
    size_t vertex_count;
    const vec3s *positions;
    vec3s *normals;
} shaded_surface;

shading normals_measure(const shaded_surface *surface);

/* Turns the surface's normals until it is shaded about as wanted. */
fit_result normals_fit(const shaded_surface *surface, const shading *wanted);

#endif
