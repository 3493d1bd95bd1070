#include "importer/collada/materials.h"

#include <ctype.h>
#include <stdlib.h>

typedef struct effect_reader {
    const collada *doc;
    const xml *instance, *effect; /* the first may set the second's parameters */
    material *made;
    phong_material values;
} effect_reader;

/* The element that holds a parameter's value. */
static xml *parameter(const effect_reader *r, const char *sid, const char *kind) {
    FOR_EACH_CHILD (set, r->instance, "setparam")
        if (same_text(xml_attribute(set, "ref"), sid) && xml_child(set, kind))
            return xml_child(set, kind);
    for (const xml *at = r->effect; at; at = xml_following(r->effect, at))
        if (xml_is(at, "newparam") && same_text(xml_attribute(at, "sid"), sid) &&
            xml_child(at, kind))
            return xml_child(at, kind);
    return NULL;
}

/* Of a property such as <diffuse>, stated there or in a parameter. */
static const number_list *numbers_of(const effect_reader *r, const xml *property) {
    static const char *const kinds[] = {"color", "float", "float3", "float4"};
    const char *sid = xml_attribute(xml_child(property, "param"), "ref");
    xml *found = NULL;
    for (size_t i = 0; i < COUNT_OF(kinds) && !found; i++)
        found = sid[0] ? parameter(r, sid, kinds[i]) : xml_child(property, kinds[i]);
    return collada_numbers(found);
}

static float number_of(const effect_reader *r, const xml *property, float fallback) {
    const number_list *values = numbers_of(r, property);
    return values->count > 0 ? (float)values->items[0] : fallback;
}

static dio_rgb color_of(const effect_reader *r, const xml *property, dio_rgb fallback) {
    const number_list *values = numbers_of(r, property);
    return values->count >= 3 ? color_from(values->items, 1) : fallback;
}

static const char *text_of(const xml *tag) {
    return tag ? tag->text : "";
}

/* By way of a sampler and, before version 1.5, a surface. Many exporters name the image itself. */
static xml *image_of(const effect_reader *r, const char *name, const xml *sampler) {
    const xml *surface = parameter(r, text_of(xml_child(sampler, "source")), "surface");
    if (surface) name = text_of(xml_child(surface, "init_from"));
    if (xml_child(sampler, "instance_image"))
        name = xml_attribute(xml_child(sampler, "instance_image"), "url");
    return collada_find(r->doc, name, "image");
}

static byte_span embedded_picture(xml *tag) {
    if (!tag) return (byte_span){0};
    if (tag->made) return *(byte_span *)tag->made;
    uint8_t *bytes = NEW(uint8_t, strlen(tag->text) / 2 + 1);
    size_t digits = 0;
    for (const char *at = tag->text; *at; at++) {
        int digit = tolower((uint8_t)*at);
        if (!isxdigit(digit)) continue;
        bytes[digits / 2] =
            (uint8_t)(bytes[digits / 2] << 4 | (isdigit(digit) ? digit - '0' : digit - 'a' + 10));
        digits++;
    }
    tag->made = NEW(byte_span, 1);
    return *(byte_span *)tag->made = (byte_span){bytes, digits / 2};
}

/* Maya states wrapping, tiling and turning in an <extra> of the texture. */
static dio_wrap wrap_of(const xml *stated, xml *maya_wraps, xml *maya_mirrors) {
    if (same_text(text_of(stated), "MIRROR") || collada_number(maya_mirrors, 0) != 0)
        return DIO_WRAP_MIRROR;
    bool clamps = same_text(text_of(stated), "CLAMP") || same_text(text_of(stated), "BORDER");
    return clamps || collada_number(maya_wraps, 1) == 0 ? DIO_WRAP_CLAMP : DIO_WRAP_REPEAT;
}

static float extra_of(const xml *texture, const char *name, double fallback) {
    return (float)collada_number(xml_below(texture, name), fallback);
}

