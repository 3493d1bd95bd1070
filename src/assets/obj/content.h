/* What an OBJ file says, before it is made into meshes. */
#ifndef DIORAMA_ASSETS_OBJ_CONTENT_H
#define DIORAMA_ASSETS_OBJ_CONTENT_H

#include "assets/gltf/geometry.h"
#include "assets/obj/names.h"

/* Indices count from 1, and zero is none. Every corner has a position. */
typedef struct obj_corner {
    uint32_t position, uv, normal;
} obj_corner;

/* A polygon, a line of two corners, or a point. */
typedef struct obj_shape {
    uint32_t corner_count;
    uint32_t smoothing_group; /* zero: flat */
} obj_shape;

/* Shapes that follow each other in the file and go into one primitive. */
typedef struct obj_run {
    uint32_t node, material;
    primitive_mode mode;
    size_t first_shape, shape_count, first_corner, corner_count;
} obj_run;

enum { OBJ_ROOT = 0, OBJ_NO_MATERIAL = 0 };

typedef struct obj_content {
    ARRAY(dio_point) positions;
    ARRAY(dio_rgba) colors; /* linear; none, or one for each position */
    ARRAY(dio_vec2) uvs;    /* as glTF has them */
    ARRAY(dio_vec3) normals;
    ARRAY(obj_corner) corners;
    ARRAY(obj_shape) shapes;
    ARRAY(obj_run) runs;
    bool is_cloud; /* it has no shapes of its own, so each vertex is made a point */

    name_table nodes;     /* the root, then objects and groups, each in the scope of its parent */
    name_table materials; /* that shapes use, after an empty name for none */
    name_table libraries; /* what follows each mtllib */
} obj_content;

/* On success there are shapes, and every index is in range. Free `out` either way. */
bool obj_parse(gltf *file, byte_span text, obj_content *out);
void obj_free(obj_content *content);

/* Gives a normal to each polygon's corner that lacks one, unless all polygons are flat and have
 * none. False after recording a failure. */
bool obj_complete_normals(gltf *file, obj_content *content);

#endif
