/* The forest's ground: hills round a lake, and what covers them. */
#include "forest.h"

#include "canvas.h"
#include "noise.h"

#include <math.h>
#include <stdlib.h>

enum { HEIGHTS = 769, MASK_SIZE = 768, SHADE_SIZE = 2048, SHADE_BLOCK = 4, SHADOW_STEPS = 9 };

static const dio_rgba shadow = {0.42f, 0.5f, 0.62f, 1};

static float height_at(double x, double z) {
    double from_valley = hypot((x - 60 - 150 * sin(z / 170)) / 300, (z + 40) / 480);
    double basin = exp(-from_valley * from_valley * 1.5);
    double hills = noise_at(x / 520 + 20.3, z / 520 + 31, 4);
    double ridges = 1 - fabs(2 * noise_at(x / 560 + 7, z / 560 + 50, 6) - 1);
    double rim = saturate((float)(hypot(x, z - 150) - 800) / 750);
    return (float)((8 + 190 * hills * hills) * (1 - 0.8 * basin) - 44 * basin +
                   rim * rim * (3 - 2 * rim) * 300 * ridges * ridges);
}

static double metres_at(double share) {
    return (share - 0.5) * FOREST_SIDE;
}

dio_mesh forest_land(dio_scene *scene) {
    float *heights = craft_alloc(scene, HEIGHTS * HEIGHTS, sizeof *heights);
    if (!heights) return (dio_mesh){0};
    for (int row = 0; row < HEIGHTS; row++)
        for (int column = 0; column < HEIGHTS; column++)
            heights[row * HEIGHTS + column] =
                height_at(metres_at(column / (HEIGHTS - 1.0)), metres_at(row / (HEIGHTS - 1.0)));
    dio_mesh land = dio_terrain_create(
        scene, &(dio_terrain_desc){HEIGHTS, HEIGHTS, heights, FOREST_SIDE, FOREST_SIDE});
    free(heights);
    return land;
}

static float rockiness(const dio_ground *ground) {
    return saturate(7 * (0.72f - ground->normal.y) + (float)ground->position.y / 300);
}

float forest_woods(const dio_ground *ground, void *user) {
    (void)user;
    dio_point at = ground->position;
    if (at.y < 1.5) return 0;
    float below_tree_line = saturate((float)(200 - at.y) / 50);
    float woods = saturate(12 * ((float)noise_at(at.x / 210 + 60, at.z / 210 + 11, 4) - 0.39f));
    return (0.03f + woods) * below_tree_line * (1 - rockiness(ground));
}

float forest_sunlight(dio_scene *scene, dio_object land, dio_point at) {
    float light = 1;
    dio_ground ground;
    for (int step = 1; step <= SHADOW_STEPS; step++) {
        double back = 6.0 * step * step;
        dio_point ray = {at.x - back * FOREST_SUN.x, at.y - back * FOREST_SUN.y,
                         at.z - back * FOREST_SUN.z};
        if (!dio_terrain_ground(scene, land, ray, &ground)) break;
        light = fminf(light, saturate(0.5f + (float)(6 * (ray.y - ground.position.y) / back)));
    }
    return light;
}

static dio_ground ground_under(dio_scene *scene, dio_object land, uint32_t x, uint32_t y,
                               uint32_t size) {
    dio_ground ground = {0};
    dio_terrain_ground(scene, land,
                       (dio_point){metres_at((x + 0.5) / size), 0, metres_at((y + 0.5) / size)},
                       &ground);
    return ground;
}

/* The weights of lush grass, dry grass, rock and dirt. */
static dio_rgba cover_of(const dio_ground *ground) {
    dio_point at = ground->position;
    float rock = rockiness(ground);
    float dirt = fmaxf(saturate(1.6f - (float)at.y / 1.6f), 0.3f * forest_woods(ground, NULL));
    float grass = (1 - rock) * (1 - saturate(dirt));
    float dry = saturate(3 * (float)noise_at(at.x / 70, at.z / 70, 4) - 1.1f);
    return (dio_rgba){grass * (1 - dry), grass * dry, rock, (1 - rock) * dirt};
}