static void read_map(effect_reader *r, phong_slot slot, const xml *property) {
    const xml *texture = xml_child(property, "texture");
    const char *name = xml_attribute(texture, "texture");
    if (!name[0] || r->values.maps[slot].path) return;
    if (xml_next(texture)) import_leave_out(r->doc->im, "layers of a texture after the first");
    const xml *sampler = parameter(r, name, "sampler2D"), *image = image_of(r, name, sampler);
    const xml *from = xml_child(image, "init_from"), *hex = xml_child(from, "hex");
    const char *path = text_of(xml_child(from, "ref") ? xml_child(from, "ref") : from);
    r->values.maps[slot] =
        (phong_map){path[0] ? path : name,
                    embedded_picture(hex ? xml_child(from, "hex") : xml_child(image, "data")),
                    material_uv_set(r->doc->im, r->made, xml_attribute(texture, "texcoord")),
                    {extra_of(texture, "offsetU", 0), extra_of(texture, "offsetV", 0)},
                    {extra_of(texture, "repeatU", 1), extra_of(texture, "repeatV", 1)},
                    (float)radians(extra_of(texture, "rotateUV", 0)),
                    wrap_of(xml_child(sampler, "wrap_s"), xml_below(texture, "wrapU"),
                            xml_below(texture, "mirrorU")),
                    wrap_of(xml_child(sampler, "wrap_t"), xml_below(texture, "wrapV"),
                            xml_below(texture, "mirrorV"))};
}

static bool is_same_picture(const phong_map *a, const phong_map *b) {
    return a->path && b->path && same_text(a->path, b->path);
}

/* The four modes take the colour's alpha or its luminance, as opacity or as its opposite. Exporters
 * disagree on which way the factor runs, and nobody saves an invisible material. */
static void read_transparency(effect_reader *r, const xml *shading) {
    const xml *property = xml_child(shading, "transparent");
    const char *mode = xml_attribute(property, "opaque");
    bool uses_luminance = strstr(mode, "RGB"), is_inverted = strstr(mode, "ZERO");
    float factor = number_of(r, xml_child(shading, "transparency"), 1);
    read_map(r, PHONG_OPACITY, property);
    phong_map *map = &r->values.maps[PHONG_OPACITY];
    if (map->path && factor <= 0) factor = 1;
    if (map->path && !is_inverted) {
        map->gain = factor;
        map->channel = uses_luminance ? CHANNEL_LUMINANCE : CHANNEL_USUAL;
    } else if (map->path && !is_same_picture(map, &r->values.maps[PHONG_COLOR])) {
        map->base = 1;
        map->gain = -factor;
        map->channel = uses_luminance ? CHANNEL_LUMINANCE : CHANNEL_ALPHA;
    }
    if (map->path) return;
    const number_list *color = numbers_of(r, property);
    const double *c = color->count >= 3 ? color->items : (const double[]){1, 1, 1};
    double level = uses_luminance     ? 0.212671 * c[0] + 0.715160 * c[1] + 0.072169 * c[2]
                   : color->count > 3 ? color->items[3]
                                      : 1;
    double opacity = is_inverted ? 1 - level * factor : level * factor;
    r->values.opacity = opacity > 1e-4 && opacity < 1 - 1e-4 ? (float)opacity : 1;
}

static const xml *shading_of(const xml *effect) {
    static const char *const models[] = {"phong", "blinn", "lambert", "constant"};
    const xml *technique = xml_child(xml_child(effect, "profile_COMMON"), "technique"),
              *found = NULL;
    for (size_t i = 0; i < COUNT_OF(models) && !found; i++) found = xml_child(technique, models[i]);
    return found;
}

/* Some exporters give the exponent as a glossiness, from 0 to 1. */
static void read_highlight(effect_reader *r, const xml *shading) {
    phong_material *v = &r->values;
    v->specular = color_of(r, xml_child(shading, "specular"), v->specular);
    v->shininess = number_of(r, xml_child(shading, "shininess"), 0);
    if (v->shininess > 0 && v->shininess <= 1) v->roughness = 1 - v->shininess;
    if (r->doc->blender_version >= 2.8) {
        v->metallic = number_of(r, xml_child(shading, "reflectivity"), 0);
        v->roughness = 0.5f; /* its default, since it writes none */
    }
    read_map(r, PHONG_SPECULAR, xml_child(shading, "specular"));
    read_map(r, PHONG_SPECULAR, xml_below(r->effect, "specularLevel"));
    read_map(r, PHONG_SHININESS, xml_child(shading, "shininess"));
}

