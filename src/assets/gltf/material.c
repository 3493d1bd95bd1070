#include "assets/gltf/material.h"

#include "assets/gltf/jobs.h"
#include "assets/gltf/material_fields.h"
#include "assets/gltf/target.h"

#include <float.h>
#include <math.h>

#define TRANSFORM(texture, map, part, width)                                                       \
    { texture "/extensions/KHR_texture_transform/" part, width, map "." part }
#define MAP(texture, map)                                                                          \
    TRANSFORM(texture, map, "offset", 2), TRANSFORM(texture, map, "scale", 2),                     \
        TRANSFORM(texture, map, "rotation", 1)

const known_path gltf_material_paths[] = {
    {METAL_ROUGH "baseColorFactor", 4, "color"},
    {METAL_ROUGH "metallicFactor", 1, "metallic"},
    {METAL_ROUGH "roughnessFactor", 1, "roughness"},
    MAP(METAL_ROUGH "baseColorTexture", "color_map"),
    MAP(METAL_ROUGH "metallicRoughnessTexture", "metal_rough_map"),
    {"alphaCutoff", 1, "alpha_cutoff"},
    {"emissiveFactor", 3, "emissive", KEYS_OF_EMISSION},
    {"normalTexture/scale", 1, "normal_scale"},
    {"occlusionTexture/strength", 1, "occlusion_strength"},
    MAP("emissiveTexture", "emissive_map"),
    MAP("normalTexture", "normal_map"),
    MAP("occlusionTexture", "occlusion_map"),
    {IN(anisotropy) "anisotropyStrength", 1, "anisotropy.strength"},
    {IN(anisotropy) "anisotropyRotation", 1, "anisotropy.rotation"},
    MAP(IN(anisotropy) "anisotropyTexture", "anisotropy.map"),
    {IN(clearcoat) "clearcoatFactor", 1, "clearcoat.factor"},
    {IN(clearcoat) "clearcoatRoughnessFactor", 1, "clearcoat.roughness"},
    {IN(clearcoat) "clearcoatNormalTexture/scale", 1, "clearcoat.normal_scale"},
    MAP(IN(clearcoat) "clearcoatTexture", "clearcoat.map"),
    MAP(IN(clearcoat) "clearcoatRoughnessTexture", "clearcoat.roughness_map"),
    MAP(IN(clearcoat) "clearcoatNormalTexture", "clearcoat.normal_map"),
    {IN(emissive_strength) "emissiveStrength", 1, "emissive_strength", KEYS_OF_STRENGTH},
    {IN(ior) "ior", 1, "specular.ior"},
    {IN(iridescence) "iridescenceFactor", 1, "iridescence.factor"},
    {IN(iridescence) "iridescenceIor", 1, "iridescence.ior"},
    {IN(iridescence) "iridescenceThicknessMinimum", 1, "iridescence.thickness_min"},
    {IN(iridescence) "iridescenceThicknessMaximum", 1, "iridescence.thickness_max"},
    MAP(IN(iridescence) "iridescenceTexture", "iridescence.map"),
    MAP(IN(iridescence) "iridescenceThicknessTexture", "iridescence.thickness_map"),
    {IN(pbrSpecularGlossiness) "diffuseFactor", 4, "color"},
    {IN(pbrSpecularGlossiness) "specularFactor", 3, "specular.color"},
    {IN(pbrSpecularGlossiness) "glossinessFactor", 1, "roughness", KEYS_OF_GLOSSINESS},
    MAP(IN(pbrSpecularGlossiness) "diffuseTexture", "color_map"),
    MAP(IN(pbrSpecularGlossiness) "specularGlossinessTexture", "specular.color_map"),
    {IN(sheen) "sheenColorFactor", 3, "sheen.color"},
    {IN(sheen) "sheenRoughnessFactor", 1, "sheen.roughness"},
    MAP(IN(sheen) "sheenColorTexture", "sheen.color_map"),
    MAP(IN(sheen) "sheenRoughnessTexture", "sheen.roughness_map"),
    {IN(specular) "specularFactor", 1, "specular.factor"},
    {IN(specular) "specularColorFactor", 3, "specular.color"},
    MAP(IN(specular) "specularTexture", "specular.map"),
    MAP(IN(specular) "specularColorTexture", "specular.color_map"),
    {IN(dispersion) "dispersion", 1, "dispersion"},
    {IN(transmission) "transmissionFactor", 1, "transmission.factor"},
    MAP(IN(transmission) "transmissionTexture", "transmission.map"),
    {IN(volume) "thicknessFactor", 1, "transmission.thickness"},
    {IN(volume) "attenuationColor", 3, "transmission.attenuation_color"},
    {IN(volume) "attenuationDistance", 1, "transmission.attenuation_distance"},
    MAP(IN(volume) "thicknessTexture", "transmission.thickness_map"),
    {0},
};

