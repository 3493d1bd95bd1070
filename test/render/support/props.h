/* Simple things to put in a scene, and cameras that make their pixels easy to predict. */
#ifndef DIORAMA_TEST_PROPS_H
#define DIORAMA_TEST_PROPS_H

#include "rig.h"
#include "vectors.h"

enum { RED = 0xff0000, GREEN = 0x00ff00, BLUE = 0x0000ff, GREY = 0x808080, WHITE = 0xffffff };

dio_material unlit(dio_scene *scene, uint32_t rrggbb);

dio_object add_box(dio_scene *scene, dio_material material, dio_point centre, dio_vec3 size);

/* A quad that faces +Z, between two opposite corners of equal z. */
dio_object add_wall(dio_scene *scene, dio_material material, dio_point from, dio_point to);

/* `count` unit cubes at seeded places within `reach` of `centre` on each axis. */
dio_object *add_cubes(rig *r, size_t count, dio_point centre, dio_vec3 reach);

/* Orthographic, along -Z from z = 100, with a metre to a pixel and 0, 0 at the bottom left. */
dio_camera pixel_camera(uint32_t width, uint32_t height);

/* A square from -1 to 1 that faces +Z, with texture coordinates 0, 0 at its top left. The caller
 * may add arrays of four: top left, bottom left, bottom right, top right. */
dio_mesh_desc swatch_mesh(void);
dio_object add_swatch(dio_scene *scene, dio_mesh_desc mesh, dio_material_desc material);

/* Orthographic, along -Z; the swatch just fills a square view. */
dio_camera swatch_camera(void);

/* A grid of cells, two triangles each, whose vertices the caller moves. They start in rows from
 * 0, 0, 0 to 1, 1, 0, facing +Z. */
typedef struct sheet {
    dio_vec3 *positions;
    dio_mesh_desc mesh;
} sheet;

sheet make_sheet(rig *r, uint32_t columns, uint32_t rows);

/* A closed ball of radius 1, with smooth bumps of up to `bump` either way, and no normals. */
sheet make_ball(rig *r, uint32_t columns, uint32_t rows, double bump);

/* A square texture whose cells, `cell` texels wide, alternate between two colours. */
dio_texture_desc make_checks(rig *r, uint32_t size, uint32_t cell, const uint8_t colors[2][4]);

#endif
