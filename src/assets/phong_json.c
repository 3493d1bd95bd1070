#include "assets/phong_json.h"

#include "assets/gltf/view.h"

#include <math.h>

typedef struct float_field {
    const char *key;
    size_t offset, count;
} float_field;

#define FIELD(type, name)                                                                          \
    { #name, offsetof(type, name), FLOATS_IN(type, name) }

/* Each ends with an empty one. */
static const float_field material_fields[] = {FIELD(phong_material, diffuse),
                                              FIELD(phong_material, emission),
                                              FIELD(phong_material, specular),
                                              FIELD(phong_material, shininess),
                                              FIELD(phong_material, opacity),
                                              FIELD(phong_material, roughness),
                                              FIELD(phong_material, metallic),
                                              FIELD(phong_material, ior),
                                              FIELD(phong_material, transmission),
                                              FIELD(phong_material, clearcoat),
                                              FIELD(phong_material, clearcoat_roughness),
                                              FIELD(phong_material, sheen),
                                              {0}};
static const float_field map_fields[] = {FIELD(phong_map, offset),
                                         FIELD(phong_map, scale),
                                         FIELD(phong_map, rotation),
                                         FIELD(phong_map, strength),
                                         FIELD(phong_map, base),
                                         FIELD(phong_map, gain),
                                         {0}};

static json floats_to_json(draft *d, const float_field *fields, const void *values) {
    json members[COUNT_OF(material_fields)];
    size_t count = 0;
    for (const float_field *f = fields; f->key; f++) {
        float numbers[3];
        memcpy(numbers, (const char *)values + f->offset, f->count * sizeof(float));
        for (size_t i = 0; i < f->count; i++) numbers[i] = isfinite(numbers[i]) ? numbers[i] : 0;
        members[count++] = named(f->key, draft_floats(d, f->count, numbers));
    }
    return draft_group(d, JSON_OBJECT, count, members);
}

static void floats_from_json(element from, const float_field *fields, void *values) {
    element members = gltf_object(from, "values");
    for (const float_field *f = fields; f->key; f++)
        gltf_floats(members, f->key, f->count, (float *)((char *)values + f->offset));
}

static json view_of(draft *d, byte_span bytes) {
    if (!bytes.data) return ABSENT;
    for (size_t i = 0; i < d->tables[GLTF_BUFFER_VIEWS].parts.count; i++) {
        const gltf_view *view = d->tables[GLTF_BUFFER_VIEWS].parts.items[i];
        if (view && view->bytes.data == bytes.data) return number((double)i);
    }
    return draft_view(d, bytes);
}

static json map_to_json(draft *d, const phong_map *map, phong_slot slot) {
    return OBJECT(d, named("slot", number(slot)), named("path", string(map->path)),
                  named("bufferView", view_of(d, map->bytes)), named("set", number(map->uv_set)),
                  named("wrapU", number(map->wrap_u)), named("wrapV", number(map->wrap_v)),
                  named("channel", number(map->channel)),
                  named("values", floats_to_json(d, map_fields, map)));
}

json phong_to_json(draft *d, const phong_material *material) {
    json maps[PHONG_SLOT_COUNT];
    size_t count = 0;
    for (phong_slot slot = 0; slot < PHONG_SLOT_COUNT; slot++)
        if (material->maps[slot].path) maps[count++] = map_to_json(d, &material->maps[slot], slot);
    return OBJECT(d, named("name", material->name ? string(material->name) : ABSENT),
                  named("unlit", flag(material->unlit)),
                  named("values", floats_to_json(d, material_fields, material)),
                  named("maps", draft_group(d, JSON_ARRAY, count, maps)));
}

static uint32_t choice_of(element from, const char *key, uint32_t last) {
    uint64_t value = gltf_integer(from, key, 0);
    if (value <= last) return (uint32_t)value;
    gltf_fail(from, DIO_ERROR_FORMAT, "%s must be at most %u", key, last);
    return 0;
}

static phong_map map_from_json(element from) {
    const gltf_view *view = gltf_has(from, "bufferView") ? gltf_filled_view_of(from) : NULL;
    phong_map map = {.path = gltf_string(from, "path", ""),
                     .bytes = view ? view->bytes : (byte_span){0},
                     .uv_set = choice_of(from, "set", 1),
                     .wrap_u = choice_of(from, "wrapU", DIO_WRAP_MIRROR),
                     .wrap_v = choice_of(from, "wrapV", DIO_WRAP_MIRROR),
                     .channel = choice_of(from, "channel", CHANNEL_LUMINANCE)};
    floats_from_json(from, map_fields, &map);
    return map;
}

phong_material phong_from_json(element from) {
    phong_material material = phong_defaults();
    material.name = gltf_string(from, "name", NULL);
    material.unlit = gltf_flag(from, "unlit");
    floats_from_json(from, material_fields, &material);
    for (size_t i = 0; i < gltf_array(from, "maps")->count; i++) {
        element map = gltf_item(from, "maps", "map", i);
        material.maps[choice_of(map, "slot", PHONG_SLOT_COUNT - 1)] = map_from_json(map);
    }
    return material;
}
