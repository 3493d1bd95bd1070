#include "assets/phong_maps.h"

#include "assets/gltf/texture.h"

#include <math.h>

/* A picture is known by the address of its bytes, or else by its recipe. */
typedef struct known_image {
    const uint8_t *address;
    const image_recipe *recipe;
    json number;
} known_image;

static int compare_images(const void *a, const void *b) {
    const known_image *first = a, *second = b;
    if (first->address != second->address)
        return (uintptr_t)first->address < (uintptr_t)second->address ? -1 : 1;
    /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): at worst a picture is made twice */
    return first->address ? 0 : memcmp(first->recipe, second->recipe, sizeof *first->recipe);
}

static json recall(phong_converter *c, known_image key) {
    const known_image *known = search_tree_find(c->image_tree, &key, compare_images);
    return known ? known->number : ABSENT;
}

static json remember(phong_converter *c, known_image image) {
    known_image *kept = draft_copy(c->draft, &image, 1, sizeof image);
    if (kept && !search_tree_add(&c->image_tree, &c->draft->file->memory, kept, compare_images))
        gltf_fail_for_memory(c->draft->file);
    return image.number;
}

static json add_picture(phong_converter *c, const char *path, byte_span bytes) {
    draft *d = c->draft;
    if (!draft_find_picture(d, path, &bytes)) return ABSENT;
    json known = recall(c, (known_image){bytes.data});
    if (!is_absent(known)) return known;
    json item = OBJECT(d, named("name", draft_text(d, span_of_text(path))),
                       named("bufferView", draft_view(d, bytes)));
    return remember(c, (known_image){bytes.data, .number = draft_add(d, GLTF_IMAGES, item)});
}

static json add_recipe(phong_converter *c, const image_recipe *recipe) {
    json known = recall(c, (known_image){.recipe = recipe});
    if (!is_absent(known)) return known;
    const image_recipe *kept = draft_copy(c->draft, recipe, 1, sizeof *recipe);
    return kept ? remember(c, (known_image){NULL, kept, draft_derived_image(c->draft, kept)})
                : ABSENT;
}

/* A bound far past any real value keeps products of these finite. */
static float sane_or(float value, float fallback) {
    return fabsf(value) < 1e9f ? value : fallback;
}

static phong_map with_defaults(phong_map map) {
    if (map.scale.x == 0 && map.scale.y == 0) map.scale = (dio_vec2){1, 1};
    if (map.base == 0 && map.gain == 0) map.gain = 1;
    map.scale = (dio_vec2){sane_or(map.scale.x, 1), sane_or(map.scale.y, 1)};
    map.offset = (dio_vec2){sane_or(map.offset.x, 0), sane_or(map.offset.y, 0)};
    map.rotation = sane_or(map.rotation, 0);
    map.strength = map.strength == 0 ? 1 : sane_or(map.strength, 1);
    return map;
}

found_map phong_find_map(phong_converter *converter, const phong_map *map) {
    json image = map->path ? add_picture(converter, map->path, map->bytes) : ABSENT;
    if (is_absent(image)) return (found_map){0};
    found_map found = {with_defaults(*map), true, (uint32_t)image.number};
    for (int value = 0; value <= UINT8_MAX; value++) {
        float level = found.map.base * UINT8_MAX + found.map.gain * (float)value;
        found.levels[value] = (uint8_t)lroundf(gltf_clamp(level, UINT8_MAX));
    }
    return found;
}

/* From the mesh's coordinates to the picture's. In both of these v runs down. */
static uv_matrix picture_from_mesh(const phong_map *map) {
    float c = cosf(map->rotation), s = sinf(map->rotation), x = map->scale.x, y = map->scale.y;
    return (uv_matrix){
        {{c * x, s * y, map->offset.x - s * y}, {-s * x, c * y, 1 - map->offset.y - c * y}}};
}

static bool is_placed_alike(const phong_map *a, const phong_map *b) {
    return a->offset.x == b->offset.x && a->offset.y == b->offset.y && a->scale.x == b->scale.x &&
           a->scale.y == b->scale.y && a->rotation == b->rotation;
}

/* From the coordinates of one map's picture to those of another's. */
static uv_matrix matrix_between(const phong_map *to, const phong_map *from) {
    if (is_placed_alike(to, from)) return (uv_matrix){{{1, 0, 0}, {0, 1, 0}}};
    const uv_matrix a = picture_from_mesh(to), b = picture_from_mesh(from);
    float determinant = b.m[0][0] * b.m[1][1] - b.m[0][1] * b.m[1][0];
    uv_matrix out;
    for (int row = 0; row < 2; row++) {
        float u = (a.m[row][0] * b.m[1][1] - a.m[row][1] * b.m[1][0]) / determinant;
        float v = (a.m[row][1] * b.m[0][0] - a.m[row][0] * b.m[0][1]) / determinant;
        out.m[row][0] = u;
        out.m[row][1] = v;
        out.m[row][2] = a.m[row][2] - u * b.m[0][2] - v * b.m[1][2];
    }
    return out;
}

