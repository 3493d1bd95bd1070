/* Materials, and objects' overrides of them. */
#include "packet/material_fields.h"
#include "vulkan/store/store.h"

#define CHECK_MAP(NAME, member) _Static_assert(MAP_##NAME == MATERIAL_MAP_##NAME, "the same order");
MATERIAL_MAPS(CHECK_MAP)

static gpu_uv_transform uv_transform(dio_vec2 offset, dio_vec2 scale, float rotation) {
    float cosine = cosf(rotation), sine = sinf(rotation);
    return (gpu_uv_transform){{cosine * scale.x, -sine * scale.x},
                              {sine * scale.y, cosine * scale.y},
                              {offset.x, offset.y}};
}

/* The exponent is finite even for no width, since 1 to the power of infinity is NaN in a shader. */
static gpu_rim rim_record(const dio_rim *rim) {
    if (rim->intensity == 0) return (gpu_rim){0};
    gpu_rim out = {.scroll_rates = {to_rate(rim->noise_scroll.x), to_rate(rim->noise_scroll.y)},
                   .exponent = 1 / fmaxf(rim->width, 1e-20f),
                   .noise = rim->noise,
                   .noise_scale = rim->noise_scale,
                   .noise_image = image_number(rim->noise_texture.index, false)};
    put_rgb(out.light, rim->color, rim->intensity);
    return out;
}

static gpu_dissolve dissolve_record(const dio_dissolve *dissolve) {
    dio_rgb edge = dissolve->edge_color;
    return (gpu_dissolve){
        {edge.r, edge.g, edge.b}, dissolve->edge_width, dissolve->amount, dissolve->scale};
}

static uint material_flags(const dio_material_desc *desc) {
    uint flags = flag_if(desc->alpha_mode == DIO_ALPHA_MASK, MATERIAL_MASKED) |
                 flag_if(desc->alpha_mode == DIO_ALPHA_BLEND, MATERIAL_SEE_THROUGH) |
                 flag_if(desc->dissolve.amount > 0, MATERIAL_DISSOLVES) |
                 flag_if(desc->double_sided, MATERIAL_DOUBLE_SIDED) |
                 flag_if(desc->unlit, MATERIAL_UNLIT) |
                 flag_if(desc->rim.intensity > 0, MATERIAL_RIM) |
                 flag_if(desc->shadow_catcher, MATERIAL_CATCHES_SHADOW | MATERIAL_NO_SHADOW) |
                 flag_if(desc->transmission.factor > 0, MATERIAL_TRANSMITS) |
                 flag_if(desc->specular.glossiness, MATERIAL_GLOSSINESS) |
                 flag_if(!dio_is_null(desc->shader), MATERIAL_HAS_SHADER);
    for (uint32_t i = 0; i < MAP_COUNT; i++)
        flags |= flag_if(!dio_is_null(material_map(desc, i)->texture), 1u << i);
    return flags;
}

static float absorption(float remaining, float distance) {
    return distance > 0 ? -logf(fmaxf(remaining, 1e-12f)) / distance : 0;
}

static feature_set features_of_flags(uint32_t flags) {
    return flag_if(flags & MATERIAL_CUTOUT, FEATURE_CUTOUTS) |
           flag_if(flags & MATERIAL_BLENDED, FEATURE_BLENDED_MESHES) |
           flag_if(flags & 1u << MAP_LAYER_MASK, FEATURE_MATERIAL_LAYERS) |
           flag_if(flags & ((1u << MAP_COUNT) - 1), FEATURE_MAPS) |
           flag_if(flags & (MATERIAL_RIM | MATERIAL_DISSOLVES), FEATURE_EFFECTS) |
           flag_if(flags & MATERIAL_OUTLINED, FEATURE_OUTLINES) |
           flag_if(flags & MATERIAL_UNPICKABLE, FEATURE_UNPICKABLE) |
           flag_if(flags & MATERIAL_TRANSMITS, FEATURE_TRANSMISSION) |
           flag_if(flags & MATERIAL_CATCHES_SHADOW, FEATURE_SHADOW_CATCHERS);
}

