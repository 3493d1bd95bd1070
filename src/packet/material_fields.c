#include "packet/material_fields.h"

#include "packet/effects.h"

#include <assert.h>

#define START_OF(field) offsetof(dio_material_desc, field)
#define MAP(field)                                                                                 \
    { "material " #field, START_OF(field) }
#define FACTOR(...) FLOAT_FIELD(dio_material_desc, __VA_ARGS__)

static const struct {
    const char *what;
    size_t offset;
} maps[] = {
    MAP(color_map),
    MAP(metal_rough_map),
    MAP(normal_map),
    MAP(occlusion_map),
    MAP(emissive_map),
    MAP(specular.map),
    MAP(specular.color_map),
    MAP(clearcoat.map),
    MAP(clearcoat.roughness_map),
    MAP(clearcoat.normal_map),
    MAP(sheen.color_map),
    MAP(sheen.roughness_map),
    MAP(transmission.map),
    MAP(transmission.thickness_map),
    MAP(iridescence.map),
    MAP(iridescence.thickness_map),
    MAP(anisotropy.map),
    MAP(layer_mask),
};

static_assert(MATERIAL_TEXTURES == COUNT_OF(maps) + 1, "the maps' textures, then the rim's");

const float_field material_floats[] = {
    FACTOR(color, NOT_NEGATIVE, 1),
    FACTOR(color.a, 0, 1),
    FACTOR(metallic, 0, 1),
    FACTOR(roughness, 0, 1),
    FACTOR(emissive, NOT_NEGATIVE),
    FACTOR(normal_scale, ANY_FLOAT, 1),
    FACTOR(occlusion_strength, 0, 1, 1),
    FACTOR(alpha_cutoff, NOT_NEGATIVE, 0.5f),
    FACTOR(specular.factor, 0, 1, 1),
    FACTOR(specular.color, NOT_NEGATIVE, 1),
    FACTOR(specular.ior, 1, FLT_MAX, 1.5f),
    FACTOR(clearcoat.factor, 0, 1),
    FACTOR(clearcoat.roughness, 0, 1),
    FACTOR(clearcoat.normal_scale, ANY_FLOAT, 1),
    FACTOR(sheen.color, NOT_NEGATIVE),
    FACTOR(sheen.roughness, 0, 1),
    FACTOR(transmission.factor, 0, 1),
    FACTOR(transmission.thickness, NOT_NEGATIVE),
    FACTOR(transmission.attenuation_color, NOT_NEGATIVE),
    FACTOR(transmission.attenuation_distance, NOT_NEGATIVE),
    FACTOR(iridescence.factor, 0, 1),
    FACTOR(iridescence.ior, 1, FLT_MAX, 1.3f),
    FACTOR(iridescence.thickness_min, NOT_NEGATIVE),
    FACTOR(iridescence.thickness_max, NOT_NEGATIVE),
    FACTOR(dispersion, NOT_NEGATIVE),
    FACTOR(anisotropy.strength, 0, 1),
    FACTOR(anisotropy.rotation, ANY_FLOAT),
    EFFECT_FIELDS(dio_material_desc),
    {0},
};

static const dio_map *map_of(const dio_material_desc *material, size_t i) {
    return (const dio_map *)((const char *)material + maps[i].offset);
}

dio_texture material_texture(const dio_material_desc *material, size_t i) {
    return i < COUNT_OF(maps) ? map_of(material, i)->texture : material->rim.noise_texture;
}

const char *material_texture_place(size_t i) {
    return i < COUNT_OF(maps) ? maps[i].what : "material rim";
}

static void zero_after_flag(char *material, size_t flag, size_t next) {
    memset(material + flag + sizeof(bool), 0, next - flag - sizeof(bool));
}

void material_fill_in(const dio_material_desc *given, dio_material_desc *material) {
    char *bytes = (char *)material;
    *material = given ? *given : (dio_material_desc){0};
    fields_fill_in(material_floats, material);
    for (size_t i = 0; i < COUNT_OF(maps); i++) {
        dio_map *map = (dio_map *)(bytes + maps[i].offset);
        map->scale = vec2_or_one(map->scale);
    }
    zero_after_flag(bytes, START_OF(shadow_catcher), START_OF(rim));
    zero_after_flag(bytes, START_OF(specular.glossiness), START_OF(clearcoat));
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

bool check_material_values(const subject *about, const dio_material_desc *material) {
    if (!fields_check(about, material_floats, material, ALL_FIELDS)) return false;
    for (size_t i = 0; i < COUNT_OF(maps); i++) {
        subject map = *about;
        map.kind = maps[i].what;
        if (!check_map(&map, map_of(material, i))) return false;
    }
    return check_choice(about, "alpha_mode", material->alpha_mode, DIO_ALPHA_BLEND);
}

bool material_is_layered(const dio_material_desc *material) {
    for (size_t i = 0; i < LAYER_COUNT; i++)
        if (!dio_is_null(material->layers[i])) return true;
    return !dio_is_null(material->layer_mask.texture);
}
