#include "geometry/geometry.h"

#include "geometry/chain.h"
#include "geometry/groups.h"
#include "geometry/meshlets.h"
#include "geometry/partition.h"
#include "geometry/surface.h"

#include <diorama/memory.h>

/* Level 0 has the surface's triangles in their order, so it has their sources too. */
static bool add_first_level(const surface *read, bool keep_order, geometry *out) {
    size_t count = read->triangle_count;
    if (!ARRAY_EXTEND(&out->source_triangles, count)) return false;
    uint32_t *sources = out->source_triangles.items;
    if (!keep_order &&
        !partition_triangles(read->indices, count, read->corners, MESHLET_TRIANGLES, sources))
        return false;
    for (size_t t = 0; t < count; t++) sources[t] = read->sources[keep_order ? t : sources[t]];
    triangle_batch all = {read->indices, count, NO_DETAIL_GROUP};
    return meshlets_add_level(out, read->corners, &all, 1, 0);
}

/* A coarse triangle takes the source of a finest one that has its first vertex. */
static bool add_coarse_sources(const surface *read, size_t given_vertices, geometry *out) {
    if (!ARRAY_EXTEND(&out->source_triangles, out->triangles.count)) return false;
    uint32_t *sources = out->source_triangles.items;
    uint32_t *source_at = dio_calloc(given_vertices, sizeof *source_at);
    if (!source_at) return false;
    for (size_t i = 0; i < 3 * read->triangle_count; i++)
        source_at[read->origins.items[read->indices[i]]] = sources[i / 3];
    for (size_t m = DIVIDE_UP(read->triangle_count, MESHLET_TRIANGLES); m < out->meshlets.count;
         m++) {
        const gpu_meshlet *meshlet = &out->meshlets.items[m];
        const gpu_corner *corners = &out->corners.items[meshlet->first_corner];
        for (size_t t = meshlet->first_triangle, n = 0; n < meshlet->triangle_count; t++, n++) {
            uint32_t vertex = corners[triangle_corner(out->triangles.items[t], 0)].vertex;
            sources[t] = source_at[read->origins.items[vertex]];
        }
    }
    dio_free(source_at);
    return true;
}

static box meshlets_box(const geometry *built) {
    box bounds = box_empty();
    for (size_t m = 0; m < built->meshlets.count; m++)
        box_merge(&bounds, meshlet_box(&built->meshlets.items[m]));
    return bounds;
}

static bool add_levels(const dio_mesh_desc *mesh, surface *read, geometry *out) {
    if (!add_first_level(read, mesh->dynamic, out)) return false;
    box own = meshlets_box(out);
    glm_vec3_copy(box_center(own).raw, out->own_center);
    out->own_size = 2 * glms_vec3_max(box_extent(own));
    if (out->levels.count == 0 || !mesh_has_detail_levels(mesh)) return true;
    return surface_prepare_poses(read) && groups_add_levels(out, read) &&
           chain_add_levels(out, read) && add_coarse_sources(read, mesh->vertex_count, out);
}

static void find_bounds(geometry *out) {
    box bounds = meshlets_box(out);
    glm_vec3_copy(box_center(bounds).raw, out->center);
    glm_vec3_copy(box_extent(bounds).raw, out->extent);
}

bool geometry_build(const dio_mesh_desc *mesh, geometry *out) {
    *out = (geometry){0};
    surface read;
    bool ok = surface_read(mesh, out, &read) && add_levels(mesh, &read, out) &&
              deformation_pack(&read.deformation, read.origins.items, out);
    surface_free(&read);
    if (ok && out->levels.count)
        find_bounds(out);
    else
        geometry_free(out);
    return ok;
}

void geometry_free(geometry *built) {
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
