/* A mesh that comes with no material or place of its own, on its way into a glTF draft. */
#ifndef DIORAMA_ASSETS_SCAN_BARE_MESH_H
#define DIORAMA_ASSETS_SCAN_BARE_MESH_H

#include "assets/gltf/draft.h"

/* The arrays must last until the load ends. All but the positions are optional. */
typedef struct bare_mesh {
    byte_span name;
    dio_point origin; /* of the positions */
    size_t vertex_count, index_count;
    dio_vec3 *positions, *normals;
    dio_vec2 *uvs;
    dio_rgba *colors;
    uint32_t *indices;
    bool is_cloud; /* of points, rather than triangles */
} bare_mesh;

/* Floats cannot hold map coordinates to a millimetre. So a mesh whose first vertex is far out takes
 * an origin near that. Gives the position as seen from the origin, after `placed` others. */
dio_vec3 bare_mesh_place(bare_mesh *mesh, size_t placed, dio_point position);

/* Adds the draft's one material. The path may be empty. */
void bare_mesh_add_material(draft *d, bool has_colors, byte_span texture_path);

/* Adds a node that draws the mesh in that material. */
void bare_mesh_add(draft *d, const bare_mesh *mesh);

#endif
