#include "assets/gltf/mesh.h"

#include "assets/gltf/material.h"
#include "assets/gltf/variants.h"

static void add_primitive(element item, element primitive, gltf_mesh *mesh) {
    if (!gltf_has_shape(primitive)) return;
    const gltf_material *material = gltf_material_of(primitive);
    if (!material) return;
    gltf_uv_sets sets = material->uv_sets;
    const dio_material *variant_materials = gltf_variant_materials_of(primitive, &sets);
    gltf_shape_request request = {
        item, primitive, mesh->target_count, {sets.texcoords[0], sets.texcoords[1]}, sets.tangents};
    mesh->primitives[mesh->count++] = (gltf_primitive){
        gltf_shape_from(&request), &material->id, variant_materials,
        .has_targets = gltf_array(primitive, "targets")->count > 0, .index = primitive.item_index};
}

/* Missing weights are zero, and spare ones are ignored. */
const float *gltf_morph_weights(element from, const gltf_mesh *mesh) {
    size_t count = mesh->target_count > 0 ? gltf_array(from, "weights")->count : 0;
    if (count == 0) return mesh->weights;
    float *weights = gltf_take(from.file, MAX(count, mesh->target_count), sizeof *weights);
    if (weights) gltf_floats(from, "weights", count, weights);
    return weights;
}

static element primitive_at(element mesh, size_t index) {
    return gltf_item(mesh, "primitives", "primitive", index);
}

static void read_mesh(element item, void *part) {
    gltf_mesh *mesh = part;
    uint32_t count = gltf_array(item, "primitives")->count;
    gltf_require(item, "primitives");
    for (size_t i = 0; i < count; i++)
        mesh->target_count =
            MAX(mesh->target_count, gltf_array(primitive_at(item, i), "targets")->count);
    mesh->weights = gltf_morph_weights(item, mesh);
    mesh->primitives = gltf_take(item.file, count, sizeof *mesh->primitives);
    for (size_t i = 0; i < count && gltf_ok(item.file); i++)
        add_primitive(item, primitive_at(item, i), mesh);
}

const gltf_mesh *gltf_mesh_from(element item) {
    return gltf_once(item, sizeof(gltf_mesh), read_mesh);
}
