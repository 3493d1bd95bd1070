#include "assets/phong_maps.h"

#include <math.h>

typedef struct conversion {
    phong_converter *converter;
    draft *draft;
    const phong_material *from;
    found_map maps[PHONG_SLOT_COUNT];
} conversion;

static const dio_rgb white = {1, 1, 1};

phong_material phong_defaults(void) {
    return (phong_material){
        .diffuse = white, .specular = {0.5f, 0.5f, 0.5f}, .opacity = 1, .roughness = -1};
}

phong_material phong_plain(bool has_vertex_colors) {
    phong_material plain = phong_defaults();
    if (!has_vertex_colors) plain.diffuse = (dio_rgb){0.6f, 0.6f, 0.6f};
    plain.roughness = 0.6f;
    return plain;
}

/* NaN becomes zero, and infinity a number that glTF's checks accept. */
static float tame(float value) {
    return gltf_clamp(value, 1e30f);
}

static json color_list(draft *d, dio_rgb c, float scale) {
    return draft_floats(d, 3, (float[]){tame(c.r * scale), tame(c.g * scale), tame(c.b * scale)});
}

static dio_rgb unless_mapped(const conversion *c, phong_slot slot, dio_rgb color) {
    return c->maps[slot].exists ? white : color;
}

static json color_texture(conversion *c, phong_slot slot) {
    return phong_texture(c->converter, &c->maps[slot], INPUT_COLOR, NULL, INPUT_NONE, ABSENT);
}

static float brightest(dio_rgb c) {
    return tame(fmaxf(c.r, fmaxf(c.g, c.b)));
}

/* A Phong exponent n has the highlight of a microfacet width of sqrt(2 / (n + 2)), which is the
 * square of the roughness. See Walter et al., "Microfacet Models for Refraction", 2007. */
static float roughness_from_exponent(float exponent) {
    return powf(2 / (tame(exponent) + 2), 0.25f);
}

/* A metal's highlight is in its diffuse colour, so it has one even where the specular is black. */
static bool has_highlight(const conversion *c) {
    return brightest(unless_mapped(c, PHONG_SPECULAR, c->from->specular)) > 0 ||
           c->from->metallic > 0 || c->maps[PHONG_METALLIC].exists;
}

static float roughness_of(const conversion *c) {
    if (c->maps[PHONG_ROUGHNESS].exists) return 1;
    if (c->from->roughness >= 0) return tame(c->from->roughness);
    return has_highlight(c) ? roughness_from_exponent(c->from->shininess) : 1;
}

static void turn_shininess_map_into_roughness(conversion *c) {
    const float usual_exponent = 100;
    found_map *map = &c->maps[PHONG_ROUGHNESS];
    if (map->exists || !c->maps[PHONG_SHININESS].exists) return;
    *map = c->maps[PHONG_SHININESS];
    float at_white = c->from->shininess > 0 ? c->from->shininess : usual_exponent;
    for (uint8_t *level = map->levels; level < map->levels + COUNT_OF(map->levels); level++)
        *level = (uint8_t)lroundf(UINT8_MAX *
                                  roughness_from_exponent(at_white * (float)*level / UINT8_MAX));
}

/* Exporters name one picture twice: for its colour and its alpha, or under two words for bumps. */
static void settle_shared_pictures(conversion *c) {
    const found_map *color = &c->maps[PHONG_COLOR], *normal = &c->maps[PHONG_NORMAL];
    found_map *opacity = &c->maps[PHONG_OPACITY], *bump = &c->maps[PHONG_BUMP];
    if (color->exists && opacity->image == color->image && opacity->map.channel == CHANNEL_USUAL)
        opacity->map.channel = CHANNEL_ALPHA;
    if (normal->exists && bump->image == normal->image) bump->exists = false;
}

static json metal_rough_of(conversion *c) {
    draft *d = c->draft;
    dio_rgb color = unless_mapped(c, PHONG_COLOR, c->from->diffuse);
    const float base[] = {tame(color.r), tame(color.g), tame(color.b), tame(c->from->opacity)};
    float metallic = c->maps[PHONG_METALLIC].exists ? 1 : tame(c->from->metallic);
    json base_map = phong_texture(c->converter, &c->maps[PHONG_COLOR], INPUT_COLOR,
                                  &c->maps[PHONG_OPACITY], INPUT_OPACITY, ABSENT);
    json packed_map = phong_texture(c->converter, &c->maps[PHONG_ROUGHNESS], INPUT_ROUGHNESS,
                                    &c->maps[PHONG_METALLIC], INPUT_METALLIC, ABSENT);
    return OBJECT(d, named("baseColorFactor", draft_floats(d, 4, base)),
                  named("baseColorTexture", base_map), named("metallicFactor", number(metallic)),
                  named("roughnessFactor", number(roughness_of(c))),
                  named("metallicRoughnessTexture", packed_map));
}