static void read_metal_rough(element pbr, gltf_material *material) {
    dio_material_desc *desc = &material->desc;
    desc->color = gltf_base_color(pbr, "baseColorFactor");
    desc->metallic = gltf_factor(pbr, "metallicFactor", 1);
    desc->roughness = gltf_factor(pbr, "roughnessFactor", 1);
    gltf_read_map(pbr, "baseColorTexture", MAP_OF_COLOR, material, &desc->color_map);
    gltf_read_map(pbr, "metallicRoughnessTexture", MAP_OF_DATA, material, &desc->metal_rough_map);
}

static bool is_black(dio_rgb color) {
    return color.r == 0 && color.g == 0 && color.b == 0;
}

static dio_rgb read_specular_color(element from, const char *key, float most) {
    dio_rgb color = gltf_color(from, key, 1, most);
    return is_black(color) ? (dio_rgb){FLT_MIN, FLT_MIN, FLT_MIN} : color;
}

static void read_specular_glossiness(element pbr, gltf_material *material) {
    dio_material_desc *desc = &material->desc;
    desc->color = gltf_base_color(pbr, "diffuseFactor");
    desc->roughness = 1 - gltf_factor(pbr, "glossinessFactor", 1);
    desc->specular.glossiness = true;
    desc->specular.color = read_specular_color(pbr, "specularFactor", 1);
    gltf_read_map(pbr, "diffuseTexture", MAP_OF_COLOR, material, &desc->color_map);
    gltf_read_map(pbr, "specularGlossinessTexture", MAP_OF_COLOR, material,
                  &desc->specular.color_map);
}

static void read_normal_and_occlusion(element item, gltf_material *material) {
    dio_material_desc *desc = &material->desc;
    gltf_read_normal_map(item, "normalTexture", material, &desc->normal_map, &desc->normal_scale);
    desc->occlusion_strength = gltf_factor(gltf_object(item, "occlusionTexture"), "strength", 1);
    if (material->animated) desc->occlusion_strength = fmaxf(desc->occlusion_strength, FLT_MIN);
    if (desc->occlusion_strength != 0)
        gltf_read_map(item, "occlusionTexture", MAP_OF_DATA, material, &desc->occlusion_map);
}

static void read_emission(element item, gltf_material *material) {
    element extension = gltf_extension(item, "KHR_materials_emissive_strength");
    float strength = gltf_amount(extension, "emissiveStrength", 1);
    /* Too faint to see, but it keeps the colour for a clip to turn up. */
    if (material->animated) strength = fmaxf(strength, 0x1p-40f);
    material->emissive_strength = strength;
    dio_rgb light = gltf_color(item, "emissiveFactor", 0, FLT_MAX / fmaxf(2 * strength, 1));
    material->desc.emissive = (dio_rgb){light.r * strength, light.g * strength, light.b * strength};
    gltf_read_map(item, "emissiveTexture", MAP_OF_COLOR, material, &material->desc.emissive_map);
}

