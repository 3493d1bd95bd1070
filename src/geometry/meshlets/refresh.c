/* A dynamic mesh often keeps its triangles and only moves its vertices, as cloth and water do. Its
 * meshlets then stand, and nothing need be allocated. */
#include "base/parallel.h"
#include "geometry/mesh/surface.h"
#include "geometry/meshlets/meshlets.h"

#include <stdatomic.h>

enum { MESHLETS_PER_JOB = 512 };

typedef struct refresh {
    const dio_mesh_desc *mesh;
    geometry *built;
    atomic_bool differs;
} refresh;

static bool has_same_counts(const dio_mesh_desc *mesh, const geometry *built) {
    bool deforms = mesh->influences > 0 || mesh->target_count > 0 || built->influence_sets > 0 ||
                   built->morph_reaches.count > 0;
    return mesh->dynamic && !deforms && built->levels.count == 1 &&
           built->triangles.count == mesh_primitive_count(mesh) &&
           built->vertices.count == mesh->vertex_count &&
           (built->extras.count > 0) == mesh_has_extras(mesh);
}

static bool move_meshlet(const refresh *r, gpu_meshlet *meshlet) {
    gpu_corner *corners = &r->built->corners.items[meshlet->first_corner];
    uint32_t last = 0, differences = 0;
    for (size_t t = meshlet->first_triangle, n = 0; n < meshlet->triangle_count; t++, n++) {
        for (size_t k = 0; k < 3; k++) {
            uint32_t corner = triangle_corner(r->built->triangles.items[t], k);
            differences |= corners[corner].vertex ^ mesh_vertex_at(r->mesh, t, k);
            last = MAX(last, corner);
        }
    }
    box bounds = box_empty();
    for (gpu_corner *corner = corners; corner <= corners + last; corner++) {
        *corner = mesh_corner_of(r->mesh, corner->vertex);
        box_include(&bounds, vector_of(corner->position));
    }
    meshlet_set_box(meshlet, bounds);
    return differences == 0;
}

/* Each range of meshlets takes a like share of the vertices. */
static void refresh_range(void *context, size_t begin, size_t end) {
    refresh *r = context;
    for (size_t m = begin; m < end && !r->differs; m++)
        if (!move_meshlet(r, &r->built->meshlets.items[m])) r->differs = true;
    size_t share = DIVIDE_UP(r->mesh->vertex_count, r->built->meshlets.count);
    if (!r->differs)
        surface_pack_vertices(r->mesh, begin * share, MIN(end * share, r->mesh->vertex_count),
                              r->built);
}

bool geometry_refresh(const dio_mesh_desc *mesh, geometry *built) {
    if (!has_same_counts(mesh, built)) return false;
    refresh r = {mesh, built};
    parallel_for(built->meshlets.count, MESHLETS_PER_JOB, refresh_range, &r);
    meshlets_find_own_box(built);
    meshlets_find_bounds(built);
    return !r.differs;
}