/* Below glTF's usual reflectance the factor falls, which dims grazing reflections too. */
static json specular_of(conversion *c) {
    dio_rgb color = unless_mapped(c, PHONG_SPECULAR, c->from->specular);
    float factor = fminf(2 * brightest(color), 1);
    return OBJECT(
        c->draft, named("specularFactor", number(factor)),
        named("specularColorFactor", factor > 0 ? color_list(c->draft, color, 2 / factor) : ABSENT),
        named("specularColorTexture", color_texture(c, PHONG_SPECULAR)));
}

static json extensions_of(conversion *c) {
    draft *d = c->draft;
    const phong_material *m = c->from;
    const float sheen_roughness = 0.5f;
    json sheen = OBJECT(
        d, named("sheenColorFactor", color_list(d, unless_mapped(c, PHONG_SHEEN, m->sheen), 1)),
        named("sheenColorTexture", color_texture(c, PHONG_SHEEN)),
        named("sheenRoughnessFactor", number(sheen_roughness)));
    json clearcoat =
        OBJECT(d, named("clearcoatFactor", number(tame(m->clearcoat))),
               named("clearcoatRoughnessFactor", number(tame(m->clearcoat_roughness))));
    float turn = isfinite(m->anisotropy_rotation) ? m->anisotropy_rotation : 0;
    json anisotropy = OBJECT(d, named("anisotropyStrength", number(tame(m->anisotropy))),
                             named("anisotropyRotation", number(turn)));
    json ior = OBJECT(d, named("ior", m->ior > 1 ? number(tame(m->ior)) : ABSENT));
    json transmission = OBJECT(d, named("transmissionFactor", number(tame(m->transmission))));
    return OBJECT(d, named("KHR_materials_specular", specular_of(c)),
                  named("KHR_materials_sheen", sheen), named("KHR_materials_clearcoat", clearcoat),
                  named("KHR_materials_anisotropy", anisotropy), named("KHR_materials_ior", ior),
                  named("KHR_materials_transmission", transmission),
                  named("KHR_materials_unlit", m->unlit ? (json){.type = JSON_OBJECT} : ABSENT));
}

static json occlusion_of(conversion *c) {
    const found_map *map = &c->maps[PHONG_OCCLUSION];
    return phong_texture(c->converter, map, INPUT_COLOR, NULL, INPUT_NONE,
                         named("strength", number(map->map.strength)));
}

json phong_add_material(phong_converter *converter, const phong_material *material) {
    draft *d = converter->draft;
    conversion c = {converter, d, material};
    for (phong_slot slot = 0; slot < PHONG_SLOT_COUNT; slot++)
        c.maps[slot] = phong_find_map(converter, &material->maps[slot]);
    turn_shininess_map_into_roughness(&c);
    settle_shared_pictures(&c);

    bool blends =
        material->opacity < 1 || material->has_vertex_alpha || c.maps[PHONG_OPACITY].exists;
    dio_rgb emission = unless_mapped(&c, PHONG_EMISSION, material->emission);
    json normals = phong_texture(converter, &c.maps[PHONG_NORMAL], INPUT_NORMALS,
                                 &c.maps[PHONG_BUMP], INPUT_BUMPS, ABSENT);
    json item = OBJECT(
        d, named("name", material->name ? draft_text(d, span_of_text(material->name)) : ABSENT),
        named("pbrMetallicRoughness", metal_rough_of(&c)), named("normalTexture", normals),
        named("occlusionTexture", occlusion_of(&c)),
        named("emissiveFactor", color_list(d, emission, 1)),
        named("emissiveTexture", color_texture(&c, PHONG_EMISSION)),
        named("alphaMode", string(blends ? "BLEND" : "OPAQUE")), named("doubleSided", flag(true)),
        named("extensions", extensions_of(&c)));
    return draft_add(d, GLTF_MATERIALS, item);
}