static feature_set material_features(const dio_material_desc *desc, uint32_t flags) {
    const dio_specular *specular = &desc->specular;
    dio_rgb tint = specular->color, sheen = desc->sheen.color;
    bool plain = specular->factor == 1 && specular->ior == 1.5f && tint.r == 1 && tint.g == 1 &&
                 tint.b == 1 &&
                 !(flags & (1u << MAP_SPECULAR | 1u << MAP_SPECULAR_COLOR | MATERIAL_GLOSSINESS));
    feature_set features = features_of_flags(flags) | flag_if(!plain, FEATURE_SPECULAR) |
                           flag_if(desc->clearcoat.factor > 0, FEATURE_CLEARCOAT) |
                           flag_if(sheen.r + sheen.g + sheen.b > 0, FEATURE_SHEEN) |
                           flag_if(desc->iridescence.factor > 0, FEATURE_IRIDESCENCE) |
                           flag_if(desc->anisotropy.strength > 0, FEATURE_ANISOTROPY);
    bool blends = features & FEATURE_BLENDED_MESHES;
    return features | flag_if(blends && features & FEATURE_MAPS, FEATURE_BLENDED_MAPS) |
           flag_if(features & FEATURES_DEMANDING,
                   blends ? FEATURE_DEMANDING_BLENDED : FEATURE_DEMANDING_OPAQUE);
}

#define COPY_PARAMETER(type, name, member, range, fallback)                                        \
    memcpy(&record.name, &desc->member, sizeof(type));

static gpu_material material_record(const dio_packet_material *change) {
    const dio_material_desc *desc = &change->desc;
    if (change->removed) return (gpu_material){0};
    dio_rgb tint = desc->transmission.attenuation_color;
    float distance = desc->transmission.attenuation_distance, turn = desc->anisotropy.rotation;
    gpu_material record = {.rim = rim_record(&desc->rim),
                           .dissolve = dissolve_record(&desc->dissolve),
                           .anisotropy_direction = {cosf(turn), sinf(turn)},
                           .absorption = {absorption(tint.r, distance),
                                          absorption(tint.g, distance),
                                          absorption(tint.b, distance)},
                           .flags = material_flags(desc),
                           .shader = desc->shader.index};
    record.is_demanding = (material_features(desc, record.flags) & FEATURES_DEMANDING) != 0;
    MATERIAL_PARAMETERS(COPY_PARAMETER)
    for (size_t i = 0; i < COUNT_OF(desc->layers); i++) record.layers[i] = desc->layers[i].index;
    for (uint32_t i = 0; i < MAP_COUNT; i++) {
        const dio_map *map = material_map(desc, i);
        bool covers = i == MAP_COLOR && record.flags & MATERIAL_USES_ALPHA;
        record.maps[i] = (gpu_map){uv_transform(map->offset, map->scale, map->rotation),
                                   image_number(map->texture.index, covers),
                                   sampler_number(map->sampler) << 1 | map->uv_set};
    }
    return record;
}

DEFINE_RECORD_WRITER(write_materials, dio_packet_material, gpu_material, material_record)

/* The colour map's sampler is made in any case, since an override may supply its texture. Rim noise
 * uses the default one, which material 0 thus brings. */
static bool prepare_material(store *scene, const dio_packet_material *change) {
    uint32_t flags = change->removed ? 0 : material_flags(&change->desc);
    for (uint32_t i = 0; i < MAP_COUNT && !change->removed; i++)
        if ((i == MAP_COLOR || flags >> i & 1) &&
            !store_sampler(scene, material_map(&change->desc, i)->sampler))
            return false;
    return store_set_features(scene, TABLE_MATERIALS, change->index,
                              change->removed ? 0 : material_features(&change->desc, flags));
}

bool store_materials(store *scene, const dio_packet *packet) {
    const dio_packet_material *changes = dio_packet_at(packet, packet->materials.offset);
    for (size_t i = 0; i < packet->materials.count; i++)
        if (!prepare_material(scene, &changes[i])) return false;
    return table_update(&scene->tables[TABLE_MATERIALS], scene->shaders,
                        scene->features[TABLE_MATERIALS].count, packet->materials.count,
                        write_materials, changes);
}

static uint flags_cleared(uint32_t fields) {
    return flag_if(fields & DIO_FIELD_TEXTURE, 1u << MAP_COLOR) |
           flag_if(fields & DIO_FIELD_RIM, MATERIAL_RIM) |
           flag_if(fields & DIO_FIELD_DISSOLVE, MATERIAL_DISSOLVES);
}

