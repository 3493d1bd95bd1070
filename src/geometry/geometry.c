#include "geometry/geometry.h"

#include "geometry/meshlets.h"
#include "geometry/partition.h"
#include "geometry/surface.h"

#include <meshoptimizer.h>
#include <stdlib.h>

static bool add_level(geometry *out, const surface *read, bool keep_order, float error) {
    triangle_batch all = {read->indices, read->triangle_count, NO_DETAIL_GROUP};
    return (keep_order || partition_triangles(read->indices, read->triangle_count, read->corners,
                                              MESHLET_TRIANGLES)) &&
           meshlets_add_level(out, read->corners, &all, 1, error);
}

static bool add_coarser_levels(geometry *out, surface *read) {
    const float *positions = read->corners->position;
    float scale = meshopt_simplifyScale(positions, out->vertices.count, sizeof(gpu_corner));
    float error = 0, step;
    while (read->triangle_count > 12 && out->levels.count < MAX_DETAIL_LEVELS) {
        size_t before = read->triangle_count;
        read->triangle_count =
            meshopt_simplify(read->indices, read->indices, 3 * before, positions,
                             out->vertices.count, sizeof(gpu_corner), before / 2 * 3, 1, 0, &step) /
            3;
        if (read->triangle_count < 4 || read->triangle_count > before * 3 / 4) break;
        error += step * scale;
        if (!add_level(out, read, false, error)) return false;
    }
    return true;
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
    bool ok = surface_read(mesh, out, &read) && add_level(out, &read, mesh->dynamic, 0);
    if (ok && out->levels.count && mesh_has_detail_levels(mesh))
        ok = add_coarser_levels(out, &read);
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
