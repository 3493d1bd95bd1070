/* What stands on the island and floats around it, nearly all turned on the lathe. */
#include "island.h"

#include <math.h>

#define FACETED(scene, sides, ...)                                                                 \
    craft_lathe(scene, &(lathe_desc){(lathe_point[]){__VA_ARGS__},                                 \
                                     LENGTH_OF(((lathe_point[]){__VA_ARGS__})), sides})

static dio_material paint(dio_scene *scene, uint32_t rrggbb) {
    return craft_paint(scene, rrggbb, 0.7f);
}

static dio_material lamplight(dio_scene *scene) {
    return dio_material_create(
        scene,
        &(dio_material_desc){.color = {0, 0, 0, 1}, .roughness = 1, .emissive = {2, 1.05f, 0.12f}});
}

palette palette_between(dio_scene *scene, uint32_t dark, uint32_t light, float roughness) {
    palette made;
    for (int i = 0; i < SHADES; i++) {
        dio_rgba color = craft_mix(dio_srgb(dark), dio_srgb(light), (float)i / (SHADES - 1));
        made.shades[i] = dio_material_create(
            scene, &(dio_material_desc){.color = color, .roughness = roughness});
    }
    return made;
}

static dio_model assemble(dio_scene *scene, const dio_model_node *nodes, size_t count) {
    return dio_model_create(scene, &(dio_model_desc){.node_count = count, .nodes = nodes});
}

static dio_model create_cottage(dio_scene *scene) {
    dio_mesh cube = dio_mesh_box(scene, (dio_vec3){1, 1, 1});
    dio_material glow = lamplight(scene);
    dio_quat square = craft_yaw((float)DIO_PI / 4);
    const dio_model_node nodes[] = {
        {.mesh = FACETED(scene, 4, {0.7f, 0, 0.5f}, {0.7f, 0.3f}, {0.7f, 0.9f, 0.3f}),
         .material = paint(scene, 0xf4ead8),
         .rotation = square},
        {.mesh = FACETED(scene, 4, {0, 0.85f, 0.8f}, {0.9f, 0.85f, 0.3f}, {0, 1.55f}),
         .material = paint(scene, 0xc8452d),
         .rotation = square},
        {.mesh = cube,
         .material = glow,
         .position = {-0.22, 0.5, 0},
         .scale = {0.2f, 0.28f, 1.02f}},
        {.mesh = cube, .material = glow, .position = {0.22, 0.5, 0}, .scale = {0.2f, 0.28f, 1.02f}},
        {.mesh = cube, .material = glow, .position = {0, 0.5, 0}, .scale = {1.02f, 0.28f, 0.24f}},
    };
    return assemble(scene, nodes, LENGTH_OF(nodes));
}

static dio_rgba stripes(float along, float count, uint32_t seed) {
    static const dio_rgba colors[] = {{0.86f, 0.16f, 0.14f, 1},
                                      {0.08f, 0.45f, 0.7f, 1},
                                      {0.98f, 0.62f, 0.1f, 1},
                                      {0.5f, 0.2f, 0.6f, 1}};
    return (int)(along * count) % 2 ? colors[seed % LENGTH_OF(colors)]
                                    : (dio_rgba){0.98f, 0.95f, 0.88f, 1};
}

static dio_rgba hoops(float u, float v, uint32_t seed) {
    (void)u;
    return stripes(v, 6, seed);
}

static dio_rgba gores(float u, float v, uint32_t seed) {
    (void)v;
    return stripes(u, 16, seed);
}

static dio_material striped(dio_scene *scene, texel_formula *pattern, uint32_t seed) {
    dio_map map = {craft_texture(scene, 256, false, pattern, seed)};
    return dio_material_create(scene, &(dio_material_desc){.color_map = map, .roughness = 0.45f});
}

static dio_model create_lighthouse(dio_scene *scene) {
    const dio_model_node nodes[] = {
        {.mesh = FACETED(scene, 16, {1, 0, 0.3f}, {0.6f, 6}), .material = striped(scene, hoops, 0)},
        {.mesh = FACETED(scene, 16, {0.6f, 5.7f}, {0.95f, 6}, {0.95f, 6.2f}, {0, 6.2f}),
         .material = paint(scene, 0x30343c)},
        {.mesh = FACETED(scene, 8, {0.5f, 6.2f}, {0.5f, 7}), .material = lamplight(scene)},
        {.mesh = FACETED(scene, 8, {0, 7}, {0.8f, 7}, {0, 7.9f}),
         .material = paint(scene, 0xc8452d)},
        {.position = {0, 6.6, 0},
         .light = &(dio_light_desc){.color = {1, 0.6f, 0.25f}, .intensity = 90, .range = 25}},
    };
    return assemble(scene, nodes, LENGTH_OF(nodes));
}

