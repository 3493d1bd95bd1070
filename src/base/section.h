/* What the engines must agree on to cut alike: a view's planes, and which meshes are solids. */
#ifndef DIORAMA_BASE_SECTION_H
#define DIORAMA_BASE_SECTION_H

#include "base/vector.h"

#include <diorama/engineering.h>

/* The planes that are in use, with unit normals. */
typedef struct section_planes {
    uint32_t count;
    dio_point points[DIO_MAX_SECTION_PLANES], normals[DIO_MAX_SECTION_PLANES];
} section_planes;

section_planes section_planes_of(const dio_section_style *style);

/* Integrals over a surface. Over a closed one, by the divergence theorem, the normals sum to zero,
 * and each coordinate times the normal to the volume along that axis. Unlike matching up edges,
 * this test takes no memory, and forgives the T-junctions of tessellated CAD models. */
typedef struct surface_moments {
    dio_point area, first[3];
} surface_moments;

/* The corners count from the middle of the mesh. */
void moments_add_triangle(surface_moments *sum, const dio_point corners[3]);

/* Whether the surface is closed and faces outward. `size` is about its width. */
bool moments_enclose_solid(const surface_moments *sum, double size);

#endif
