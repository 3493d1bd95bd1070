/* Reads a mesh's arrays into the one form that the rest of the build works on. */
#ifndef DIORAMA_GEOMETRY_MESH_SURFACE_H
#define DIORAMA_GEOMETRY_MESH_SURFACE_H

#include "base/corners.h"
#include "geometry/mesh/deformation.h"
#include "geometry/spatial/vector.h"

typedef struct surface {
    gpu_corner *corners; /* one for each vertex */
    uint32_t *indices;   /* three for each triangle; lines and points repeat their last */
    size_t triangle_count;
    bool has_normals;
    bool has_attributes;     /* normals, coordinates or colours */
    ARRAY(uint32_t) origins; /* for each vertex, its index in the mesh */
    deformation deformation;
    uint32_t *motions; /* equal for the mesh's vertices that move alike; null if not needed */

    /* Only for a mesh with LODs that changes shape. */
    unit_space space;         /* holds the mesh, and is no smaller than any morph offset */
    struct bent_joint *bends; /* null without a skin */
    void *bends_block;        /* the memory that they lie in */
} surface;

static inline bool mesh_morphs_attributes(const dio_mesh_desc *mesh) {
    for (size_t i = 0; i < mesh->target_count; i++)
        if (morphs_attributes(&mesh->targets[i])) return true;
    return false;
}

/* A level's error cannot count colours and coordinates that morph. Without levels, the mesh's
 * vertices keep their numbers. */
static inline bool mesh_has_detail_levels(const dio_mesh_desc *mesh) {
    return mesh->topology == DIO_TOPOLOGY_TRIANGLES && !mesh->dynamic &&
           !mesh_morphs_attributes(mesh);
}

static inline bool mesh_has_extras(const dio_mesh_desc *mesh) {
    return mesh->colors || mesh->uvs[1] || mesh->scalars;
}

static inline size_t mesh_primitive_count(const dio_mesh_desc *mesh) {
    return mesh_corner_count(mesh) / corners_per_primitive(mesh->topology);
}

/* In place `k` of a primitive, from 0 to 2. Lines and points repeat their last. */
static inline uint32_t mesh_vertex_at(const dio_mesh_desc *mesh, size_t primitive, size_t k) {
    size_t size = corners_per_primitive(mesh->topology);
    return (uint32_t)mesh_corner(mesh, primitive * size + MIN(k, size - 1));
}

/* Welding compares bits, so negative zero is made positive by adding zero. */
static inline gpu_corner mesh_corner_of(const dio_mesh_desc *mesh, uint32_t vertex) {
    dio_vec3 p = mesh->positions[vertex];
    return (gpu_corner){{p.x + 0.0f, p.y + 0.0f, p.z + 0.0f}, vertex};
}

/* Fills a range of the vertices and any extras of `out`, which has room for them. */
void surface_pack_vertices(const dio_mesh_desc *mesh, size_t begin, size_t end, geometry *out);

/* Also fills the vertices, extras and sources of `out`. A mesh that has LODs is welded,
 * and loses the triangles that have two corners in one place in every pose. Free `read` even when
 * this fails.
 */
bool surface_read(const dio_mesh_desc *mesh, geometry *out, surface *read);

/* Appends a copy of a vertex, to which `*vertex` then refers. False when memory runs out. */
bool surface_copy_vertex(surface *read, geometry *out, uint32_t *vertex);

static inline uint32_t surface_motion(const surface *read, uint32_t vertex) {
    return read->motions ? read->motions[read->origins.items[vertex]] : 0;
}

/* Gets ready for the trial poses of poses.h. False when memory runs out. */
bool surface_prepare_poses(surface *read);

void surface_free(surface *read);

#endif
