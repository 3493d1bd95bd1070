/* Checking, storing and sending materials. */
#include "packet/material_fields.h"
#include "scene/state.h"

bool materials_init(material_store *materials) {
    pool_column items = POOL_COLUMN(materials->items);
    if (!resource_pool_init(&materials->pool, "material", 0, items)) return false;
    material_fill_in(&(dio_material_desc){.color = {0.7f, 0.7f, 0.7f, 1}, .roughness = 0.8f},
                     &materials->items[0].desc);
    materials->items[0].shows_target = false;
    return true;
}

void materials_free(material_store *materials) {
    pool_free(&materials->pool.ids);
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
    return (layer.index != index && !material_is_layered(&materials->items[layer.index].desc)) ||
           REFUSE(about, DIO_ERROR_ARGUMENT, "material %u has layers, so it cannot be one",
                  layer.index);
}

/* One that `previous` has may have a stale id, so that a material can always be read, edited and
 * written back. */
static bool check_texture(const subject *about, dio_texture texture,
                          const dio_material_desc *previous) {
    for (size_t i = 0; i < MATERIAL_TEXTURES; i++)
        if (dio_is_same(material_texture(previous, i), texture)) return true;
    return CHECK_OPTIONAL_ID(about, &about->scene->textures.pool.ids, texture);
}

static bool check_material(dio_scene *scene, const dio_material_desc *material, uint32_t index) {
    const subject *about = &(subject){scene, "material"};
    stored_material *previous = &scene->materials.items[index];
    if (!check_material_values(about, material) ||
        !CHECK_HELD_ID(about, &scene->shaders.pool.ids, material->shader, previous->desc.shader))
        return false;
    for (size_t i = 0; i < MATERIAL_TEXTURES; i++)
        if (!check_texture(&(subject){scene, material_texture_place(i)},
                           material_texture(material, i), &previous->desc))
            return false;
    for (size_t i = 0; i < LAYER_COUNT; i++)
        if (!check_layer(&(subject){scene, "material", .part = "layer", .position = i},
                         material->layers[i], index))
            return false;
    return previous->layer_uses == 0 || !material_is_layered(material) ||
           REFUSE(about, DIO_ERROR_ARGUMENT, "it is a layer of another, so it cannot have layers");
}

static void retain_parts(dio_scene *scene, const dio_material_desc *material) {
    resource_retain(&scene->shaders.pool, material->shader.index);
    for (size_t i = 0; i < MATERIAL_TEXTURES; i++) {
        bool covers = i == MATERIAL_MAP_COLOR && material->alpha_mode != DIO_ALPHA_OPAQUE;
        texture_retain(scene, material_texture(material, i).index,
                       covers ? DIO_TEXTURE_USE_COVERAGE : DIO_TEXTURE_USE_CHANNELS);
    }
    for (size_t i = 0; i < LAYER_COUNT; i++) {
        uint32_t layer = material->layers[i].index;
        resource_retain(&scene->materials.pool, layer);
        if (layer) scene->materials.items[layer].layer_uses++;
    }
}

/* All but its layers. */
static void release_own_parts(dio_scene *scene, const dio_material_desc *material) {
    shader_release(scene, material->shader.index);
    for (size_t i = 0; i < MATERIAL_TEXTURES; i++)
        texture_release(scene, material_texture(material, i).index);
}

static void release_parts(dio_scene *scene, const dio_material_desc *material) {
    release_own_parts(scene, material);
    for (size_t i = 0; i < LAYER_COUNT; i++) {
        uint32_t layer = material->layers[i].index;
        stored_material *stored = &scene->materials.items[layer];
        if (layer) stored->layer_uses--;
        if (resource_release(&scene->materials.pool, layer))
            release_own_parts(scene, &stored->desc);
    }
}

void material_release(dio_scene *scene, uint32_t index) {
    if (resource_release(&scene->materials.pool, index))
        release_parts(scene, &scene->materials.items[index].desc);
}

void material_destroy_textures(dio_scene *scene, uint32_t index) {
    for (size_t i = 0; i < MATERIAL_TEXTURES; i++) {
        dio_texture texture = material_texture(&scene->materials.items[index].desc, i);
        if (POOL_HAS(&scene->textures.pool.ids, texture)) dio_texture_destroy(scene, texture);
    }
}

static uint32_t add_material(dio_scene *scene, const dio_material_desc *desc) {
    uint32_t index = resource_take(&scene->materials.pool);
    stored_material *stored = &scene->materials.items[index];
    stored->shows_target = false;
    retain_parts(scene, desc);
    memcpy(&stored->desc, desc, sizeof *desc);
    stored->layer_uses = 0;
    stored->animated = false;
    return index;
}

uint32_t material_copy(dio_scene *scene, uint32_t source) {
    uint32_t index = add_material(scene, &scene->materials.items[source].desc);
    pool_retire(&scene->materials.pool.ids, index);
    return index;
}

void material_replace(dio_scene *scene, uint32_t index, const dio_material_desc *desc) {
    dio_material_desc *stored = &scene->materials.items[index].desc;
    retain_parts(scene, desc);
    release_parts(scene, stored);
    memcpy(stored, desc, sizeof *desc);
    index_set_add(&scene->materials.pool.ids.changed, index);
}

dio_material dio_material_create(dio_scene *scene, const dio_material_desc *desc) {
    const subject *about = &(subject){scene, "material"};
    dio_material_desc material;
    material_fill_in(desc, &material);
    if (!scene || !check_material(scene, &material, 0) ||
        !check_room(about, &scene->materials.pool.ids, 1))
        return (dio_material){0};
    uint32_t index = add_material(scene, &material);
    return POOL_ID(dio_material, &scene->materials.pool.ids, index);
}

bool dio_material_update(dio_scene *scene, dio_material material, const dio_material_desc *desc) {
    if (!SCENE_HAS(scene, materials.pool.ids, material)) return false;
    dio_material_desc fresh;
    material_fill_in(desc, &fresh);
    fields_clamp(&material_fields, &fresh);
    if (!check_material(scene, &fresh, material.index)) return false;
    material_replace(scene, material.index, &fresh);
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
    if (!out->removed) memcpy(&out->desc, &scene->materials.items[index].desc, sizeof out->desc);
}

dio_section materials_write(dio_scene *scene, packet_writer *writer) {
    section_desc section = {&scene->materials.pool.ids, sizeof(dio_packet_material), write_material,
                            .has_default = true};
    return packet_write_pool(scene, writer, &section);
}
