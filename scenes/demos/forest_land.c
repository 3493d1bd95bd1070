/* The forest's ground: hills round a lake, and what covers them. */
#include "demos/forest.h"

#include "procedural/canvas.h"
#include "procedural/noise.h"

#include <math.h>
#include <stdlib.h>

enum { HEIGHTS = 769, MASK_SIZE = 768 };

/* The way from the green's centre that leads away from the lake. */
static const double back_x = 0.458, back_z = 0.889;

dio_point green_point(double right, double back) {
    return (dio_point){GREEN_CENTRE.x + back * back_x + right * back_z, GREEN_CENTRE.y,
                       GREEN_CENTRE.z + back * back_z - right * back_x};
}

static double from_green(double x, double z) {
    return hypot(x - GREEN_CENTRE.x, z - GREEN_CENTRE.z);
}

static float wild_height(double x, double z) {
    double from_valley = hypot((x - 60 - 150 * sin(z / 170)) / 300, (z + 40) / 480);
    double basin = exp(-from_valley * from_valley * 1.5);
    double hills = noise_at(x / 520 + 20.3, z / 520 + 31, 4);
    double ridges = 1 - fabs(2 * noise_at(x / 560 + 7, z / 560 + 50, 6) - 1);
    double rim = smooth_step((hypot(x, z - 150) - 800) / 750);
    return (float)((8 + 190 * hills * hills) * (1 - 0.8 * basin) - 44 * basin +
                   rim * 380 * ridges * ridges);
}

static float height_at(double x, double z) {
    double back = (x - GREEN_CENTRE.x) * back_x + (z - GREEN_CENTRE.z) * back_z;
    double distance = from_green(x, z), out = distance - GREEN_RADIUS - 3;
    double shaped = GREEN_CENTRE.y + 12 * smooth_step(out / 52) * smooth_step((back + 20) / 50) -
                    6 * smooth_step(out / 26) * smooth_step((-back - 20) / 25);
    return (float)(shaped + (wild_height(x, z) - shaped) * smooth_step((distance - 85) / 70));
}

static double metres_at(double share) {
    return (share - 0.5) * FOREST_SIDE;
}

static dio_mesh create_terrain(dio_scene *scene) {
    float *heights = procedural_alloc(scene, HEIGHTS * HEIGHTS, sizeof *heights);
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
    double distance = from_green(at.x, at.z);
    float beyond_green = smooth_step((distance - 84) / 20),
          near_green = smooth_step(2 - distance / 170);
    float below_tree_line = saturate((float)(200 - at.y) / 50);
    float woods = saturate(12 * ((float)noise_at(at.x / 210 + 60, at.z / 210 + 11, 4) - 0.39f));
    return fmaxf(0.03f + woods, 0.7f * near_green) * beyond_green * below_tree_line *
           (1 - rockiness(ground));
}

/* The weights of lush grass, dry grass, rock, and the white of beaches and snow. */
static dio_rgba cover_of(const dio_ground *ground) {
    dio_point at = ground->position;
    float snow_line = 250 + 110 * (float)noise_at(at.x / 60, at.z / 60, 3) - 150 * ground->normal.y;
    float white =
        fmaxf(saturate(2 - (float)at.y / 0.7f), saturate(((float)at.y - snow_line - 40) / 16));
    float rock = rockiness(ground) * (1 - white), grass = 1 - rock - white;
    float dry = saturate(3 * (float)noise_at(at.x / 70, at.z / 70, 4) - 1.1f);
    return (dio_rgba){grass * (1 - dry), grass * dry, rock, white};
}

static dio_texture create_mask(dio_scene *scene, dio_object land) {
    canvas mask;
    if (!canvas_start(scene, MASK_SIZE, &mask)) return (dio_texture){0};
    for (uint32_t y = 0; y < MASK_SIZE; y++) {
        for (uint32_t x = 0; x < MASK_SIZE; x++) {
            dio_point at = {metres_at((x + 0.5) / MASK_SIZE), 0, metres_at((y + 0.5) / MASK_SIZE)};
            dio_ground ground = {0};
            dio_terrain_ground(scene, land, at, &ground);
            canvas_put(&mask, x, y, cover_of(&ground));
        }
    }
    return canvas_finish(scene, &mask, true);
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

static dio_material create_cover(dio_scene *scene, dio_object land) {
    dio_texture grain = procedural_texture(scene, 256, false, mottle, 0);
    dio_sampler clamped = {DIO_WRAP_CLAMP, DIO_WRAP_CLAMP};
    return dio_material_create(
        scene, &(dio_material_desc){.layer_mask = {create_mask(scene, land), clamped},
                                    .layers = {create_layer(scene, grain, 0x7caa40, 45),
                                               create_layer(scene, grain, 0xbcbc58, 60),
                                               create_layer(scene, grain, 0x8c8a90, 260),
                                               create_layer(scene, grain, 0xf4eee4, 30)}});
}

dio_object forest_land(dio_scene *scene) {
    dio_object land =
        dio_object_create(scene, &(dio_object_desc){create_terrain(scene), .name = "land"});
    dio_object_set_material(scene, land, create_cover(scene, land));
    return land;
}
