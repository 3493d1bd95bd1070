#include "geometry/geometry.h"

#include "geometry/chain.h"
#include "geometry/groups.h"
#include "geometry/meshlets.h"
#include "geometry/partition.h"
#include "geometry/surface.h"

#include <stdlib.h>

static bool add_levels(const dio_mesh_desc *mesh, const surface *read, geometry *out) {
    if (!mesh->dynamic &&
        !partition_triangles(read->indices, read->triangle_count, read->corners, MESHLET_TRIANGLES))
        return false;
    triangle_batch all = {read->indices, read->triangle_count, NO_DETAIL_GROUP};
    if (!meshlets_add_level(out, read->corners, &all, 1, 0)) return false;
    if (out->levels.count == 0 || !mesh_has_detail_levels(mesh)) return true;
    return groups_add_levels(out, read->corners) && chain_add_levels(out, mesh->normals != NULL);
}

static void find_bounds(geometry *out) {
    box bounds = box_empty();
    for (size_t m = 0; m < out->meshlets.count; m++)
        box_merge(&bounds, meshlet_box(&out->meshlets.items[m]));
    glm_vec3_copy(box_center(bounds).raw, out->center);
    glm_vec3_copy(box_extent(bounds).raw, out->extent);
}

bool geometry_build(const dio_mesh_desc *mesh, geometry *out) {
    *out = (geometry){0};
    surface read;
    bool ok = surface_read(mesh, out, &read) && add_levels(mesh, &read, out);
    surface_free(&read);
    if (ok && out->levels.count)
        find_bounds(out);
    else
        geometry_free(out);
    return ok;
}

void geometry_free(geometry *built) {
    free(built->levels.items);
    free(built->groups.items);
    free(built->meshlets.items);
    free(built->triangles.items);
    free(built->corners.items);
    free(built->vertices.items);
    free(built->extras.items);
    *built = (geometry){0};
}
