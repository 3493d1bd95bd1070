#include "geometry/geometry.h"

#include "base/parallel.h"
#include "geometry/lod/chain.h"
#include "geometry/lod/groups.h"
#include "geometry/mesh/surface.h"
#include "geometry/meshlets/meshlets.h"
#include "geometry/meshlets/partition.h"

#include <diorama/memory.h>

enum { MESHLETS_PER_JOB = 1024 };

/* Levels add up to about twice the first, with under a corner a triangle. Growing to that step by
 * step would copy them again and again on one core. */
static bool reserve_levels(size_t triangle_count, geometry *out) {
    return ARRAY_RESERVE(&out->triangles, triangle_count * 9 / 4) &&
           ARRAY_RESERVE(&out->corners, triangle_count * 2);
}

static bool add_first_level(const surface *read, bool keep_order, geometry *out) {
    size_t count = read->triangle_count;
    if (!keep_order && !partition_triangles(read->indices, count, read->corners, MESHLET_TRIANGLES,
                                            out->source_triangles.items))
        return false;
    triangle_batch all = {read->indices, count, NO_LOD_GROUP};
    return meshlets_add_level(out, read->corners, &all, 1, 0);
}

typedef struct source_work {
    const geometry *out;
    const uint32_t *origins;
    uint32_t *source_at; /* for each of the mesh's own vertices */
    size_t finest_count; /* of meshlets */
} source_work;

static uint32_t *source_at_corner(const source_work *work, const gpu_meshlet *meshlet, size_t t,
                                  size_t k) {
    size_t corner = meshlet->first_corner + triangle_corner(work->out->triangles.items[t], k);
    return &work->source_at[work->origins[work->out->corners.items[corner].vertex]];
}

static void note_finest_sources(const source_work *work) {
    const gpu_meshlet *first = work->out->meshlets.items;
    for (const gpu_meshlet *m = first; m < first + work->finest_count; m++)
        for (size_t t = m->first_triangle; t < m->first_triangle + m->triangle_count; t++)
            for (size_t k = 0; k < 3; k++)
                *source_at_corner(work, m, t, k) = work->out->source_triangles.items[t];
}

static void write_coarse_sources(void *context, size_t begin, size_t end) {
    const source_work *work = context;
    const gpu_meshlet *coarse = work->out->meshlets.items + work->finest_count;
    for (const gpu_meshlet *m = coarse + begin; m < coarse + end; m++)
        for (size_t t = m->first_triangle; t < m->first_triangle + m->triangle_count; t++)
            work->out->source_triangles.items[t] = *source_at_corner(work, m, t, 0);
}

/* A coarse triangle takes the source of a finest one that has its first vertex. */
static bool add_coarse_sources(const surface *read, size_t given_vertices, geometry *out) {
    if (!ARRAY_RESERVE(&out->source_triangles, out->triangles.count)) return false;
    out->source_triangles.count = out->triangles.count;
    source_work work = {out, read->origins.items, dio_calloc(given_vertices, sizeof(uint32_t)),
                        DIVIDE_UP(read->triangle_count, MESHLET_TRIANGLES)};
    if (!work.source_at) return false;
    note_finest_sources(&work);
    parallel_for(out->meshlets.count - work.finest_count, MESHLETS_PER_JOB, write_coarse_sources,
                 &work);
    dio_free(work.source_at);
    return true;
}

static bool add_levels(const dio_mesh_desc *mesh, surface *read, geometry *out) {
    if (mesh_has_detail_levels(mesh) && !reserve_levels(read->triangle_count, out)) return false;
    if (!add_first_level(read, mesh->dynamic, out)) return false;
    meshlets_find_own_box(out);
    if (out->levels.count == 0 || !mesh_has_detail_levels(mesh)) return true;
    if (!surface_prepare_poses(read)) return false;
    dio_free(read->indices); /* the levels below are built from level 0 */
    read->indices = NULL;
    return groups_add_levels(out, read) && chain_add_levels(out, read) &&
           add_coarse_sources(read, mesh->vertex_count, out);
}

bool geometry_build(const dio_mesh_desc *mesh, geometry *out) {
    *out = (geometry){0};
    surface read;
    bool ok = surface_read(mesh, out, &read) && add_levels(mesh, &read, out) &&
              deformation_pack(&read.deformation, read.origins.items, out);
    surface_free(&read);
    if (ok && out->levels.count)
        meshlets_find_bounds(out);
    else
        geometry_free(out);
    return ok;
}

/* Moves the first `kept` items of an array to another, and frees the room for the rest. */
#define MOVE_START(to, from, kept)                                                                 \
    do {                                                                                           \
        void *shrunk =                                                                             \
            (kept) > 0 ? dio_realloc((from).items, (kept) * sizeof *(from).items) : NULL;          \
        (to).items = shrunk ? shrunk : (from).items;                                               \
        (to).count = (to).capacity = (kept);                                                       \
        (from).items = NULL;                                                                       \
    } while (false)

void geometry_trim(geometry *built) {
    geometry kept = {.own_size = built->own_size, .terrain = built->terrain};
    glm_vec3_copy(built->center, kept.center);
    glm_vec3_copy(built->extent, kept.extent);
    size_t meshlets =
        built->groups.count > 0 ? geometry_finest_meshlets(built) : built->meshlets.count;
    size_t triangles = built->triangles.count, corners = built->corners.count;
    if (meshlets < built->meshlets.count && built->heights.count == 0) {
        triangles = built->meshlets.items[meshlets].first_triangle;
        corners = built->meshlets.items[meshlets].first_corner;
    }
    MOVE_START(kept.levels, built->levels, built->levels.count);
    MOVE_START(kept.groups, built->groups, built->groups.count);
    MOVE_START(kept.heights, built->heights, built->heights.count);
    MOVE_START(kept.meshlets, built->meshlets, meshlets);
    MOVE_START(kept.triangles, built->triangles, triangles);
    MOVE_START(kept.corners, built->corners, corners);
    geometry_free(built);
    *built = kept;
}

void geometry_free(geometry *built) {
    dio_free(built->heights.items);
    dio_free(built->levels.items);
    dio_free(built->groups.items);
    dio_free(built->meshlets.items);
    dio_free(built->triangles.items);
    dio_free(built->corners.items);
    dio_free(built->vertices.items);
    dio_free(built->extras.items);
    dio_free(built->source_triangles.items);
    dio_free(built->influences.items);
    dio_free(built->joint_boxes.items);
    dio_free(built->morph_offsets.items);
    dio_free(built->morph_reaches.items);
    *built = (geometry){0};
}
