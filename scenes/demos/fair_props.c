/* Nearly all are turned on the lathe. */
#include "demos/fair_props.h"

#include "procedural/robot.h"

#include <math.h>

#define TURNED(scene, sides, smooth, ...)                                                          \
    procedural_lathe(scene,                                                                        \
                     &(lathe_desc){(lathe_point[]){__VA_ARGS__},                                   \
                                   LENGTH_OF(((lathe_point[]){__VA_ARGS__})), sides, smooth})

static dio_material paint(dio_scene *scene, uint32_t rrggbb) {
    return procedural_paint(scene, rrggbb, 0.7f);
}

static dio_model assemble(dio_scene *scene, const dio_model_node *nodes, size_t count) {
    return dio_model_create(scene, &(dio_model_desc){.node_count = count, .nodes = nodes});
}

static dio_rgba gores(float u, float v, uint32_t seed) {
    static const dio_rgba colors[] = {{0.86f, 0.18f, 0.15f, 1},
                                      {0.1f, 0.5f, 0.66f, 1},
                                      {0.98f, 0.62f, 0.1f, 1},
                                      {0.5f, 0.26f, 0.6f, 1}};
    (void)v;
    return (int)(u * 16) % 2 ? colors[seed % LENGTH_OF(colors)]
                             : (dio_rgba){0.96f, 0.93f, 0.86f, 1};
}

static dio_material striped(dio_scene *scene, uint32_t seed) {
    dio_map map = {procedural_texture(scene, 256, false, gores, seed)};
    return dio_material_create(scene, &(dio_material_desc){.color_map = map, .roughness = 0.55f});
}

dio_object_desc fair_toy_balloon(dio_scene *scene) {
    return (dio_object_desc){TURNED(scene, 14, true, {0.005f, 0}, {0.005f, 1.04f}, {0.02f, 1.06f},
                                    {0.1f, 1.13f}, {0.17f, 1.23f}, {0.2f, 1.33f}, {0.185f, 1.42f},
                                    {0.135f, 1.49f}, {0.07f, 1.525f}, {0, 1.535f}),
                             procedural_paint(scene, 0xffffff, 0.25f)};
}

dio_object_desc fair_parasol(dio_scene *scene) {
    return (dio_object_desc){TURNED(scene, 10, false, {0.012f, -0.1f, 0.9f}, {0.012f, 1.1f, 0.9f},
                                    {0.02f, 1.12f}, {0.55f, 0.94f}, {0.33f, 1.1f, 0.15f},
                                    {0.03f, 1.19f}, {0, 1.27f, 0.9f}),
                             paint(scene, 0xffffff)};
}

/* The lower part of the outline is the stick, which stays dark. */
static dio_rgba lantern_glow(float u, float v, uint32_t seed) {
    (void)u, (void)seed;
    float glow = v < 0.66f ? sinf((float)DIO_PI * v / 0.66f) : 0;
    return (dio_rgba){glow, glow, glow, 1};
}

dio_object_desc fair_lantern(dio_scene *scene) {
    dio_map glow = {procedural_texture(scene, 32, false, lantern_glow, 0)};
    return (dio_object_desc){
        TURNED(scene, 12, true, {0.012f, -0.15f, 0.9f}, {0.012f, 0.8f, 0.9f}, {0.07f, 0.81f, 0.6f},
               {0.135f, 0.89f}, {0.135f, 0.99f}, {0.07f, 1.07f}, {0, 1.08f, 0.9f}),
        dio_material_create(scene, &(dio_material_desc){.color = {0.6f, 0.3f, 0.1f, 1},
                                                        .roughness = 1,
                                                        .emissive = {5, 2, 0.35f},
                                                        .emissive_map = glow})};
}

dio_model fair_tent(dio_scene *scene, uint32_t seed) {
    const dio_model_node nodes[] = {
        {.mesh = TURNED(scene, 16, false, {3.1f, -1, 0.3f}, {2.9f, 2.3f, 0.2f}, {3.3f, 2.2f},
                        {3.3f, 2.6f}, {1.7f, 3.4f}, {0.6f, 4.4f}, {0, 5.4f}),
         .material = striped(scene, seed)},
        {.mesh = TURNED(scene, 6, true, {0.04f, 5}, {0.04f, 5.7f}, {0.16f, 5.85f}, {0, 6.1f}),
         .material = paint(scene, 0xf2b134)},
    };
    return assemble(scene, nodes, LENGTH_OF(nodes));
}

