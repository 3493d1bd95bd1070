#include "assets/scan/bare_mesh.h"

#include "assets/gltf/shape.h"
#include "assets/scan/vertex_colors.h"
#include "base/vector.h"

#include <float.h>

static double origin_near(double coordinate) {
    return isfinite(coordinate) && fabs(coordinate) >= FAR_OUT ? round(coordinate) : 0;
}

dio_vec3 bare_mesh_place(dio_point *origin, size_t placed, dio_point position) {
    if (placed == 0)
        *origin =
            (dio_point){origin_near(position.x), origin_near(position.y), origin_near(position.z)};
    return narrow(minus(position, *origin));
}

dio_vec2 bare_mesh_uv(double u, double v) {
    return (dio_vec2){fabs(u) <= FLT_MAX ? (float)u : 0, fabs(v) <= FLT_MAX ? 1 - (float)v : 1};
}

bool is_missing(dio_point position) {
    return isnan(position.x) || isnan(position.y) || isnan(position.z);
}

void bare_mesh_drop_missing_points(gltf *file, bare_mesh *cloud) {
    size_t kept = 0;
    for (size_t i = 0; i < cloud->vertex_count; i++) {
        if (is_missing(widen(cloud->positions[i]))) continue;
        if (cloud->normals) cloud->normals[kept] = cloud->normals[i];
        if (cloud->uvs) cloud->uvs[kept] = cloud->uvs[i];
        if (cloud->colors) cloud->colors[kept] = cloud->colors[i];
        if (cloud->scalars) cloud->scalars[kept] = cloud->scalars[i];
        cloud->positions[kept++] = cloud->positions[i];
    }
    if (kept == 0 || kept == cloud->vertex_count) return;
    gltf_notice(gltf_root(file), "points whose position is NaN are left out: %zu of %zu",
                cloud->vertex_count - kept, cloud->vertex_count);
    cloud->vertex_count = kept;
}

json bare_mesh_primitive(draft *d, const bare_mesh *mesh, json material) {
    size_t count = mesh->vertex_count;
    const char *scalars = gltf_scalars_attribute(d->file);
    json attributes =
        OBJECT(d, named("POSITION", draft_float_accessor(d, mesh->positions, count, 3)),
               named("NORMAL", draft_float_accessor(d, mesh->normals, count, 3)),
               named("TEXCOORD_0", draft_float_accessor(d, mesh->uvs, count, 2)),
               named("COLOR_0", draft_float_accessor(d, mesh->colors, count, 4)),
               named(scalars ? scalars : "", draft_float_accessor(d, mesh->scalars, count, 1)));
    return OBJECT(d, named("attributes", attributes), named("material", material),
                  named("indices", draft_index_accessor(d, mesh->indices, mesh->index_count)),
                  named("mode", number(mesh->mode)));
}

json bare_mesh_add_material(phong_converter *converter, const bare_mesh *mesh, phong_map picture) {
    phong_material material = phong_plain(mesh->colors != NULL);
    material.has_vertex_alpha = vertex_colors_have_alpha(mesh->colors, mesh->vertex_count);
    material.maps[PHONG_COLOR] = picture;
    return phong_add_material(converter, &material);
}

json bare_mesh_add_node(draft *d, byte_span name, dio_point origin, size_t primitive_count,
                        const json *primitives, json children) {
    json title = named("name", draft_text(d, name)), mesh = ABSENT;
    if (primitive_count > 0)
        mesh = draft_add(
            d, GLTF_MESHES,
            OBJECT(d, title,
                   named("primitives", draft_group(d, JSON_ARRAY, primitive_count, primitives))));
    json place[] = {number(origin.x), number(origin.y), number(origin.z)};
    return draft_add(d, GLTF_NODES,
                     OBJECT(d, title, named("mesh", mesh), named("children", children),
                            named("translation", draft_group(d, JSON_ARRAY, 3, place))));
}
