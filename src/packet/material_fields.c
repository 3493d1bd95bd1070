#include "packet/material_fields.h"

#include <assert.h>

#define STRUCT dio_map
FIELD_TABLE(map, PLAIN_ROW(texture), CHOICE_ROW(sampler.wrap_u, DIO_WRAP_MIRROR),
            CHOICE_ROW(sampler.wrap_v, DIO_WRAP_MIRROR),
            CHOICE_ROW(sampler.magnify, DIO_FILTER_NEAREST),
            CHOICE_ROW(sampler.minify, DIO_FILTER_NEAREST),
            CHOICE_ROW(sampler.mipmaps, DIO_MIPMAPS_NONE), CHOICE_ROW(uv_set, 1),
            FLOAT_ROW(offset, ANY_FLOAT), FLOAT_ROW(scale, ANY_FLOAT, 1),
            FLOAT_ROW(rotation, ANY_FLOAT));
#undef STRUCT

#define STRUCT dio_rim
FIELD_TABLE(rim, FLOAT_ROW(color, NOT_NEGATIVE, 1), FLOAT_ROW(width, NOT_NEGATIVE, 0.33f),
            FLOAT_ROW(intensity, NOT_NEGATIVE), FLOAT_ROW(noise, ZERO_TO_ONE),
            FLOAT_ROW(noise_scale, NOT_NEGATIVE, 1), FLOAT_ROW(noise_scroll, ANY_FLOAT),
            PLAIN_ROW(noise_texture));
#undef STRUCT

#define STRUCT dio_dissolve
FIELD_TABLE(dissolve, FLOAT_ROW(amount, ZERO_TO_ONE), FLOAT_ROW(scale, NOT_NEGATIVE, 1),
            FLOAT_ROW(edge_width, NOT_NEGATIVE), FLOAT_ROW(edge_color, NOT_NEGATIVE));
#undef STRUCT

#define PARAMETER_ROW(type, name, member, range, fallback) FLOAT_ROW(member, range, fallback),
#define MAP_ROW(NAME, member) STRUCT_ROW(member, map_fields),

#define STRUCT dio_material_desc
FIELD_TABLE(material, MATERIAL_PARAMETERS(PARAMETER_ROW) FLOAT_ROW(color.a, ZERO_TO_ONE),
            FLOAT_ROW(transmission.attenuation_color, NOT_NEGATIVE),
            FLOAT_ROW(transmission.attenuation_distance, NOT_NEGATIVE, .zero_is_none = true),
            FLOAT_ROW(anisotropy.rotation, ANY_FLOAT), CHOICE_ROW(alpha_mode, DIO_ALPHA_BLEND),
            FLAG_ROW(double_sided), FLAG_ROW(unlit), FLAG_ROW(shadow_catcher),
            FLAG_ROW(specular.glossiness), FLAG_ROW(zero_means_zero), PLAIN_ROW(layers),
            PLAIN_ROW(shader), STRUCT_ROW(rim, rim_fields), STRUCT_ROW(dissolve, dissolve_fields),
            MATERIAL_MAPS(MAP_ROW));
#undef STRUCT

#define LIST_MAP(NAME, member) {"material " #member, offsetof(dio_material_desc, member)},

static const struct {
    const char *what;
    size_t offset;
} maps[] = {MATERIAL_MAPS(LIST_MAP)};

const dio_map *material_map(const dio_material_desc *material, size_t i) {
    return (const dio_map *)((const char *)material + maps[i].offset);
}

dio_texture material_texture(const dio_material_desc *material, size_t i) {
    return i < COUNT_OF(maps) ? material_map(material, i)->texture : material->rim.noise_texture;
}

const char *material_texture_place(size_t i) {
    return i < COUNT_OF(maps) ? maps[i].what : "material rim";
}

void material_fill_in(const dio_material_desc *given, dio_material_desc *material) {
    memset(material, 0, sizeof *material);
    if (given) fields_copy(&material_fields, material, given);
    if (!material->zero_means_zero) fields_fill_in(&material_fields, material);
}

bool check_material_values(const subject *about, const dio_material_desc *material) {
    return fields_check(about, &material_fields, material, ALL_FIELDS);
}

bool material_is_layered(const dio_material_desc *material) {
    for (size_t i = 0; i < LAYER_COUNT; i++)
        if (!dio_is_null(material->layers[i])) return true;
    return !dio_is_null(material->layer_mask.texture);
}

void material_set_texture(dio_material_desc *material, size_t i, dio_texture texture) {
    *(i < MATERIAL_MAP_COUNT ? &((dio_map *)material_map(material, i))->texture
                             : &material->rim.noise_texture) = texture;
}
