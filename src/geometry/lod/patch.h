/* Some meshlets, unpacked into a small mesh of their own for simplifying. */
#ifndef DIORAMA_GEOMETRY_LOD_PATCH_H
#define DIORAMA_GEOMETRY_LOD_PATCH_H

#include "geometry/mesh/surface.h"

typedef struct triangle_list {
    uint32_t *indices; /* three of a patch's vertices for each triangle */
    size_t count;
} triangle_list;

typedef struct patch_vertex {
    vec4s uvs; /* both sets */
    vec4s color;
    vec3s normal;
    float uv_density;   /* change of `uvs` for each unit of distance */
    uint32_t place;     /* the first vertex at this position in every pose */
    uint32_t next_twin; /* in a ring of all the vertices of this place */
} patch_vertex;

/* Positions and distances are in the patch's own space, where it spans -1 to 1, so that their
 * squares neither overflow nor vanish whatever the size of the mesh. */
typedef struct patch {
    triangle_list triangles;
    size_t vertex_count, place_count;
    vec3s *positions;
    patch_vertex *vertices;
    gpu_corner *corners; /* each vertex as the mesh has it */
    unit_space space;
    vec3s extent; /* half the size of the box around the positions */
    const surface *surface;
    size_t pose_count;
    vec3s *posed; /* vertex by vertex, its position in each trial pose */
} patch;

/* Free `loaded` even when this fails, which it does when memory runs out. */
bool patch_load(const geometry *from, const surface *read, const gpu_meshlet *meshlets,
                size_t count, patch *loaded);

void patch_free(patch *loaded);

static inline vec3s normal_of(const vec3s *positions, const uint32_t triangle[3]) {
    return triangle_normal(positions[triangle[0]], positions[triangle[1]], positions[triangle[2]]);
}

#endif
