#include "assets/scan/bare_mesh.h"

#include "assets/gltf/geometry.h"
#include "base/vector.h"

#include <math.h>

/* From here out, floats are a millimetre apart if the unit is a metre. */
#define FAR_OUT 8192.0

static double origin_near(double coordinate) {
    return isfinite(coordinate) && fabs(coordinate) >= FAR_OUT ? round(coordinate) : 0;
}

dio_vec3 bare_mesh_place(bare_mesh *mesh, size_t placed, dio_point position) {
    dio_point *origin = &mesh->origin;
    if (placed == 0)
        *origin =
            (dio_point){origin_near(position.x), origin_near(position.y), origin_near(position.z)};
    return narrow(minus(position, *origin));
}

static json copy_text(draft *d, byte_span text) {
    char *copy = text.size > 0 ? gltf_take(d->file, text.size + 1, 1) : NULL;
    return copy ? string(memcpy(copy, text.data, text.size)) : ABSENT;
}

static json add_map(draft *d, json path) {
    byte_span bytes = {0};
    if (path.type == JSON_NULL || !draft_find_picture(d, path.string, &bytes)) return ABSENT;
    json image = draft_add(
        d, GLTF_IMAGES, OBJECT(d, named("name", path), named("bufferView", draft_view(d, bytes))));
    json texture = draft_add(d, GLTF_TEXTURES, OBJECT(d, named("source", image)));
    return OBJECT(d, named("index", texture));
}

/* Both sides are drawn, since these formats do not promise a winding. */
void bare_mesh_add_material(draft *d, bool has_colors, byte_span texture_path) {
    json surface = draft_plain_surface(d, has_colors, add_map(d, copy_text(d, texture_path)));
    draft_add(d, GLTF_MATERIALS,
              OBJECT(d, named("pbrMetallicRoughness", surface), named("doubleSided", flag(true))));
}

static json add_primitive(draft *d, const bare_mesh *mesh) {
    size_t count = mesh->vertex_count;
    json attributes =
        OBJECT(d, named("POSITION", draft_float_accessor(d, mesh->positions, count, 3)),
               named("NORMAL", draft_float_accessor(d, mesh->normals, count, 3)),
               named("TEXCOORD_0", draft_float_accessor(d, mesh->uvs, count, 2)),
               named("COLOR_0", draft_float_accessor(d, mesh->colors, count, 4)));
    return OBJECT(d, named("attributes", attributes), named("material", number(0)),
                  named("indices", draft_index_accessor(d, mesh->indices, mesh->index_count)),
                  named("mode", number(mesh->is_cloud ? MODE_POINTS : MODE_TRIANGLES)));
}

void bare_mesh_add(draft *d, const bare_mesh *mesh) {
    json name = named("name", copy_text(d, mesh->name)), primitive = add_primitive(d, mesh);
    json added =
        draft_add(d, GLTF_MESHES,
                  OBJECT(d, name, named("primitives", draft_group(d, JSON_ARRAY, 1, &primitive))));
    json origin[] = {number(mesh->origin.x), number(mesh->origin.y), number(mesh->origin.z)};
    draft_add(d, GLTF_NODES,
              OBJECT(d, name, named("mesh", added),
                     named("translation", draft_group(d, JSON_ARRAY, 3, origin))));
}