static void read_effect(effect_reader *r) {
    phong_material *v = &r->values;
    const xml *shading = shading_of(r->effect), *emission = xml_child(shading, "emission");
    const xml *diffuse = xml_child(shading, "diffuse");
    if (!shading) import_leave_out(r->doc->im, "effects that are only shader code");
    v->unlit = xml_is(shading, "constant");
    if (v->unlit && !diffuse) diffuse = emission;
    v->diffuse = color_of(r, diffuse, phong_plain(false).diffuse);
    read_map(r, PHONG_COLOR, diffuse);
    read_transparency(r, shading);
    if (v->unlit) return;
    v->emission = color_of(r, emission, v->emission);
    read_map(r, PHONG_EMISSION, emission);
    read_highlight(r, shading);
    if (xml_child(xml_child(shading, "reflective"), "texture"))
        import_leave_out(r->doc->im, "reflection maps");
    read_map(r, PHONG_BUMP, xml_below(r->effect, "bump"));
    read_map(r, PHONG_OCCLUSION, xml_child(shading, "ambient"));
    phong_map *ambient = &v->maps[PHONG_OCCLUSION];
    if (is_same_picture(ambient, &v->maps[PHONG_COLOR])) ambient->path = NULL;
}

static const material *material_of(const collada *doc, xml *tag) {
    if (!tag) return NULL;
    if (tag->made) return tag->made;
    const xml *instance = xml_child(tag, "instance_effect");
    effect_reader r = {doc, instance, collada_find(doc, xml_attribute(instance, "url"), "effect"),
                       NEW(material, 1), phong_defaults()};
    r.values.name = collada_name(tag);
    read_effect(&r);
    material_describe(doc->im, r.made, &r.values);
    return tag->made = r.made;
}

static const xml *child_with(const xml *parent, const char *name, const char *key,
                             const char *value) {
    FOR_EACH_CHILD (child, parent, name)
        if (same_text(xml_attribute(child, key), value)) return child;
    return NULL;
}

/* The first set stands in for one that is not bound, or not there. */
static size_t uv_set_for(const part_origin *from, const xml *binding, const char *name) {
    const char *number_text =
        xml_attribute(child_with(binding, "bind_vertex_input", "semantic", name), "input_set");
    for (size_t set = 0; set < MAX_PART_UV_SETS && from->uv_sets[set]; set++)
        if (same_text(from->uv_sets[set], number_text)) return set;
    return 0;
}

/* Older exporters bind nothing, and use the material's id as its symbol. */
const paint *collada_paints(const collada *doc, const collada_mesh *mesh, const xml *instance) {
    const xml *bindings = xml_child(xml_child(instance, "bind_material"), "technique_common");
    paint *paints = NEW(paint, mesh->origins.count);
    for (size_t i = 0; i < mesh->origins.count; i++) {
        const part_origin *from = &mesh->origins.items[i];
        const char *symbol = xml_attribute(from->shapes, "material");
        const xml *binding = symbol[0] ? child_with(bindings, "instance_material", "symbol", symbol)
                                       : xml_child(bindings, "instance_material");
        const char *url = binding ? xml_attribute(binding, "target") : symbol;
        const material *m = paints[i].material =
            material_of(doc, collada_find(doc, url, "material"));
        if (binding && !m) import_leave_out(doc->im, "materials that the file lacks");
        for (size_t set = 0; set < MAX_UV_SETS; set++)
            paints[i].uv_sets[set] =
                m && m->uv_names[set] ? uv_set_for(from, binding, m->uv_names[set]) : set;
    }
    return paints;
}
