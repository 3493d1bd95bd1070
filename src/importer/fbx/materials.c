/* Phong materials, and the physical ones that Maya, 3ds Max and Blender put beside or within them.
 * Assimp loses most physical values, wrap modes and the turning of maps. */
#include "assets/uri.h"
#include "base/letter_case.h"
#include "importer/fbx/model.h"

#include <stdio.h>

/* The names of a value and of its map, after the prefix of a kind of material. */
typedef struct property_names {
    const char *value, *map, *weight;
} property_names;

typedef struct physical_kind {
    const char *prefix;
    property_names slots[PHONG_SLOT_COUNT];
    const char *transmission, *ior, *clearcoat, *clearcoat_roughness;
    const char *glossiness_switch; /* if it is 1, roughness runs the other way */
} physical_kind;

/* A material is of the first kind whose roughness it states. */
static const physical_kind physical_kinds[] = {
    {"Maya|", /* Standard Surface, and Arnold's */
     {[PHONG_COLOR] = {"baseColor", "baseColor", "base"},
      [PHONG_OPACITY] = {"opacity", "opacity"},
      [PHONG_BUMP] = {NULL, "normalCamera"},
      [PHONG_ROUGHNESS] = {"specularRoughness", "specularRoughness"},
      [PHONG_METALLIC] = {"metalness", "metalness"},
      [PHONG_EMISSION] = {"emissionColor", "emissionColor", "emission"},
      [PHONG_SHEEN] = {"sheenColor", "sheenColor", "sheen"}},
     "transmission",
     "specularIOR",
     "coat",
     "coatRoughness"},
    {"Maya|", /* Stingray PBS */
     {[PHONG_COLOR] = {"base_color", "TEX_color_map"},
      [PHONG_OPACITY] = {"opacity"},
      [PHONG_NORMAL] = {NULL, "TEX_normal_map"},
      [PHONG_ROUGHNESS] = {"roughness", "TEX_roughness_map"},
      [PHONG_METALLIC] = {"metallic", "TEX_metallic_map"},
      [PHONG_EMISSION] = {"emissive", "TEX_emissive_map", "emissive_intensity"},
      [PHONG_OCCLUSION] = {NULL, "TEX_ao_map"}}},
    {"3dsMax|Parameters|", /* Physical Material */
     {[PHONG_COLOR] = {"base_color", "base_color_map", "base_weight"},
      [PHONG_OPACITY] = {NULL, "cutout_map"},
      [PHONG_BUMP] = {"bump_map_amt", "bump_map"},
      [PHONG_ROUGHNESS] = {"roughness", "roughness_map"},
      [PHONG_METALLIC] = {"metalness", "metalness_map"},
      [PHONG_EMISSION] = {"emit_color", "emit_color_map", "emission"}},
     "transparency",
     "trans_ior",
     "coating",
     "coat_roughness",
     "roughness_inv"},
#define MAX_PBR_MATERIAL(roughness)                                                                \
    {                                                                                              \
        "3dsMax|main|",                                                                            \
            {[PHONG_COLOR] = {"basecolor", "base_color_map"},                                      \
             [PHONG_OPACITY] = {NULL, "opacity_map"},                                              \
             [PHONG_NORMAL] = {"bump_map_amt", "norm_map"},                                        \
             [PHONG_SPECULAR] = {NULL, "specular_map"},                                            \
             [PHONG_ROUGHNESS] = {roughness, roughness "_map"},                                    \
             [PHONG_METALLIC] = {"metalness", "metalness_map"},                                    \
             [PHONG_EMISSION] = {"emit_color", "emit_color_map"},                                  \
             [PHONG_OCCLUSION] = {NULL, "ao_map"}},                                                \
            .glossiness_switch = "useGlossiness"                                                   \
    }
    MAX_PBR_MATERIAL("roughness"),
    MAX_PBR_MATERIAL("glossiness")};

