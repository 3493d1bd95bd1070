/* Meshes made by formula, and plain measurements of what geometry_build makes of them. */
#ifndef DIORAMA_TEST_GEOMETRY_SHAPES_H
#define DIORAMA_TEST_GEOMETRY_SHAPES_H

#include "check.h"
#include "geometry/geometry.h"
#include "geometry/spatial/vector.h"

/* An error is half the deviation of the worst vertex. Points between vertices, and the errors of
 * earlier steps, may add half as much again. */
#define DEVIATION_PER_ERROR 3.0f

typedef struct shape {
    ARRAY(dio_vec3) positions, normals;
    ARRAY(dio_vec2) uvs;
    ARRAY(dio_rgba) colors;
    ARRAY(uint32_t) indices;
} shape;

/* Each has normals and texture coordinates, with seams where the coordinates wrap. */
shape shape_sphere(uint32_t segments); /* radius 1 */
shape shape_torus(uint32_t segments);  /* radii 1 and 0.3 */
shape shape_plane(uint32_t cells);     /* from -1 to 1, facing +Z */
shape shape_cube(uint32_t cells);      /* from -1 to 1 */
shape shape_cards(uint32_t count);     /* small squares, scattered and turned at random */

/* Gives each triangle vertices of its own, with the face's normal if `flat`. */
void shape_unindex(shape *s, bool flat);

dio_mesh_desc shape_desc(const shape *s);
void shape_free(shape *s);

/* Also checks all that layout.h promises of any mesh. */
geometry build_checked(const dio_mesh_desc *mesh);

/* Frees the shape. */
geometry build_shape(shape s);

typedef struct face {
    vec3s points[3];
    uint32_t vertices[3];
    uint32_t source;
} face;

typedef ARRAY(face) face_list;

void add_faces(face_list *faces, const geometry *built, const gpu_meshlet *meshlet);

/* The whole surface once, at this level's own detail. */
face_list level_faces(const geometry *built, size_t level);

size_t triangles_in_level(const geometry *built, size_t level);

#endif
