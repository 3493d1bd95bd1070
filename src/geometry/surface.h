/* Reads a mesh's arrays into the one form that the rest of the build works on. */
#ifndef DIORAMA_GEOMETRY_SURFACE_H
#define DIORAMA_GEOMETRY_SURFACE_H

#include "geometry/geometry.h"

typedef struct surface {
    gpu_corner *corners; /* one for each vertex */
    uint32_t *indices;   /* three for each triangle; lines and points repeat their last */
    size_t triangle_count;
} surface;

static inline bool mesh_has_detail_levels(const dio_mesh_desc *mesh) {
    return mesh->topology == DIO_TRIANGLES && !mesh->dynamic;
}

/* Also fills the vertices and extras of `out`. A mesh that has detail levels is welded, and loses
 * the triangles that have two corners in one place. Free `read` even when this fails. */
bool surface_read(const dio_mesh_desc *mesh, geometry *out, surface *read);

void surface_free(surface *read);

#endif
