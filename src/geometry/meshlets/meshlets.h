/* Writes triangles out as meshlets. */
#ifndef DIORAMA_GEOMETRY_MESHLETS_MESHLETS_H
#define DIORAMA_GEOMETRY_MESHLETS_MESHLETS_H

#include "geometry/geometry.h"
#include "geometry/spatial/vector.h"

/* Triangles to be cut into meshlets in the order given. */
typedef struct triangle_batch {
    const uint32_t *indices;
    size_t triangle_count;
    uint32_t made_by;
} triangle_batch;

/* Appends a level whose range is just these batches. Their indices choose among `corners`. False
 * when memory runs out. */
bool meshlets_add_level(geometry *out, const gpu_corner *corners, const triangle_batch *batches,
                        size_t batch_count, float error);

/* These set the geometry's two boxes: the first while it has only level 0, the second at the end.
 */
void meshlets_find_own_box(geometry *built);
void meshlets_find_bounds(geometry *built);

box meshlet_box(const gpu_meshlet *meshlet);
void meshlet_set_box(gpu_meshlet *meshlet, box bounds);
size_t meshlet_corner_count(const geometry *from, const gpu_meshlet *meshlet);

/* The corners of triangle `t` of a meshlet, or of a terrain's patch. */
void meshlet_triangle(const geometry *from, const gpu_meshlet *meshlet, size_t t,
                      dio_point corners[3]);

/* Which of its meshlet's corners a triangle has in place `k`, from 0 to 2. */
static inline uint32_t triangle_corner(uint32_t triangle, size_t k) {
    return triangle >> 8 * k & 0xFF;
}

#endif