static const struct {
    const char *property;
    phong_slot slot;
    bool is_blenders; /* which writes its physical maps under Phong's names */
} classic_maps[] = {{"DiffuseColor", PHONG_COLOR},
                    {"Maya|DiffuseTexture", PHONG_COLOR},
                    {"TransparentColor", PHONG_OPACITY},
                    {"TransparencyFactor", PHONG_OPACITY},
                    {"NormalMap", PHONG_NORMAL},
                    {"Maya|NormalTexture", PHONG_NORMAL},
                    {"Bump", PHONG_BUMP},
                    {"DisplacementColor", PHONG_BUMP},
                    {"SpecularColor", PHONG_SPECULAR},
                    {"SpecularFactor", PHONG_SPECULAR},
                    {"Maya|SpecularTexture", PHONG_SPECULAR},
                    {"ShininessExponent", PHONG_SHININESS},
                    {"EmissiveColor", PHONG_EMISSION},
                    {"EmissiveFactor", PHONG_EMISSION},
                    {"ShininessExponent", PHONG_ROUGHNESS, true},
                    {"ReflectionFactor", PHONG_METALLIC, true}};

typedef struct material_reader {
    fbx_document *doc;
    const fbx_object *object;
    phong_material values;
    const fbx_object *textures[PHONG_SLOT_COUNT];
} material_reader;

static const char *path_of(const fbx_object *object) {
    static const char *const keys[] = {"RelativeFilename", "FileName", "Filename"};
    const char *path = "";
    for (size_t i = 0; i < COUNT_OF(keys) && !path[0]; i++)
        path = fbx_text(fbx_child(object->record, keys[i]), 0);
    return path;
}

/* Text has it in base 64, in pieces that each end with their own padding. */
static byte_span decode_content(const fbx_record *content) {
    if (content->values.count == 1 && !content->values.items->text)
        return content->values.items->bytes;
    size_t room = 0, size = 0;
    for (size_t i = 0; i < content->values.count; i++) room += strlen(fbx_text(content, i));
    uint8_t *bytes = NEW(uint8_t, room);
    for (size_t i = 0; i < content->values.count; i++) {
        size_t length = strlen(fbx_text(content, i));
        memcpy(bytes + size, fbx_text(content, i), length);
        if (uri_decode_base64(bytes + size, &length, NULL)) size += length;
    }
    return (byte_span){bytes, size};
}

static byte_span content_of(fbx_object *video) {
    const fbx_record *content = fbx_child(video->record, "Content");
    if (content && !video->made)
        *(byte_span *)(video->made = NEW(byte_span, 1)) = decode_content(content);
    return content ? *(byte_span *)video->made : (byte_span){0};
}

/* A picture that is used several times is embedded once. */
static byte_span embedded_picture(fbx_document *doc, const fbx_object *texture, const char *path) {
    fbx_object *own = fbx_part(texture, "Video", NULL, NULL);
    if (own && content_of(own).size > 0) return content_of(own);
    for (size_t i = 0; i < doc->embedded.count; i++) {
        fbx_object *video = doc->embedded.items[i];
        if (same_text(path_of(video), path) && content_of(video).size > 0) return content_of(video);
    }
    return (byte_span){0};
}

