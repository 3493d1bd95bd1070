/* A mesh's skin and morph targets, packed as shaders read them. */
#ifndef DIORAMA_GEOMETRY_MESH_DEFORMATION_H
#define DIORAMA_GEOMETRY_MESH_DEFORMATION_H

#include "geometry/geometry.h"

#define WHOLE_WEIGHT 65535u

typedef struct influence {
    uint32_t joint, weight; /* the weight is a share of WHOLE_WEIGHT */
} influence;

/* Indexed by the vertices of the mesh as it was given. */
typedef struct deformation {
    size_t vertex_count, target_count;
    size_t joint_count; /* one more than the highest that has any weight */
    uint32_t sets;      /* enough for the vertex with the most influences */
    uint32_t stride;    /* gpu_influences from one vertex to the next */
    gpu_influences *influences;
    gpu_morph_offset *offsets; /* vertex by vertex */
} deformation;

static inline bool deformation_exists(const deformation *d) {
    return d->sets > 0 || d->target_count > 0;
}

/* Free `read` even when this fails, which it does when memory runs out. */
bool deformation_read(const dio_mesh_desc *mesh, deformation *read);

void deformation_release(deformation *read);

/* Lists those with any weight, heaviest first, and returns how many there are. */
size_t deformation_influences(const deformation *d, uint32_t vertex,
                              influence list[DIO_MAX_INFLUENCES]);

typedef enum likeness { SAME_POSITIONS, SAME_DIRECTIONS_TOO } likeness;

/* Gives vertices that every pose moves alike the same number. Free the result, which is null when
 * memory runs out. */
uint32_t *deformation_classify(const deformation *d, likeness wanted);

/* Completes a geometry that has all its levels. `origins` has the given vertex for each of its
 * own. False when memory runs out. */
bool deformation_pack(const deformation *d, const uint32_t *origins, geometry *out);

#endif
