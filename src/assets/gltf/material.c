/* Where the API reads zero as "default", a zero in the file is put another way to the same effect.
 */
#include "assets/gltf/material.h"

#include "assets/gltf/jobs.h"
#include "assets/gltf/texture.h"

#include <float.h>
#include <math.h>

/* Exporters round factors to just outside their range. */
static float saturate(float value) {
    return fminf(fmaxf(value, 0), 1);
}

static bool is_taken(const gltf_material *material, uint32_t set, size_t n) {
    return material->set_in_use[set] && material->texcoords[set] != n;
}

/* The set that holds TEXCOORD_n, taking a free one if need be: its own for choice. */
static bool claim_uv_set(gltf_material *material, size_t n, uint32_t *out) {
    uint32_t own = n == 0 ? 0 : 1, other = 1 - own;
    bool held_by_other = material->set_in_use[other] && material->texcoords[other] == n;
    uint32_t set = held_by_other || is_taken(material, own, n) ? other : own;
    if (is_taken(material, set, n)) return false;
    material->set_in_use[set] = true;
    material->texcoords[set] = n;
    *out = set;
    return true;
}

static void read_uv_transform(element transform, dio_map *map) {
    float offset[2] = {0, 0}, scale[2] = {1, 1};
    gltf_floats(transform, "offset", 2, offset);
    gltf_floats(transform, "scale", 2, scale);
    if (scale[0] == 0 && scale[1] == 0) scale[0] = FLT_MIN;
    map->offset = (dio_vec2){offset[0], offset[1]};
    map->scale = (dio_vec2){scale[0], scale[1]};
    map->rotation = gltf_float(transform, "rotation", 0);
}

static void read_map(element info, bool linear, gltf_material *material, dio_map *map) {
    if (!info.value || !gltf_require(info, "index")) return;
    element transform = gltf_extension(info, "KHR_texture_transform");
    size_t texcoord = gltf_integer(transform, "texCoord", gltf_integer(info, "texCoord", 0));
    if (!claim_uv_set(material, texcoord, &map->uv_set)) {
        gltf_notice(info, "maps that need a third set of texture coordinates are left out");
        return;
    }
    element texture = gltf_reference(info, "index", GLTF_TEXTURES);
    const dio_texture *id = gltf_texture_image(texture, linear);
    if (!id) return;
    read_uv_transform(transform, map);
    map->sampler = gltf_texture_sampler(texture);
    material->maps[material->map_count].map = map;
    material->maps[material->map_count++].texture = id;
}

static void read_metal_rough(element pbr, gltf_material *material) {
    dio_material_desc *desc = &material->desc;
    float color[4] = {1, 1, 1, 1};
    gltf_floats(pbr, "baseColorFactor", 4, color);
    for (int i = 0; i < 4; i++) color[i] = saturate(color[i]);
    if (color[0] + color[1] + color[2] + color[3] == 0) color[0] = FLT_MIN;
    desc->color = (dio_rgba){color[0], color[1], color[2], color[3]};
    desc->metallic = saturate(gltf_float(pbr, "metallicFactor", 1));
    desc->roughness = saturate(gltf_float(pbr, "roughnessFactor", 1));
    read_map(gltf_object(pbr, "baseColorTexture"), false, material, &desc->color_map);
    read_map(gltf_object(pbr, "metallicRoughnessTexture"), true, material, &desc->metal_rough_map);
}

static void read_normal_and_occlusion(element item, gltf_material *material) {
    dio_material_desc *desc = &material->desc;
    element normal = gltf_object(item, "normalTexture");
    desc->normal_scale = gltf_float(normal, "scale", 1);
    if (desc->normal_scale != 0) read_map(normal, true, material, &desc->normal_map);

    element occlusion = gltf_object(item, "occlusionTexture");
    desc->occlusion_strength = saturate(gltf_float(occlusion, "strength", 1));
    if (desc->occlusion_strength != 0) read_map(occlusion, true, material, &desc->occlusion_map);
}

static void read_emission(element item, gltf_material *material) {
    element extension = gltf_extension(item, "KHR_materials_emissive_strength");
    float strength = fmaxf(gltf_float(extension, "emissiveStrength", 1), 0);
    float light[3] = {0, 0, 0};
    gltf_floats(item, "emissiveFactor", 3, light);
    for (int i = 0; i < 3; i++) light[i] = fminf(fmaxf(light[i], 0) * strength, FLT_MAX);
    material->desc.emissive = (dio_rgb){light[0], light[1], light[2]};
    read_map(gltf_object(item, "emissiveTexture"), false, material, &material->desc.emissive_map);
}

static void read_alpha(element item, dio_material_desc *desc) {
    static const char *const modes[] = {[DIO_ALPHA_OPAQUE] = "OPAQUE",
                                        [DIO_ALPHA_MASK] = "MASK",
                                        [DIO_ALPHA_BLEND] = "BLEND",
                                        NULL};
    desc->alpha_mode = (dio_alpha_mode)gltf_choice(item, "alphaMode", modes);
    if (desc->alpha_mode != DIO_ALPHA_MASK) return;
    desc->alpha_cutoff = fmaxf(gltf_float(item, "alphaCutoff", 0.5f), 0);
    if (desc->alpha_cutoff == 0) desc->alpha_mode = DIO_ALPHA_OPAQUE;
}

static bool create_material(void *part, dio_scene *scene) {
    gltf_material *material = part;
    for (size_t i = 0; i < material->map_count; i++)
        material->maps[i].map->texture = *material->maps[i].texture;
    material->id = dio_material_create(scene, &material->desc);
    return !dio_is_null(material->id);
}

static void destroy_material(void *part, dio_scene *scene) {
    const gltf_material *material = part;
    if (!dio_is_null(material->id)) dio_material_destroy(scene, material->id);
}

static void read_material(element item, void *part) {
    static const gltf_job_type job = {.create = create_material, .undo = destroy_material};
    gltf_material *material = part;
    material->texcoords[1] = 1;
    read_metal_rough(gltf_object(item, "pbrMetallicRoughness"), material);
    read_normal_and_occlusion(item, material);
    read_emission(item, material);
    read_alpha(item, &material->desc);
    material->desc.double_sided = gltf_flag(item, "doubleSided");
    material->desc.unlit = gltf_extension(item, "KHR_materials_unlit").value != NULL;
    gltf_queue((gltf_job){&job, material, item});
}

const gltf_material *gltf_material_of(element primitive) {
    gltf *file = primitive.file;
    element item = gltf_reference(primitive, "material", GLTF_MATERIALS);
    if (item.value) return gltf_once(item, sizeof(gltf_material), read_material);

    /* The default material is the one that sets nothing. */
    if (!file->default_material) {
        file->default_material = gltf_take(file, 1, sizeof(gltf_material));
        if (file->default_material) read_material(item, file->default_material);
    }
    return gltf_ok(file) ? file->default_material : NULL;
}
