/* The acceleration structures of one mesh in one pose. */
#ifndef DIORAMA_TRACE_RAY_MESH_H
#define DIORAMA_TRACE_RAY_MESH_H

#include "trace/box_tree.h"
#include "trace/embree.h"

/* A mesh's primitives in one pose, ready for rays. */
typedef struct shape {
    const dio_vec3 *positions;
    dio_vec3 *own_positions;
    embree_mesh *triangles;
    box_tree strokes; /* lines or points */
} shape;

/* Takes null. */
void shape_free(shape *built);

#endif