static phong_map map_from(fbx_document *doc, const fbx_object *texture, material *owner) {
    const fbx_object *video = fbx_part(texture, "Video", NULL, NULL);
    const char *path = path_of(texture)[0] || !video ? path_of(texture) : path_of(video);
    double offset[3], turn[3], scale[3];
    fbx_vector(texture, "Translation", 0, offset);
    fbx_vector(texture, "Rotation", 0, turn);
    fbx_vector(texture, "Scaling", 1, scale);
    const fbx_record *old_offset = fbx_child(texture->record, "ModelUVTranslation");
    const fbx_record *old_scale = fbx_child(texture->record, "ModelUVScaling");
    for (size_t i = 0; i < 2; i++) {
        if (old_offset && !fbx_own_property(texture, "Translation"))
            offset[i] = fbx_value_at(old_offset, i)->number;
        if (old_scale && !fbx_own_property(texture, "Scaling"))
            scale[i] = fbx_value_at(old_scale, i)->number;
    }
    byte_span bytes = embedded_picture(doc, texture, path);
    if (!path[0] && !bytes.data) return (phong_map){0};
    return (phong_map){path,
                       bytes,
                       material_uv_set(doc->im, owner, fbx_string(texture, "UVSet")),
                       {(float)offset[0], (float)offset[1]},
                       {(float)scale[0], (float)scale[1]},
                       (float)radians(turn[2]),
                       fbx_number(texture, "WrapModeU", 0) != 0 ? DIO_WRAP_CLAMP : DIO_WRAP_REPEAT,
                       fbx_number(texture, "WrapModeV", 0) != 0 ? DIO_WRAP_CLAMP : DIO_WRAP_REPEAT};
}

/* A picture may lie within a stack of layers, or behind one of 3ds Max's nodes. */
static const fbx_object *texture_on(material_reader *r, const char *property) {
    const fbx_object *found = fbx_part(r->object, "Texture", NULL, property);
    if (!found) found = fbx_part(r->object, "LayeredTexture", NULL, property);
    if (!found || path_of(found)[0]) return found;
    if (fbx_is(found, "LayeredTexture", NULL) && found->parts.count > 1)
        import_leave_out(r->doc->im, "layers of a texture after the first");
    const fbx_object *inner = fbx_part(found, "Texture", NULL, NULL);
    return inner ? inner : found;
}

static dio_rgb classic_color(const fbx_object *object, const char *color, const char *factor,
                             double fallback) {
    double values[3];
    fbx_vector(object, color, fallback, values);
    return color_from(values, fbx_number(object, factor, 1));
}

/* The product of a factor and a colour, unless the outcome is stated too. Exporters that know only
 * the factor leave the colour black, and some write 1 and white for opaque. */
static float classic_opacity(const fbx_object *object) {
    if (fbx_own_property(object, "Opacity")) return (float)fbx_number(object, "Opacity", 1);
    double color[3], factor = fbx_number(object, "TransparencyFactor", 0);
    fbx_vector(object, "TransparentColor", 0, color);
    double mean = (color[0] + color[1] + color[2]) / 3,
           opacity = 1 - factor * (mean > 0 ? mean : 1);
    return opacity > 0 ? (float)opacity : 1;
}

static void read_classic(material_reader *r) {
    const fbx_object *object = r->object;
    phong_material *v = &r->values;
    bool is_blenders = r->doc->blender_version >= 2.8;
    v->diffuse = classic_color(object, "DiffuseColor", "DiffuseFactor", 0.8);
    v->emission = classic_color(object, "EmissiveColor", "EmissiveFactor", 0);
    v->opacity = classic_opacity(object);
    if (!same_in_any_case(fbx_text(fbx_child(object->record, "ShadingModel"), 0), "lambert")) {
        v->specular = classic_color(object, "SpecularColor", "SpecularFactor", 0.2);
        v->shininess =
            (float)fbx_number(object, "ShininessExponent", fbx_number(object, "Shininess", 20));
    }
    if (is_blenders) {
        v->specular = color_from((double[]){2, 2, 2}, fbx_number(object, "SpecularFactor", 0.25));
        v->roughness = fmaxf(1 - sqrtf(v->shininess) / 10, 0);
        v->metallic = (float)fbx_number(object, "ReflectionFactor", 0);
    }
    v->maps[PHONG_NORMAL].strength = v->maps[PHONG_BUMP].strength =
        (float)fbx_number(object, "BumpFactor", 1);
    for (size_t i = 0; i < COUNT_OF(classic_maps); i++) {
        const fbx_object **texture = &r->textures[classic_maps[i].slot];
        if (!*texture && (is_blenders || !classic_maps[i].is_blenders))
            *texture = texture_on(r, classic_maps[i].property);
    }
    if (texture_on(r, "VectorDisplacementColor") ||
        (!is_blenders && texture_on(r, "ReflectionColor")))
        import_leave_out(r->doc->im, "reflection and vector displacement maps");
}