static dio_texture create_mask(dio_scene *scene, dio_object land) {
    canvas mask;
    if (!canvas_start(scene, MASK_SIZE, &mask)) return (dio_texture){0};
    for (uint32_t y = 0; y < MASK_SIZE; y++) {
        for (uint32_t x = 0; x < MASK_SIZE; x++) {
            dio_ground ground = ground_under(scene, land, x, y, MASK_SIZE);
            canvas_put(&mask, x, y, cover_of(&ground));
        }
    }
    return canvas_finish(scene, &mask, true);
}

static void shade_hills(dio_scene *scene, dio_object land, canvas *shade) {
    for (uint32_t y = 0; y < SHADE_SIZE; y += SHADE_BLOCK) {
        for (uint32_t x = 0; x < SHADE_SIZE; x += SHADE_BLOCK) {
            float light =
                forest_sunlight(scene, land, ground_under(scene, land, x, y, SHADE_SIZE).position);
            dio_rgba color = craft_mix(shadow, (dio_rgba){1, 1, 1, 1}, 0.3f + 0.7f * light);
            for (uint32_t i = 0; i < SHADE_BLOCK * SHADE_BLOCK; i++)
                canvas_put(shade, x + i % SHADE_BLOCK, y + i / SHADE_BLOCK, color);
        }
    }
}

static void shade_tree(canvas *shade, dio_point at, dio_vec2 size) {
    float length = 0.7f * size.y / -FOREST_SUN.y / FOREST_SIDE;
    dio_vec2 foot = {(float)at.x / FOREST_SIDE + 0.5f, (float)at.z / FOREST_SIDE + 0.5f};
    dio_vec2 tip = {foot.x + length * FOREST_SUN.x, foot.y + length * FOREST_SUN.z};
    canvas_stroke(
        shade,
        (stroke){foot, tip, 0.3f * size.x / FOREST_SIDE, {shadow.r, shadow.g, shadow.b, 0.85f}});
}

/* Mirrored when it repeats, so it needs no seams of its own. */
static dio_rgba mottle(float u, float v, uint32_t seed) {
    float grey = 0.62f + 0.5f * (float)noise_at(14 * u + (float)seed, 14 * v, 5);
    return (dio_rgba){grey, grey, grey, 1};
}

static dio_material create_layer(dio_scene *scene, dio_texture grain, uint32_t rrggbb, float tile) {
    dio_map map = {grain,
                   {DIO_WRAP_MIRROR, DIO_WRAP_MIRROR},
                   .scale = {FOREST_SIDE / tile, FOREST_SIDE / tile}};
    return dio_material_create(
        scene, &(dio_material_desc){.color = dio_srgb(rrggbb), .roughness = 1, .color_map = map});
}

dio_material forest_ground(dio_scene *scene, dio_object land, size_t tree_count,
                           const dio_point *trees, const dio_vec2 *sizes) {
    canvas shade;
    if (!canvas_start(scene, SHADE_SIZE, &shade)) return (dio_material){0};
    shade_hills(scene, land, &shade);
    for (size_t i = 0; i < tree_count; i++) shade_tree(&shade, trees[i], sizes[i]);

    dio_texture grain = craft_texture(scene, 256, false, mottle, 0);
    dio_sampler clamped = {DIO_WRAP_CLAMP, DIO_WRAP_CLAMP};
    return dio_material_create(
        scene, &(dio_material_desc){.color_map = {canvas_finish(scene, &shade, false), clamped},
                                    .layer_mask = {create_mask(scene, land), clamped},
                                    .layers = {create_layer(scene, grain, 0x7ca23e, 45),
                                               create_layer(scene, grain, 0xb4b456, 60),
                                               create_layer(scene, grain, 0xa8a6a4, 260),
                                               create_layer(scene, grain, 0xa89c78, 30)}});
}
