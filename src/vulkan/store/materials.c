#include "vulkan/store/store.h"

#include <math.h>

static const dio_map *material_map(const dio_material_desc *desc, uint32_t map) {
    const dio_map *maps[MAP_COUNT] = {
        [MAP_COLOR] = &desc->color_map,       [MAP_METAL_ROUGH] = &desc->metal_rough_map,
        [MAP_NORMAL] = &desc->normal_map,     [MAP_OCCLUSION] = &desc->occlusion_map,
        [MAP_EMISSIVE] = &desc->emissive_map, [MAP_LAYER_MASK] = &desc->layer_mask};
    return maps[map];
}

static gpu_map map_record(const dio_map *map, bool premultiplied) {
    float cosine = cosf(map->rotation), sine = sinf(map->rotation);
    return (gpu_map){.u_axis = {cosine * map->scale.x, -sine * map->scale.x},
                     .v_axis = {sine * map->scale.y, cosine * map->scale.y},
                     .offset = {map->offset.x, map->offset.y},
                     .image = image_number(map->texture.index, premultiplied),
                     .sampler_and_set = sampler_number(map->sampler) << 1 | map->uv_set};
}

static gpu_material material_record(const dio_packet_material *change) {
    const dio_material_desc *desc = &change->desc;
    if (change->removed) return (gpu_material){0};
    gpu_material record = {.color = {desc->color.r, desc->color.g, desc->color.b, desc->color.a},
                           .emissive = {desc->emissive.r, desc->emissive.g, desc->emissive.b},
                           .metallic = desc->metallic,
                           .roughness = desc->roughness,
                           .normal_scale = desc->normal_scale,
                           .occlusion_strength = desc->occlusion_strength,
                           .alpha_cutoff = desc->alpha_cutoff};
    bool uses_alpha = desc->alpha_mode != DIO_ALPHA_OPAQUE;
    for (size_t i = 0; i < COUNT_OF(desc->layers); i++) record.layers[i] = desc->layers[i].index;
    if (desc->alpha_mode == DIO_ALPHA_MASK) record.flags |= MATERIAL_CUTOUT;
    if (desc->alpha_mode == DIO_ALPHA_BLEND) record.flags |= MATERIAL_BLENDED;
    if (desc->double_sided) record.flags |= MATERIAL_DOUBLE_SIDED;
    if (desc->unlit) record.flags |= MATERIAL_UNLIT;
    for (uint32_t i = 0; i < MAP_COUNT; i++) {
        const dio_map *map = material_map(desc, i);
        if (dio_is_null(map->texture)) continue;
        record.flags |= 1u << i;
        record.maps[i] = map_record(map, i == MAP_COLOR && uses_alpha);
    }
    return record;
}

DEFINE_RECORD_WRITER(write_materials, dio_packet_material, gpu_material, material_record)

static uint32_t features_needed(uint32_t flags) {
    return (flags & MATERIAL_CUTOUT ? FEATURE_CUTOUTS : 0) |
           (flags & MATERIAL_BLENDED ? FEATURE_BLENDED_MESHES : 0) |
           (flags & 1u << MAP_LAYER_MASK ? FEATURE_MATERIAL_LAYERS : 0) |
           (flags & ((1u << MAP_COUNT) - 1) ? FEATURE_MAPS : 0);
}

static bool prepare_material(store *scene, const dio_packet_material *change) {
    if (!ARRAY_EXTEND(&scene->material_features, change->index + 1))
        return device_out_of_memory(store_gpu(scene));
    uint32_t flags = material_record(change).flags;
    uint32_t *held = &scene->material_features.items[change->index],
             needed = features_needed(flags);
    store_change_features(scene, *held, needed);
    *held = needed;
    for (uint32_t i = 0; i < MAP_COUNT; i++)
        if (flags >> i & 1 && !store_sampler(scene, material_map(&change->desc, i)->sampler))
            return false;
    return true;
}

bool store_materials(store *scene, const dio_packet *packet) {
    const dio_packet_material *changes = dio_packet_at(packet, packet->materials.offset);
    for (size_t i = 0; i < packet->materials.count; i++)
        if (!prepare_material(scene, &changes[i])) return false;
    return table_update(&scene->tables[TABLE_MATERIALS], scene->shaders,
                        scene->material_features.count, packet->materials.count, write_materials,
                        changes);
}
