/* Boxes that bound a skinned or morphed mesh in any pose, with no visit to its vertices. */
#include "scene/resources/resources.h"

#include <diorama/memory.h>

static void measure_joints(stored_mesh *mesh, const bool *drawn) {
    const dio_mesh_desc *desc = &mesh->desc;
    dio_bounds *boxes = mesh->deforms.joint_boxes;
    for (size_t i = 0; i < mesh->deforms.joint_limit; i++) boxes[i] = EMPTY_BOUNDS;
    for (size_t vertex = 0; vertex < desc->vertex_count; vertex++)
        for (size_t i = vertex * desc->influences; i < (vertex + 1) * desc->influences; i++)
            if (drawn[vertex] && desc->weights[i] > 0)
                bounds_add_point(&boxes[desc->joints[i]], widen(desc->positions[vertex]));
}

static target_extent measure_target(const dio_mesh_desc *desc, const dio_vec3 *offsets,
                                    const bool *drawn) {
    target_extent extent = {EMPTY_BOUNDS, EMPTY_BOUNDS};
    for (size_t vertex = 0; vertex < desc->vertex_count; vertex++) {
        if (!drawn[vertex]) continue;
        bounds_add_point(&extent.offsets, widen(offsets[vertex]));
        bounds_add_point(&extent.moved,
                         plus(widen(desc->positions[vertex]), widen(offsets[vertex])));
    }
    return extent;
}

bool deformation_measure(stored_mesh *mesh) {
    const dio_mesh_desc *desc = &mesh->desc;
    deformation *own = &mesh->deforms;
    own->joint_boxes = dio_calloc(own->joint_limit + 1, sizeof *own->joint_boxes);
    own->target_extents = dio_calloc(desc->target_count + 1, sizeof *own->target_extents);
    bool *drawn = dio_calloc(desc->vertex_count + 1, sizeof *drawn);
    bool ready = drawn && own->joint_boxes && own->target_extents;
    if (ready) {
        for (size_t i = 0; i < mesh_corner_count(desc); i++) drawn[mesh_corner(desc, i)] = true;
        measure_joints(mesh, drawn);
        for (size_t i = 0; i < desc->target_count; i++)
            if (desc->targets[i].positions)
                own->target_extents[i] = measure_target(desc, desc->targets[i].positions, drawn);
    }
    dio_free(drawn);
    return ready;
}

/* The box of a + weight * b, for any points of the two. */
static dio_bounds plus_weighted(dio_bounds a, const dio_bounds *b, double weight) {
    return (dio_bounds){plus(a.min, times(weight < 0 ? b->max : b->min, weight)),
                        plus(a.max, times(weight < 0 ? b->min : b->max, weight))};
}

dio_bounds morph_offsets(const stored_mesh *mesh, const float *weights) {
    dio_bounds box = {0};
    for (size_t i = 0; i < mesh->desc.target_count; i++)
        box = plus_weighted(box, &mesh->deforms.target_extents[i].offsets, weights[i]);
    return box;
}

/* A morphed vertex is also a weighted sum of its places at rest and in each target. That bound is
 * the tighter for targets that shrink the mesh, and the offsets' for many small ones at once. */
dio_bounds morphed_bounds(const stored_mesh *mesh, const dio_bounds *rest, const float *weights) {
    if (rest->min.x > rest->max.x) return *rest;
    dio_bounds a = {0}, b = plus_weighted(morph_offsets(mesh, weights), rest, 1);
    double left = 1;
    for (size_t i = 0; i < mesh->desc.target_count; i++) {
        if (!mesh->desc.targets[i].positions) continue;
        a = plus_weighted(a, &mesh->deforms.target_extents[i].moved, weights[i]);
        left -= weights[i];
    }
    a = plus_weighted(a, rest, left);
    dio_point low = {MAX(a.min.x, b.min.x), MAX(a.min.y, b.min.y), MAX(a.min.z, b.min.z)};
    dio_point high = {MIN(a.max.x, b.max.x), MIN(a.max.y, b.max.y), MIN(a.max.z, b.max.z)};
    dio_bounds both = {low, low};
    bounds_add_point(&both, high); /* rounding may cross the two on a flat mesh */
    return both;
}