static uint flags_set(const dio_override_desc *desc) {
    uint32_t fields = desc->fields;
    return flag_if(fields & DIO_FIELD_TEXTURE && !dio_is_null(desc->texture), 1u << MAP_COLOR) |
           flag_if(fields & DIO_FIELD_OPACITY && desc->opacity < 1, MATERIAL_FADED) |
           flag_if(fields & DIO_FIELD_RIM && desc->rim.intensity > 0, MATERIAL_RIM) |
           flag_if(fields & DIO_FIELD_DISSOLVE && desc->dissolve.amount > 0, MATERIAL_DISSOLVES) |
           flag_if(fields & DIO_FIELD_OUTLINE && desc->outline.a > 0, MATERIAL_OUTLINED) |
           flag_if(fields & DIO_FIELD_UNPICKABLE && desc->unpickable, MATERIAL_UNPICKABLE) |
           flag_if(fields & DIO_FIELD_NO_SHADOW && desc->no_shadow, MATERIAL_NO_SHADOW);
}

static gpu_override override_record(const dio_packet_override *change) {
    const dio_override_desc *desc = &change->desc;
    uint32_t fields = desc->fields;
    gpu_override out = {
        .flags_set = flags_set(desc),
        .flags_cleared = flags_cleared(fields),
        .fields = flag_if(fields & DIO_FIELD_EMISSIVE, OVERRIDES_EMISSIVE) |
                  flag_if(fields & DIO_FIELD_ROUGHNESS, OVERRIDES_ROUGHNESS) |
                  flag_if(fields & DIO_FIELD_METALLIC, OVERRIDES_METALLIC) |
                  flag_if(fields & DIO_FIELD_UV, OVERRIDES_UV) |
                  flag_if(fields & DIO_FIELD_PARAMETERS, OVERRIDES_PARAMETERS) |
                  flag_if(fields & DIO_FIELD_SCALAR, OVERRIDES_SCALAR),
        .image = fields & DIO_FIELD_TEXTURE ? image_number(desc->texture.index, false) : 0,
        .multiply = {1, 1, 1},
        .opacity = fields & DIO_FIELD_OPACITY ? desc->opacity : 1,
        .roughness = desc->roughness,
        .emissive = {desc->emissive.r, desc->emissive.g, desc->emissive.b},
        .metallic = desc->metallic,
        .outline = {desc->outline.r, desc->outline.g, desc->outline.b, desc->outline.a},
        .dissolve = dissolve_record(&desc->dissolve)};
    if (fields & DIO_FIELD_MULTIPLY) put_rgb(out.multiply, desc->multiply, 1);
    if (fields & DIO_FIELD_ADD) put_rgb(out.add, desc->add, 1);
    memcpy(out.parameter_keys, desc->parameters.keys, sizeof out.parameter_keys);
    memcpy(out.parameters, desc->parameters.values, sizeof out.parameters);
    if (fields & DIO_FIELD_RIM) out.rim = rim_record(&desc->rim);
    out.rim.scalar = desc->scalar;
    if (fields & DIO_FIELD_UV)
        out.uv = uv_transform(desc->uv_offset, desc->uv_scale, desc->uv_rotation);
    return out;
}

DEFINE_RECORD_WRITER(write_overrides, dio_packet_override, gpu_override, override_record)

/* Its object's material may be of any kind. */
static feature_set override_features(const dio_override_desc *desc) {
    uint flags = flags_set(desc);
    return flag_if(desc->fields, FEATURE_OVERRIDES) | features_of_flags(flags) |
           flag_if(flags & 1u << MAP_COLOR, FEATURE_BLENDED_MAPS) |
           flag_if(flags & MATERIAL_BLENDED, FEATURES_OF_FORCED_BLENDING);
}

bool store_overrides(store *scene, const dio_packet *packet) {
    const dio_packet_override *changes = dio_packet_at(packet, packet->overrides.offset);
    for (size_t i = 0; i < packet->overrides.count; i++) {
        __builtin_prefetch(&changes[MIN(i + 32, packet->overrides.count - 1)]);
        if (!store_set_features(scene, TABLE_OVERRIDES, changes[i].index,
                                override_features(&changes[i].desc)))
            return false;
    }
    return table_update(&scene->tables[TABLE_OVERRIDES], scene->shaders,
                        scene->features[TABLE_OVERRIDES].count, packet->overrides.count,
                        write_overrides, changes);
}
