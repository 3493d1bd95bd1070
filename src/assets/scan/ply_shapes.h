/* A PLY file's faces, strips and edges. */
#ifndef DIORAMA_ASSETS_SCAN_PLY_SHAPES_H
#define DIORAMA_ASSETS_SCAN_PLY_SHAPES_H

#include "assets/scan/bare_mesh.h"
#include "assets/scan/ply_rows.h"

/* Lists of triangles or of lines. The arrays last until the load ends, and all but the first are
 * optional. */
typedef struct ply_shapes {
    size_t index_count;
    uint32_t *indices;
    dio_vec2 *uvs;     /* for each index */
    dio_rgba *colors;  /* likewise */
    int32_t *textures; /* for each triangle, its texture's number. Negative: none */
} ply_shapes;

/* Each gives no indices if the file has none of them. */
ply_shapes ply_read_triangles(ply_rows *rows, const bare_mesh *vertices);
ply_shapes ply_read_edges(ply_rows *rows, const bare_mesh *vertices);

#endif
