/* Turns a mesh's arrays into LODs of meshlets. Pure functions: no device is involved. */
#ifndef DIORAMA_GEOMETRY_GEOMETRY_H
#define DIORAMA_GEOMETRY_GEOMETRY_H

#include "base/array.h"
#include "geometry/layout.h"
#include "geometry/terrain/layout.h"

#include <diorama/mesh.h>

typedef struct geometry {
    vec3 center, extent;     /* the box around every level */
    vec3 own_center;         /* and of the box around the mesh as given, */
    float own_size;          /* with its longest side */
    ARRAY(gpu_level) levels; /* none if there is nothing to draw */
    ARRAY(gpu_lod_group) groups;
    ARRAY(gpu_meshlet) meshlets;
    ARRAY(uint32_t) triangles;
    ARRAY(gpu_corner) corners;
    ARRAY(gpu_vertex) vertices;
    ARRAY(gpu_vertex_extra) extras;   /* one for each vertex, or none */
    ARRAY(uint32_t) source_triangles; /* for each triangle: the mesh's own, or one close by */

    gpu_terrain terrain;  /* only for a terrain, */
    ARRAY(float) heights; /* which has these in place of corners */

    uint32_t influence_sets;               /* gpu_influences for each vertex; zero without a skin */
    ARRAY(gpu_influences) influences;      /* vertex by vertex */
    ARRAY(gpu_joint_box) joint_boxes;      /* of the joints that have any weight */
    ARRAY(gpu_morph_offset) morph_offsets; /* target by target, one for each vertex */
    ARRAY(float) morph_reaches;            /* for each target, its longest offset of a position */
} geometry;

/* The mesh's values must already be checked. The same mesh always gives the same bytes, on any
 * number of cores. False when memory runs out. */
bool geometry_build(const dio_mesh_desc *mesh, geometry *out);

/* Makes what was built of a dynamic mesh just what geometry_build would make of this one, and far
 * sooner. False unless only the vertices' values differ; `built` is then fit only to be freed. */
bool geometry_refresh(const dio_mesh_desc *mesh, geometry *built);

static inline size_t geometry_finest_meshlets(const geometry *built) {
    return built->levels.count > 1 ? built->levels.items[1].first_meshlet : built->meshlets.count;
}

/* Frees all that clearance.h does not read. That leaves the levels, the groups, and the shape: of
 * every level in a small mesh, and of the finest in one with groups. */
void geometry_trim(geometry *built);

void geometry_free(geometry *built);

#endif