static dio_model create_boat(dio_scene *scene) {
    const dio_model_node nodes[] = {
        {.mesh = FACETED(scene, 8, {0.7f, 0, 0.6f}, {1, 0.35f}, {0, 0.3f, 0.3f}),
         .material = paint(scene, 0x7a4a2a),
         .scale = {1.2f, 1, 0.42f}},
        {.mesh = FACETED(scene, 4, {0, 0.45f}, {0.95f, 0.5f}, {0, 2.8f}),
         .material = paint(scene, 0xfff6e6),
         .scale = {1, 1, 0.12f}},
    };
    return assemble(scene, nodes, LENGTH_OF(nodes));
}

island_props island_props_create(dio_scene *scene) {
    return (island_props){
        .pine = FACETED(scene, 7, {0.1f, 0.25f, 0.9f}, {0.5f, 0.25f, 0.25f}, {0.2f, 0.8f, 0.6f},
                        {0.38f, 0.75f, 0.1f}, {0.12f, 1.25f, 0.5f}, {0.25f, 1.2f}, {0, 1.85f}),
        .crown = FACETED(scene, 7, {0, 0.35f, 0.9f}, {0.38f, 0.45f, 0.7f}, {0.55f, 0.8f, 0.3f},
                         {0.42f, 1.2f}, {0, 1.4f}),
        .trunk = FACETED(scene, 5, {0.1f, 0}, {0.07f, 0.5f, 0.7f}),
        .needles = palette_between(scene, 0x1c5a44, 0x4f8a3c, 0.9f),
        .leaves = palette_between(scene, 0xd9532a, 0xf2b632, 0.9f),
        .bark = palette_between(scene, 0x4a3222, 0x6a4a30, 1),
        .cottage = create_cottage(scene),
        .lighthouse = create_lighthouse(scene),
        .boat = create_boat(scene),
    };
}

/* A ball of radius 1, drawn in below to a mouth. */
static dio_mesh create_envelope(dio_scene *scene) {
    enum { POINTS = 25 };
    lathe_point outline[POINTS] = {{0.2f, -1.35f, 0.5f}};
    for (int i = 1; i < POINTS; i++) {
        float angle = 0.95f + ((float)DIO_PI - 0.95f) * (float)(i - 1) / (POINTS - 2);
        outline[i] = (lathe_point){i < POINTS - 1 ? sinf(angle) : 0, -cosf(angle)};
    }
    return craft_lathe(scene, &(lathe_desc){outline, POINTS, 48, .smooth = true});
}

void island_add_balloon(dio_scene *scene, dio_point position, float size, uint32_t seed) {
    dio_material wicker = paint(scene, 0x8a5a30);
    dio_mesh rope = FACETED(scene, 4, {0.01f, -1.65f}, {0.01f, -1.3f});
    const dio_model_node nodes[] = {
        {.mesh = create_envelope(scene), .material = striped(scene, gores, seed)},
        {.mesh = FACETED(scene, 8, {0, -1.85f}, {0.13f, -1.85f, 0.5f}, {0.17f, -1.62f},
                         {0, -1.7f, 0.9f}),
         .material = wicker},
        {.mesh = FACETED(scene, 6, {0, -1.56f}, {0.06f, -1.47f}, {0, -1.25f}),
         .material = lamplight(scene)},
        {.mesh = rope, .material = wicker, .position = {0.15, 0, 0}},
        {.mesh = rope, .material = wicker, .position = {-0.15, 0, 0}},
        {.mesh = rope, .material = wicker, .position = {0, 0, 0.15}},
        {.mesh = rope, .material = wicker, .position = {0, 0, -0.15}},
    };
    dio_spawn(scene, assemble(scene, nodes, LENGTH_OF(nodes)),
              &(dio_spawn_desc){.position = position, .scale = {size, size, size}});
}
