/* A <mesh> as a geometry, with a part for each of its lists of shapes. */
#ifndef DIORAMA_IMPORTER_COLLADA_MESHES_H
#define DIORAMA_IMPORTER_COLLADA_MESHES_H

#include "importer/collada/document.h"
#include "importer/geometry.h"

/* Where one of a geometry's parts came from. A point is an entry of the mesh's positions. */
typedef struct part_origin {
    const xml *shapes;                     /* such as <triangles>. Null for a cloud of points */
    const char *uv_sets[MAX_PART_UV_SETS]; /* the number that each has in the file */
    index_list points, corners;            /* for each vertex: its point, and its first corner */
} part_origin;

typedef struct collada_mesh {
    geometry g;
    ARRAY(part_origin) origins;
    number_list *morph_weights; /* optional, as is the next */
    xml *skin;
} collada_mesh;

/* Of a <geometry>. It is not finished, so that a controller can add to it. */
collada_mesh *collada_read_mesh(const collada *doc, const xml *tag, bool may_move_origin);

/* Gives each part the morph target that another <geometry> describes. */
void collada_add_target(const collada *doc, collada_mesh *mesh, const xml *tag, bool is_relative);

#endif
