/* Checking, storing and sending materials. */
#include "scene/state.h"

#include <string.h>

#define MAP_FIELD(field)                                                                           \
    { "material " #field, offsetof(dio_material_desc, field) }

static const struct {
    const char *what;
    size_t offset;
} map_fields[] = {MAP_FIELD(color_map),     MAP_FIELD(metal_rough_map), MAP_FIELD(normal_map),
                  MAP_FIELD(occlusion_map), MAP_FIELD(emissive_map),    MAP_FIELD(layer_mask)};

enum { MAP_COUNT = COUNT_OF(map_fields), LAYER_COUNT = COUNT_OF((dio_material_desc){0}.layers) };

static dio_map *map_of(dio_material_desc *material, size_t i) {
    return (dio_map *)((char *)material + map_fields[i].offset);
}

static dio_material_desc with_defaults(const dio_material_desc *given) {
    dio_material_desc material = given ? *given : (dio_material_desc){0};
    material.color = color_or_white(material.color);
    if (material.normal_scale == 0) material.normal_scale = 1;
    if (material.occlusion_strength == 0) material.occlusion_strength = 1;
    if (material.alpha_cutoff == 0) material.alpha_cutoff = 0.5f;
    for (size_t i = 0; i < MAP_COUNT; i++) {
        dio_map *map = map_of(&material, i);
        if (map->scale.x == 0 && map->scale.y == 0) map->scale = (dio_vec2){1, 1};
    }
    return material;
}

bool materials_init(material_store *materials) {
    pool_column items = POOL_COLUMN(materials->items);
    if (!resource_pool_init(&materials->pool, "material", 0, items)) return false;
    materials->items[0].desc =
        with_defaults(&(dio_material_desc){.color = {0.7f, 0.7f, 0.7f, 1}, .roughness = 0.8f});
    return true;
}

static bool check_map(const subject *about, const dio_map *map) {
    const dio_sampler *sampler = &map->sampler;
    return check_choice(about, "wrap_u", sampler->wrap_u, DIO_WRAP_MIRROR) &&
           check_choice(about, "wrap_v", sampler->wrap_v, DIO_WRAP_MIRROR) &&
           check_choice(about, "magnify", sampler->magnify, DIO_FILTER_NEAREST) &&
           check_choice(about, "minify", sampler->minify, DIO_FILTER_NEAREST) &&
           check_choice(about, "mipmaps", sampler->mipmaps, DIO_MIPMAPS_NONE) &&
           check_choice(about, "uv_set", map->uv_set, 1) &&
           CHECK_FINITE(about, "offset", map->offset) && CHECK_FINITE(about, "scale", map->scale) &&
           CHECK_FINITE(about, "rotation", map->rotation);
}

static bool holds_texture(dio_material_desc *material, dio_texture texture) {
    for (size_t i = 0; i < MAP_COUNT; i++)
        if (dio_is_same(map_of(material, i)->texture, texture)) return true;
    return false;
}

/* A texture that the material has already may have a stale id, so that a material can always be
 * read, edited and written back. */
static bool check_maps(dio_scene *scene, dio_material_desc *material, dio_material_desc *previous) {
    for (size_t i = 0; i < MAP_COUNT; i++) {
        const subject *about = &(subject){scene, map_fields[i].what};
        const dio_map *map = map_of(material, i);
        if (!check_map(about, map)) return false;
        if (!holds_texture(previous, map->texture) &&
            !CHECK_OPTIONAL_ID(about, &scene->textures.pool.ids, map->texture))
            return false;
    }
    return true;
}

static bool check_factors(const subject *about, const dio_material_desc *material) {
    return CHECK_NOT_NEGATIVE(about, "color", material->color) &&
           CHECK_RANGE(about, "color.a", material->color.a, 0, 1) &&
           CHECK_RANGE(about, "metallic", material->metallic, 0, 1) &&
           CHECK_RANGE(about, "roughness", material->roughness, 0, 1) &&
           CHECK_NOT_NEGATIVE(about, "emissive", material->emissive) &&
           CHECK_FINITE(about, "normal_scale", material->normal_scale) &&
           CHECK_RANGE(about, "occlusion_strength", material->occlusion_strength, 0, 1) &&
           check_choice(about, "alpha_mode", material->alpha_mode, DIO_ALPHA_BLEND) &&
           CHECK_NOT_NEGATIVE(about, "alpha_cutoff", material->alpha_cutoff);
}

static bool is_layered(const dio_material_desc *material) {
    for (size_t i = 0; i < LAYER_COUNT; i++)
        if (!dio_is_null(material->layers[i])) return true;
    return !dio_is_null(material->layer_mask.texture);
}

static bool holds_layer(const dio_material_desc *material, dio_material layer) {
    for (size_t i = 0; i < LAYER_COUNT; i++)
        if (dio_is_same(material->layers[i], layer)) return true;
    return false;
}

/* `index` is the material's own, or 0 if it is new. As with textures, a layer that it has already
 * may have a stale id. */
static bool check_layer(const subject *about, dio_material layer, uint32_t index) {
    const material_store *materials = &about->scene->materials;
    if (dio_is_null(layer) || holds_layer(&materials->items[index].desc, layer)) return true;
    if (!CHECK_ID(about, &materials->pool.ids, layer)) return false;
    return (layer.index != index && !is_layered(&materials->items[layer.index].desc)) ||
           REFUSE(about, DIO_ERROR_ARGUMENT, "material %u has layers, so it cannot be one",
                  layer.index);
}

static bool check_material(dio_scene *scene, dio_material_desc *material, uint32_t index) {
    const subject *about = &(subject){scene, "material"};
    stored_material *previous = &scene->materials.items[index];
    if (!check_factors(about, material) || !check_maps(scene, material, &previous->desc))
        return false;
    for (size_t i = 0; i < LAYER_COUNT; i++)
        if (!check_layer(&(subject){scene, "material", .part = "layer", .position = i},
                         material->layers[i], index))
            return false;
    return previous->layer_uses == 0 || !is_layered(material) ||
           REFUSE(about, DIO_ERROR_ARGUMENT, "it is a layer of another, so it cannot have layers");
}

static void retain_parts(dio_scene *scene, dio_material_desc *material) {
    for (size_t i = 0; i < MAP_COUNT; i++)
        resource_retain(&scene->textures.pool, map_of(material, i)->texture.index);
    for (size_t i = 0; i < LAYER_COUNT; i++) {
        uint32_t layer = material->layers[i].index;
        resource_retain(&scene->materials.pool, layer);
        if (layer) scene->materials.items[layer].layer_uses++;
    }
}

static void release_textures(dio_scene *scene, dio_material_desc *material) {
    for (size_t i = 0; i < MAP_COUNT; i++)
        texture_release(scene, map_of(material, i)->texture.index);
}

static void release_parts(dio_scene *scene, dio_material_desc *material) {
    release_textures(scene, material);
    for (size_t i = 0; i < LAYER_COUNT; i++) {
        uint32_t layer = material->layers[i].index;
        stored_material *stored = &scene->materials.items[layer];
        if (layer) stored->layer_uses--;
        if (resource_release(&scene->materials.pool, layer)) release_textures(scene, &stored->desc);
    }
}

void material_release(dio_scene *scene, uint32_t index) {
    if (resource_release(&scene->materials.pool, index))
        release_parts(scene, &scene->materials.items[index].desc);
}

void material_destroy_textures(dio_scene *scene, uint32_t index) {
    for (size_t i = 0; i < MAP_COUNT; i++) {
        dio_texture texture = map_of(&scene->materials.items[index].desc, i)->texture;
        if (POOL_HAS(&scene->textures.pool.ids, texture)) dio_texture_destroy(scene, texture);
    }
}

dio_material dio_material_create(dio_scene *scene, const dio_material_desc *desc) {
    const subject *about = &(subject){scene, "material"};
    dio_material_desc material = with_defaults(desc);
    if (!scene || !check_material(scene, &material, 0) ||
        !check_room(about, &scene->materials.pool.ids, 1))
        return (dio_material){0};
    uint32_t index = resource_take(&scene->materials.pool);
    retain_parts(scene, &material);
    scene->materials.items[index] = (stored_material){material};
    return POOL_ID(dio_material, &scene->materials.pool.ids, index);
}

bool dio_material_update(dio_scene *scene, dio_material material, const dio_material_desc *desc) {
    if (!SCENE_HAS(scene, materials.pool.ids, material)) return false;
    dio_material_desc fresh = with_defaults(desc);
    dio_material_desc *stored = &scene->materials.items[material.index].desc;
    if (!check_material(scene, &fresh, material.index)) return false;
    retain_parts(scene, &fresh);
    release_parts(scene, stored);
    *stored = fresh;
    index_set_add(&scene->materials.pool.ids.changed, material.index);
    return true;
}

bool dio_material_get(dio_scene *scene, dio_material material, dio_material_desc *out) {
    const subject *about = &(subject){scene, "material"};
    if (!SCENE_HAS(scene, materials.pool.ids, material) || !CHECK_GIVEN(about, out, "out"))
        return false;
    *out = scene->materials.items[material.index].desc;
    return true;
}

bool dio_material_destroy(dio_scene *scene, dio_material material) {
    if (!SCENE_HAS(scene, materials.pool.ids, material)) return false;
    pool_retire(&scene->materials.pool.ids, material.index);
    material_release(scene, material.index);
    return true;
}

static void write_material(dio_scene *scene, packet_writer *writer, uint32_t index, void *record) {
    (void)writer;
    dio_packet_material *out = record;
    out->index = index;
    out->removed = index && !index_set_has(&scene->materials.pool.ids.taken, index);
    if (out->removed) return;
    /* Without the padding after its flags, which would carry the caller's stray bytes. */
    const dio_material_desc *material = &scene->materials.items[index].desc;
    memcpy(&out->desc, material, offsetof(dio_material_desc, unlit) + sizeof material->unlit);
    out->desc.layer_mask = material->layer_mask;
    memcpy(out->desc.layers, material->layers, sizeof material->layers);
}

dio_section materials_write(dio_scene *scene, packet_writer *writer) {
    section_desc section = {&scene->materials.pool.ids, sizeof(dio_packet_material), write_material,
                            .has_default = true};
    return packet_write_pool(scene, writer, &section);
}
