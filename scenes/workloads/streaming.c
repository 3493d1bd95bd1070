/* A game that goes on while the next level loads. In the hall, a rock garden with 4K textures is
 * prepared in the background and appears. Then a second takes its place. */
#include "workloads/kit.h"

#include <math.h>

enum { ROCKS = 64, MATERIALS = 4, TEXTURE_SIZE = 4096, GARDENS = 2, FRAMES_BETWEEN = 30 };

typedef struct streaming {
    uint32_t triangles, texture_size;
    uint32_t started, frames_idle;
    dio_asset *asset;
    dio_model model;
    dio_object root;
} streaming;

static float strata(float u, float v, uint32_t seed) {
    return sinf(90 * v + 4 * sinf((float)(2 * DIO_PI) * (float)(3 + seed % 5) * u));
}

static dio_rgba stone_color(float u, float v, uint32_t seed) {
    dio_rgb tint = random_color(seed, 0);
    float shade = 0.6f + 0.2f * strata(u, v, seed);
    return (dio_rgba){shade * (0.7f + 0.3f * tint.r), shade * (0.7f + 0.2f * tint.g), 0.6f * shade,
                      1};
}

static dio_rgba stone_normal(float u, float v, uint32_t seed) {
    return (dio_rgba){0.5f, 0.5f + 0.15f * strata(u, v + 0.017f, seed), 0.98f, 1};
}

static dio_model build_garden(dio_scene *scene, void *user) {
    const streaming *s = user;
    dio_material stones[MATERIALS];
    for (uint32_t i = 0; i < MATERIALS; i++) {
        uint32_t seed = s->started * MATERIALS + i;
        stones[i] = dio_material_create(
            scene, &(dio_material_desc){.color_map = {procedural_texture(scene, s->texture_size,
                                                                         false, stone_color, seed)},
                                        .normal_map = {procedural_texture(
                                            scene, s->texture_size, true, stone_normal, seed)},
                                        .roughness = 0.8f});
    }
    dio_model_node rocks[ROCKS];
    uint32_t side = 3 + cells_a_side(s->triangles / ROCKS);
    for (uint32_t i = 0; i < ROCKS; i++)
        rocks[i] =
            (dio_model_node){.position = level_spot(i, 1),
                             .rotation = random_yaw(i),
                             .scale = {0.6f, 0.6f, 0.6f},
                             .mesh = procedural_blob(scene, side, side, s->started * ROCKS + i),
                             .material = stones[i % MATERIALS]};
    for (uint32_t i = 0; i < ROCKS; i++) rocks[i].position.y = 0.3;
    return dio_model_create(scene, &(dio_model_desc){"garden", ROCKS, rocks});
}

/* Small counts are for CPUs, and get small textures too. */
static bool build(workload_scene *world) {
    streaming *s = world->state = workload_alloc(world, 1, sizeof *s);
    if (!s) return false;
    *s = (streaming){world->count, world->count >= 1000000 ? TEXTURE_SIZE : TEXTURE_SIZE / 16};
    return dio_scene_set_daylight(world->scene, &level_daylight) &&
           !dio_is_null(dio_spawn(world->scene, world->model, NULL));
}

static void swap_gardens(dio_scene *scene, streaming *s) {
    if (!dio_is_null(s->root))
        dio_object_destroy(scene, s->root), dio_model_destroy(scene, s->model);
    s->model = dio_model_adopt(scene, s->asset);
    if (!dio_is_null(s->model)) s->root = dio_spawn(scene, s->model, NULL);
    dio_asset_destroy(s->asset);
    s->asset = NULL;
}

static bool stream(workload_scene *world, bool is_shown) {
    streaming *s = world->state;
    s->frames_idle = is_shown && !s->asset ? s->frames_idle + 1 : 0;
    if (s->asset && dio_asset_poll(s->asset).is_done) swap_gardens(world->scene, s);
    if (s->frames_idle < FRAMES_BETWEEN) return dio_scene_status(world->scene) == DIO_OK;
    if (s->started++ == GARDENS) return false;
    s->asset =
        dio_asset_start(&(dio_asset_desc){.path = "garden", .build = build_garden, .load.user = s});
    return true;
}

static void end(workload_scene *world) {
    if (world->state) dio_asset_destroy(((streaming *)world->state)->asset);
}

static dio_camera camera(const workload_scene *world, uint32_t frame) {
    return level_workload.camera(world, frame);
}

const workload streaming_workload = {
    .name = "streaming",
    .summary = "level, while rocks of N triangles with eight 4K textures load and appear, twice",
    .counts = {2000000},
    .software_count = 20000,
    .extra = true,
    .uses_level = true,
    .looks = LISTED_DEFAULT,
    .build = build,
    .camera = camera,
    .stream = stream,
    .end = end,
};