/* In a file, an index of zero stands for an infinite one. */
static float read_ior(element extension) {
    const float nearly_infinite = 1000;
    float ior = gltf_amount(extension, "ior", 1.5f);
    return ior == 0 ? nearly_infinite : fmaxf(ior, 1);
}

static void read_specular(element item, gltf_material *material) {
    element from = gltf_extension(item, "KHR_materials_specular");
    dio_specular *out = &material->desc.specular;
    out->ior = read_ior(gltf_extension(item, "KHR_materials_ior"));
    out->factor = fmaxf(gltf_factor(from, "specularFactor", 1), FLT_MIN);
    out->color = read_specular_color(from, "specularColorFactor", FLT_MAX);
    gltf_read_map(from, "specularTexture", MAP_OF_DATA, material, &out->map);
    gltf_read_map(from, "specularColorTexture", MAP_OF_COLOR, material, &out->color_map);
}

static void read_clearcoat(element item, gltf_material *material) {
    element from = gltf_extension(item, "KHR_materials_clearcoat");
    dio_clearcoat *out = &material->desc.clearcoat;
    out->factor = gltf_factor(from, "clearcoatFactor", 0);
    if (out->factor == 0 && !material->animated) return;
    out->roughness = gltf_factor(from, "clearcoatRoughnessFactor", 0);
    gltf_read_map(from, "clearcoatTexture", MAP_OF_DATA, material, &out->map);
    gltf_read_map(from, "clearcoatRoughnessTexture", MAP_OF_DATA, material, &out->roughness_map);
    gltf_read_normal_map(from, "clearcoatNormalTexture", material, &out->normal_map,
                         &out->normal_scale);
}

static void read_sheen(element item, gltf_material *material) {
    element from = gltf_extension(item, "KHR_materials_sheen");
    dio_sheen *out = &material->desc.sheen;
    out->color = gltf_color(from, "sheenColorFactor", 0, 1);
    if (is_black(out->color) && !material->animated) return;
    out->roughness = gltf_factor(from, "sheenRoughnessFactor", 0);
    gltf_read_map(from, "sheenColorTexture", MAP_OF_COLOR, material, &out->color_map);
    gltf_read_map(from, "sheenRoughnessTexture", MAP_OF_DATA, material, &out->roughness_map);
}

static void read_transmission(element item, gltf_material *material) {
    element from = gltf_extension(item, "KHR_materials_transmission");
    dio_transmission *out = &material->desc.transmission;
    out->factor = gltf_factor(from, "transmissionFactor", 0);
    if (out->factor == 0 && !material->animated) return;
    gltf_read_map(from, "transmissionTexture", MAP_OF_DATA, material, &out->map);

    element volume = gltf_extension(item, "KHR_materials_volume");
    out->thickness = gltf_amount(volume, "thicknessFactor", 0);
    if (out->thickness == 0 && !material->animated) return;
    out->attenuation_color = gltf_color(volume, "attenuationColor", 1, 1);
    out->attenuation_distance = gltf_amount(volume, "attenuationDistance", 0);
    material->desc.dispersion =
        gltf_amount(gltf_extension(item, "KHR_materials_dispersion"), "dispersion", 0);
    gltf_read_map(volume, "thicknessTexture", MAP_OF_DATA, material, &out->thickness_map);
}

static void read_iridescence(element item, gltf_material *material) {
    element from = gltf_extension(item, "KHR_materials_iridescence");
    dio_iridescence *out = &material->desc.iridescence;
    out->factor = gltf_factor(from, "iridescenceFactor", 0);
    if (out->factor == 0 && !material->animated) return;
    out->ior = fmaxf(gltf_float(from, "iridescenceIor", 1.3f), 1);
    out->thickness_min = gltf_amount(from, "iridescenceThicknessMinimum", 100);
    out->thickness_max = gltf_amount(from, "iridescenceThicknessMaximum", 400);
    gltf_read_map(from, "iridescenceTexture", MAP_OF_DATA, material, &out->map);
    gltf_read_map(from, "iridescenceThicknessTexture", MAP_OF_DATA, material, &out->thickness_map);
}