dio_model fair_boat(dio_scene *scene) {
    const dio_model_node nodes[] = {
        {.mesh = TURNED(scene, 12, false, {2.2f, 0, 0.6f}, {3, 0.9f}, {0, 0.8f, 0.3f}),
         .material = paint(scene, 0x8a4428),
         .scale = {1.2f, 1, 0.42f}},
        {.mesh = TURNED(scene, 4, false, {0, 1.3f}, {2.8f, 1.5f}, {1.7f, 5}, {0, 8.8f}),
         .material = paint(scene, 0xfff6e6),
         .scale = {1, 1, 0.2f}},
    };
    return assemble(scene, nodes, LENGTH_OF(nodes));
}

/* A ball of radius 1, drawn in below to a mouth. */
static dio_mesh create_envelope(dio_scene *scene) {
    enum { POINTS = 25 };
    lathe_point outline[POINTS] = {{0.2f, 0.5f, 0.5f}};
    for (int i = 1; i < POINTS; i++) {
        float angle = 0.95f + ((float)DIO_PI - 0.95f) * (float)(i - 1) / (POINTS - 2);
        outline[i] = (lathe_point){i < POINTS - 1 ? sinf(angle) : 0, 1.85f - cosf(angle)};
    }
    return procedural_lathe(scene, &(lathe_desc){outline, POINTS, 48, .smooth = true});
}

dio_model fair_air_balloon(dio_scene *scene, uint32_t seed) {
    dio_material wicker = paint(scene, 0x8a5a30);
    dio_material flame =
        dio_material_create(scene, &(dio_material_desc){.roughness = 1, .emissive = {9, 4, 0.5f}});
    dio_mesh rope = TURNED(scene, 4, false, {0.007f, 0.2f}, {0.007f, 0.55f});
    const dio_model_node nodes[] = {
        {.mesh = create_envelope(scene), .material = striped(scene, seed)},
        {.mesh = TURNED(scene, 8, false, {0, 0}, {0.13f, 0, 0.5f}, {0.16f, 0.2f}, {0, 0.15f, 0.9f}),
         .material = wicker},
        {.mesh = TURNED(scene, 6, true, {0, 0.3f}, {0.05f, 0.38f}, {0, 0.6f}), .material = flame},
        {.mesh = rope, .material = wicker, .position = {0.15, 0, 0}},
        {.mesh = rope, .material = wicker, .position = {-0.15, 0, 0}},
        {.mesh = rope, .material = wicker, .position = {0, 0, 0.15}},
        {.mesh = rope, .material = wicker, .position = {0, 0, -0.15}},
    };
    return assemble(scene, nodes, LENGTH_OF(nodes));
}

enum { POSTS = 14, FLAGS = 40 };

static const float maypole_height = 14, post_height = 4.5f;

/* A string sags from the top of the pole to the top of its post, which is along +X. */
static float string_height(float share) {
    return maypole_height + (post_height - maypole_height) * share - 7 * share * (1 - share);
}

static void add_flags(dio_scene *scene, dio_object_desc flag, double length) {
    float width = (float)length / FLAGS;
    for (uint32_t i = 0; i < FLAGS; i++) {
        float left = string_height((float)i / FLAGS), right = string_height((float)(i + 1) / FLAGS);
        flag.position = (dio_point){(i + 0.5) * width, (left + right) / 2, 0};
        flag.rotation = dio_rotation((dio_vec3){0, 0, 1}, atan2f(right - left, width));
        flag.scale = (dio_vec3){hypotf(width, right - left), 0.6f, 0.05f};
        dio_override(scene, dio_object_create(scene, &flag),
                     &(dio_override_desc){DIO_FIELD_MULTIPLY, .multiply = robot_paint(i)});
    }
}

void fair_add_maypole(dio_scene *scene, dio_point centre, double radius) {
    dio_mesh pole =
        TURNED(scene, 8, true, {1, 0}, {0.6f, 0.98f}, {1.8f, 1}, {1.8f, 1.02f}, {0, 1.05f});
    dio_mesh flag = TURNED(scene, 4, false, {0, -1}, {0.5f, 0}, {0, 0});
    dio_material white = paint(scene, 0xffffff);
    dio_object_create(scene, &(dio_object_desc){pole, white, .position = centre,
                                                .scale = {0.22f, maypole_height, 0.22f}});
    for (int i = 0; i < POSTS; i++) {
        dio_quat turn = procedural_yaw(2 * (float)DIO_PI * (float)i / POSTS);
        dio_object spoke =
            dio_object_create(scene, &(dio_object_desc){.position = centre, .rotation = turn});
        dio_object_create(
            scene, &(dio_object_desc){
                       pole, white, spoke, {radius, 0, 0}, .scale = {0.08f, post_height, 0.08f}});
        add_flags(scene, (dio_object_desc){flag, white, spoke}, radius);
    }
}
