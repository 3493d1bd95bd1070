/* The tracer's copy of a mesh. */
#ifndef DIORAMA_TRACE_MESH_H
#define DIORAMA_TRACE_MESH_H

#include "trace/packet_copy.h"
#include "trace/ray_mesh.h"

/* A terrain is expanded to triangles, and there are always indices. */
typedef struct stored_mesh {
    uint32_t vertex_count, primitive_count;
    uint32_t corners; /* of each primitive: 3, 2 or 1 */
    uint32_t influences, target_count;
    dio_vec3 *positions, *target_positions;
    dio_vec3 *normals, *target_normals, *target_tangents;
    dio_vec4 *tangents;
    dio_vec2 *uvs[2], *target_uvs[2];
    dio_rgba *colors, *target_colors;
    float *scalars;
    uint32_t *indices;
    uint16_t *joints;
    float *weights;
    dio_bounds box;
    ARRAY(dio_bounds) joint_boxes; /* around the vertices that each moves */
    double *target_reaches;
    uint64_t traits;                 /* see packet_mesh_traits */
    const struct stored_mesh *owner; /* of the arrays: a blob, which equal meshes share */
    shape *at_rest;                  /* built once an object needs it */
    bool dynamic, changed, is_terrain, is_solid;
} stored_mesh;

/* It shares the arrays of any mesh with the same key, unless that is zero. */
void stored_mesh_fill(stored_mesh *mesh, packet_copier *in, const dio_packet_mesh *record,
                      uint64_t key);
void stored_mesh_free(stored_mesh *mesh);

#endif
