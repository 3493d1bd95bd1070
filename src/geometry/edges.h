/* How a mesh's finest triangles join up, for views with edges or sections. The geometry may be
 * trimmed, and is not a terrain's. */
#ifndef DIORAMA_GEOMETRY_EDGES_H
#define DIORAMA_GEOMETRY_EDGES_H

#include "geometry/geometry.h"

/* Numbers of the geometry's corners. The triangle `from`, `to`, `left` is counter-clockwise, and
 * `right` is the far corner of the other one. At a border, or where more than two triangles meet,
 * `right` is `left`. */
typedef struct mesh_edge {
    uint32_t from, to, left, right;
} mesh_edge;

typedef ARRAY(mesh_edge) edge_list;

/* Each once, wherever its ends lie in the same places. False when memory runs out. */
bool geometry_find_edges(const geometry *built, edge_list *out);

/* See surface_moments. */
bool geometry_is_solid(const geometry *built);

#endif
