#include "assets/gltf/material_fields.h"

#include "assets/gltf/texture.h"

#include <diorama/packet.h>

#include <float.h>

dio_rgba gltf_base_color(element from, const char *key) {
    float c[4] = {1, 1, 1, 1};
    gltf_floats(from, key, 4, c);
    for (int i = 0; i < 4; i++) c[i] = gltf_clamp(c[i], 1);
    if (c[0] + c[1] + c[2] + c[3] == 0) c[0] = FLT_MIN;
    return (dio_rgba){c[0], c[1], c[2], c[3]};
}

static bool is_taken(const gltf_uv_sets *sets, uint32_t set, size_t n) {
    return sets->in_use[set] && sets->texcoords[set] != n;
}

/* The set that holds TEXCOORD_n, taking a free one if need be: its own for choice. */
static bool claim_uv_set(gltf_uv_sets *sets, size_t n, uint32_t *out) {
    uint32_t own = n == 0 ? 0 : 1, other = 1 - own;
    bool held_by_other = sets->in_use[other] && sets->texcoords[other] == n;
    uint32_t set = held_by_other || is_taken(sets, own, n) ? other : own;
    if (is_taken(sets, set, n)) return false;
    sets->in_use[set] = true;
    sets->texcoords[set] = n;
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

void gltf_read_map(element from, const char *key, map_content content, gltf_material *material,
                   dio_map *map) {
    element info = gltf_object(from, key);
    if (!info.value || !gltf_require(info, "index")) return;
    element transform = gltf_extension(info, "KHR_texture_transform");
    size_t texcoord = gltf_integer(transform, "texCoord", gltf_integer(info, "texCoord", 0));
    if (!claim_uv_set(&material->uv_sets, texcoord, &map->uv_set)) {
        gltf_notice(info, "maps that need a third set of texture coordinates are left out");
        return;
    }
    element texture = gltf_reference(info, "index", GLTF_TEXTURES);
    bool covers = map == &material->desc.color_map && material->desc.alpha_mode != DIO_ALPHA_OPAQUE;
    const dio_texture *id =
        gltf_texture_image(texture, content == MAP_OF_DATA,
                           covers ? DIO_TEXTURE_USE_COVERAGE : DIO_TEXTURE_USE_CHANNELS);
    if (!id) return;
    if (map == &material->desc.color_map)
        material->map_alpha_mode = gltf_texture_alpha_mode(texture);
    read_uv_transform(transform, map);
    map->sampler = gltf_texture_sampler(texture);
    material->maps[material->map_count].map = map;
    material->maps[material->map_count++].texture = id;
}

void gltf_read_normal_map(element from, const char *key, gltf_material *material, dio_map *map,
                          float *scale) {
    *scale = gltf_float(gltf_object(from, key), "scale", 1);
    if (*scale == 0 && material->animated) *scale = FLT_MIN;
    if (*scale != 0) gltf_read_map(from, key, MAP_OF_DATA, material, map);
}