static void read_anisotropy(element item, gltf_material *material) {
    element from = gltf_extension(item, "KHR_materials_anisotropy");
    dio_anisotropy *out = &material->desc.anisotropy;
    out->strength = gltf_factor(from, "anisotropyStrength", 0);
    if (out->strength == 0 && !material->animated) return;
    out->rotation = gltf_float(from, "anisotropyRotation", 0);
    gltf_read_map(from, "anisotropyTexture", MAP_OF_DATA, material, &out->map);
}

/* Earlier maps have the first claim on the two sets of texture coordinates. */
static void read_surface(element item, gltf_material *material) {
    element older = gltf_extension(item, "KHR_materials_pbrSpecularGlossiness");
    if (older.value)
        read_specular_glossiness(older, material);
    else
        read_metal_rough(gltf_object(item, "pbrMetallicRoughness"), material);
    read_normal_and_occlusion(item, material);
    read_emission(item, material);
    if (!older.value) read_specular(item, material);
    read_clearcoat(item, material);
    read_sheen(item, material);
    read_transmission(item, material);
    read_iridescence(item, material);
    read_anisotropy(item, material);
}

static bool is_read(const gltf_material *material, const dio_map *map) {
    for (size_t i = 0; i < material->map_count; i++)
        if (material->maps[i].map == map) return true;
    return false;
}

static tangent_basis tangent_basis_of(const gltf_material *material) {
    const dio_material_desc *desc = &material->desc;
    const dio_map *const maps[] = {&desc->normal_map, &desc->clearcoat.normal_map,
                                   &desc->anisotropy.map};
    for (size_t i = 0; i < COUNT_OF(maps); i++)
        if (is_read(material, maps[i]))
            return (tangent_basis){maps[i]->uv_set, maps[i]->scale, maps[i]->rotation};
    return desc->anisotropy.strength > 0 ? (tangent_basis){0, {1, 1}} : (tangent_basis){0};
}

const char *const gltf_alpha_modes[] = {
    [DIO_ALPHA_OPAQUE] = "OPAQUE", [DIO_ALPHA_MASK] = "MASK", [DIO_ALPHA_BLEND] = "BLEND", NULL};

static void read_alpha(element item, gltf_material *material) {
    dio_material_desc *desc = &material->desc;
    desc->alpha_mode = (dio_alpha_mode)gltf_choice(item, "alphaMode", gltf_alpha_modes);
    if (desc->alpha_mode != DIO_ALPHA_MASK) return;
    desc->alpha_cutoff = gltf_amount(item, "alphaCutoff", 0.5f);
    if (material->animated) desc->alpha_cutoff = fmaxf(desc->alpha_cutoff, FLT_MIN);
    if (desc->alpha_cutoff == 0) desc->alpha_mode = DIO_ALPHA_OPAQUE;
}

/* Without its map, the factor of emission would make the whole surface glow. */
static void attach_textures(gltf_material *material) {
    for (size_t i = 0; i < material->map_count; i++) {
        dio_map *map = material->maps[i].map;
        map->texture = *material->maps[i].texture;
        if (map != &material->desc.emissive_map || !dio_is_null(map->texture)) continue;
        material->desc.emissive = (dio_rgb){0};
        material->emissive_strength = 0;
    }
}

static bool create_material(void *part, dio_scene *scene) {
    gltf_material *material = part;
    attach_textures(material);
    if (material->map_alpha_mode && material->desc.color.a == 1)
        material->desc.alpha_mode = *material->map_alpha_mode;
    material->id = dio_material_create(scene, &material->desc);
    return !dio_is_null(material->id);
}

static void read_material(element item, void *part) {
    static const gltf_job_type job = {.create = create_material};
    gltf_material *material = part;
    material->uv_sets.texcoords[1] = 1;
    material->animated = gltf_is_animated(item);
    read_alpha(item, material);
    read_surface(item, material);
    material->uv_sets.tangents = tangent_basis_of(material);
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