/* Whether each tile of `outer` holds a whole number of tiles of `inner`. */
static bool tiles_within(const phong_map *inner, const phong_map *outer) {
    uv_matrix between = matrix_between(inner, outer);
    for (int i = 0; i < 4; i++) {
        float tiles = between.m[i / 2][i % 2];
        if (!(fabsf(tiles - roundf(tiles)) < 1e-4f)) return false;
    }
    return is_placed_alike(inner, outer) ||
           (outer->wrap_u == inner->wrap_u && outer->wrap_v == inner->wrap_v);
}

/* How a picture made of both maps is placed. Where no tile of either repeats with the other, it
 * covers the mesh's coordinates from 0 to 1. */
static phong_map common_placement(const phong_map *a, const phong_map *b) {
    if (tiles_within(b, a)) return *a;
    return tiles_within(a, b) ? *b : (phong_map){.uv_set = a->uv_set, .scale = {1, 1}};
}

static recipe_input input_of(const found_map *found, input_role role, const phong_map *placement) {
    const phong_map *map = &found->map;
    recipe_input input = {role,
                          found->image,
                          map->channel,
                          .strength = role >= INPUT_NORMALS ? map->strength : 1,
                          .input_from_result = matrix_between(map, placement),
                          .wraps = {map->wrap_u, map->wrap_v}};
    memcpy(input.levels, found->levels, sizeof input.levels);
    return input;
}

/* Whether glTF can use the picture as it is. */
static bool is_ready(const found_map *found, input_role role) {
    return role == INPUT_NORMALS ||
           (role == INPUT_COLOR && found->map.base == 0 && found->map.gain == 1);
}

static json wrap_number(dio_wrap wrap) {
    if (wrap == DIO_WRAP_MIRROR) return number(GLTF_MIRRORED_REPEAT);
    return wrap == DIO_WRAP_CLAMP ? number(GLTF_CLAMP_TO_EDGE) : ABSENT;
}

static json texture_info(draft *d, json image, const phong_map *map, json member) {
    json sampler = draft_add(d, GLTF_SAMPLERS,
                             OBJECT(d, named("wrapS", wrap_number(map->wrap_u)),
                                    named("wrapT", wrap_number(map->wrap_v))));
    json texture =
        draft_add(d, GLTF_TEXTURES, OBJECT(d, named("source", image), named("sampler", sampler)));
    uv_matrix matrix = picture_from_mesh(map);
    json transform =
        OBJECT(d, named("scale", draft_floats(d, 2, (float[]){map->scale.x, map->scale.y})),
               named("offset", draft_floats(d, 2, (float[]){matrix.m[0][2], matrix.m[1][2]})),
               named("rotation", number(map->rotation)));
    return OBJECT(d, named("index", texture), named("texCoord", number(map->uv_set)),
                  named("extensions", OBJECT(d, named("KHR_texture_transform", transform))),
                  member.key ? member : named("", ABSENT));
}

/* A lone map's strength goes into the material, so that all strengths share one picture. */
static json lone_texture(phong_converter *c, const found_map *found, input_role role, json member) {
    image_recipe recipe = {{input_of(found, role, &found->map)}};
    recipe.inputs[0].strength = 1;
    if (role >= INPUT_NORMALS) member = named("scale", number(found->map.strength));
    json image = is_ready(found, role) ? number(found->image) : add_recipe(c, &recipe);
    return texture_info(c->draft, image, &found->map, member);
}

json phong_texture(phong_converter *converter, const found_map *first, input_role first_role,
                   const found_map *second, input_role second_role, json member) {
    bool has_second = second && second->exists;
    if (!first->exists)
        return has_second ? lone_texture(converter, second, second_role, member) : ABSENT;
    if (!has_second) return lone_texture(converter, first, first_role, member);
    if (first->map.uv_set != second->map.uv_set)
        gltf_notice(gltf_root(converter->draft->file),
                    "maps that share a texture take the coordinates of the first: %s and %s",
                    first->map.path, second->map.path);
    phong_map placement = common_placement(&first->map, &second->map);
    image_recipe recipe = {
        {input_of(first, first_role, &placement), input_of(second, second_role, &placement)}};
    return texture_info(converter->draft, add_recipe(converter, &recipe), &placement, member);
}
