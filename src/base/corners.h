/* The order in which a mesh draws its vertices, on which the scene and the engines must agree. */
#ifndef DIORAMA_BASE_CORNERS_H
#define DIORAMA_BASE_CORNERS_H

#include <diorama/mesh.h>

static inline size_t corners_per_primitive(dio_topology topology) {
    return topology == DIO_TOPOLOGY_TRIANGLES ? 3 : topology == DIO_TOPOLOGY_LINES ? 2 : 1;
}

/* How many vertices the mesh draws, counting repeats. */
static inline size_t mesh_corner_count(const dio_mesh_desc *desc) {
    return desc->indices ? desc->index_count : desc->vertex_count;
}

/* Which vertex the mesh draws at `corner`. */
static inline size_t mesh_corner(const dio_mesh_desc *desc, size_t corner) {
    return desc->indices ? desc->indices[corner] : corner;
}

static inline bool morphs_attributes(const dio_morph_target *target) {
    return target->uvs[0] || target->uvs[1] || target->colors;
}

#endif