/* Empty, and so no property's name, if `name` is null. */
static const char *full_name(const physical_kind *kind, const char *name) {
    size_t size = name ? strlen(kind->prefix) + strlen(name) + 1 : 1;
    char *full = NEW(char, size);
    if (name) snprintf(full, size, "%s%s", kind->prefix, name);
    return full;
}

static void take_number(const material_reader *r, const physical_kind *kind, const char *name,
                        float *out) {
    *out = (float)fbx_number(r->object, full_name(kind, name), *out);
}

static void take_color(const material_reader *r, const physical_kind *kind, phong_slot slot,
                       dio_rgb *out) {
    const char *color = full_name(kind, kind->slots[slot].value);
    if (fbx_property(r->object, color))
        *out = classic_color(r->object, color, full_name(kind, kind->slots[slot].weight), 0);
}

static void read_physical(material_reader *r, const physical_kind *kind) {
    phong_material *v = &r->values;
    const property_names *slots = kind->slots;
    v->specular = phong_defaults().specular;
    v->opacity = 1;
    take_color(r, kind, PHONG_COLOR, &v->diffuse);
    take_color(r, kind, PHONG_EMISSION, &v->emission);
    take_color(r, kind, PHONG_SHEEN, &v->sheen);
    take_number(r, kind, slots[PHONG_OPACITY].value, &v->opacity);
    take_number(r, kind, slots[PHONG_NORMAL].value, &v->maps[PHONG_NORMAL].strength);
    take_number(r, kind, slots[PHONG_BUMP].value, &v->maps[PHONG_BUMP].strength);
    take_number(r, kind, slots[PHONG_ROUGHNESS].value, &v->roughness);
    take_number(r, kind, slots[PHONG_METALLIC].value, &v->metallic);
    take_number(r, kind, kind->transmission, &v->transmission);
    take_number(r, kind, kind->ior, &v->ior);
    take_number(r, kind, kind->clearcoat, &v->clearcoat);
    take_number(r, kind, kind->clearcoat_roughness, &v->clearcoat_roughness);
    for (size_t i = 0; i < PHONG_SLOT_COUNT; i++) {
        const fbx_object *texture =
            slots[i].map ? texture_on(r, full_name(kind, slots[i].map)) : NULL;
        if (texture) r->textures[i] = texture;
    }
    if (fbx_number(r->object, full_name(kind, kind->glossiness_switch), 0) != 1) return;
    v->roughness = 1 - v->roughness;
    v->maps[PHONG_ROUGHNESS] = (phong_map){.base = 1, .gain = -1};
}

const material *fbx_material(fbx_document *doc, fbx_object *object) {
    if (object->made) return object->made;
    material *made = object->made = NEW(material, 1);
    material_reader r = {doc, object, phong_defaults()};
    r.values.name = object->name;
    read_classic(&r);
    for (const physical_kind *k = physical_kinds; k < physical_kinds + COUNT_OF(physical_kinds);
         k++) {
        if (!fbx_property(object, full_name(k, k->slots[PHONG_ROUGHNESS].value))) continue;
        read_physical(&r, k);
        break;
    }
    for (size_t i = 0; i < PHONG_SLOT_COUNT; i++) {
        if (!r.textures[i]) continue;
        phong_map *map = &r.values.maps[i], settings = *map;
        *map = map_from(doc, r.textures[i], made);
        map->strength = settings.strength;
        map->base = settings.base;
        map->gain = settings.gain;
    }
    if (r.values.maps[PHONG_OPACITY].path) r.values.opacity = 1;
    material_describe(doc->im, made, &r.values);
    return made;
}
