/* Meshes of plain arrays, on their way into a glTF draft. */
#ifndef DIORAMA_ASSETS_SCAN_BARE_MESH_H
#define DIORAMA_ASSETS_SCAN_BARE_MESH_H

#include "assets/gltf/geometry.h"
#include "assets/phong.h"

/* From here out, floats are a millimetre apart if the unit is a metre. */
#define FAR_OUT 8192.0

/* The arrays must last until the load ends. All but the positions are optional. */
typedef struct bare_mesh {
    primitive_mode mode;
    size_t vertex_count, index_count;
    dio_vec3 *positions, *normals;
    dio_vec2 *uvs;
    dio_rgba *colors;
    uint32_t *indices;
    float *scalars; /* that dio_load_desc.scalars names */
} bare_mesh;

/* Floats cannot hold map coordinates to a millimetre. So a mesh whose first vertex is far out takes
 * an origin near that. Gives the position as seen from the origin, after `placed` others. */
dio_vec3 bare_mesh_place(dio_point *origin, size_t placed, dio_point position);

/* In these formats v runs up. A value that is not finite becomes zero. */
dio_vec2 bare_mesh_uv(double u, double v);

/* Depth cameras and lidars write NaN where they saw nothing. */
bool is_missing(dio_point position);
void bare_mesh_drop_missing_points(gltf *file, bare_mesh *cloud);

/* The primitive that draws the mesh in the material of that number. */
json bare_mesh_primitive(draft *d, const bare_mesh *mesh, json material);

/* For a mesh that has no material: satin grey, or white so that its colours or the optional picture
 * show as they are. */
json bare_mesh_add_material(phong_converter *converter, const bare_mesh *mesh, phong_map picture);

/* Adds a node, with a mesh of the same name if there are primitives, and returns its number. */
json bare_mesh_add_node(draft *d, byte_span name, dio_point origin, size_t primitive_count,
                        const json *primitives, json children);

#endif
