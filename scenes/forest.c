/* Wooded hills round a lake in early autumn. Trees, mist and clouds are all blended billboards. */
#include "forest.h"

#include "demos.h"
#include "noise.h"

#include <math.h>
#include <stdlib.h>

enum { TREES = 100000, CLOUDS = 70, MISTS = 48 };

typedef struct wood {
    dio_point positions[TREES];
    dio_vec2 sizes[TREES];
    dio_rgba tints[TREES];
    uint32_t frames[TREES];
} wood;

/* Each grows in stands, and spruce takes over higher up. */
static species species_at(dio_point at, uint32_t i) {
    double blur = 0.45 * (random_property(i, 0) - 0.5);
    if (noise_at(at.x / 130, at.z / 130 + 90, 2) + blur + at.y / 520 > 0.62) return SPRUCE;
    double autumn = noise_at(at.x / 80 + 40, at.z / 80, 2) + 0.5 * (random_property(i, 1) - 0.5);
    return autumn < 0.58 ? OAK : autumn < 0.76 ? BIRCH : MAPLE;
}

static void grow_tree(dio_scene *scene, dio_object land, wood *trees, uint32_t i) {
    dio_point at = trees->positions[i];
    species kind = species_at(at, i);
    float height = (kind == SPRUCE ? 21.0f : 15.0f) * (0.65f + 0.6f * (float)random_property(i, 2));
    trees->sizes[i] = (dio_vec2){height * (0.9f + 0.2f * (float)random_property(i, 3)), height};
    trees->frames[i] = kind * TREES_PER_SPECIES + i % TREES_PER_SPECIES;

    dio_rgba sunlit = {0.65f + 0.35f * (float)random_property(i, 4),
                       0.8f + 0.2f * (float)random_property(i, 5), 0.9f, 1};
    at.y += height / 2;
    trees->tints[i] =
        craft_mix((dio_rgba){0.3f, 0.42f, 0.62f, 1}, sunlit, forest_sunlight(scene, land, at));
}

static void add_woods(dio_scene *scene, dio_object land) {
    wood *trees = craft_alloc(scene, 1, sizeof *trees);
    if (!trees) return;
    size_t count = dio_terrain_scatter(scene, land, &(dio_scatter_desc){.density = forest_woods},
                                       TREES, trees->positions, NULL);
    for (uint32_t i = 0; i < count; i++) grow_tree(scene, land, trees, i);
    dio_billboards_create(scene, count, &(dio_billboard_desc){forest_tree_sprite(scene)},
                          &(dio_billboard_arrays){trees->positions, trees->sizes, trees->tints,
                                                  .frames = trees->frames},
                          NULL);
    dio_object_set_material(scene, land,
                            forest_ground(scene, land, count, trees->positions, trees->sizes));
    free(trees);
}

static dio_point around_origin(uint32_t i, double distance, double height) {
    return (dio_point){distance * cos(2.4 * i), height, distance * sin(2.4 * i)};
}

static void add_clouds(dio_scene *scene) {
    dio_billboard_desc cloud = {forest_cloud_sprite(scene), .tint = {1, 1, 1, 0.9f}};
    for (uint32_t i = 0; i < CLOUDS; i++) {
        float width = 1300 + 1500 * (float)random_property(i, 0);
        cloud.position = around_origin(i, 2600 + 6000 * random_property(i, 1),
                                       1000 + 500 * random_property(i, 2));
        cloud.size = (dio_vec2){width, width / CLOUD_SHAPES};
        cloud.frame = i;
        dio_billboard_create(scene, &cloud);
    }
}

/* Many faint veils, so that each ridge is paler than the one before it. */
static void add_mist(dio_scene *scene) {
    dio_billboard_desc veil = {forest_mist_sprite(scene), .size = {1100, 560},
                               .tint = {1, 1, 1, 0.12f}};
    for (uint32_t i = 0; i < MISTS; i++) {
        veil.position = around_origin(i, 620 + 700.0 * i / MISTS, 70 + 220.0 * i / MISTS);
        dio_billboard_create(scene, &veil);
    }
}

static void build(dio_scene *scene) {
    dio_scene_set_daylight(scene, &(dio_daylight){.sun_direction = FOREST_SUN,
                                                  .sun = {4.6f, 3.8f, 2.7f},
                                                  .zenith = {0.08f, 0.27f, 0.72f},
                                                  .horizon = {0.78f, 0.8f, 0.86f},
                                                  .ground = {0.14f, 0.18f, 0.14f}});
    add_woods(scene, dio_object_create(scene, &(dio_object_desc){forest_land(scene)}));
    craft_water(scene, FOREST_SIDE, 110, 0.22f, 0x24505a);
    add_clouds(scene);
    add_mist(scene);
}

const demo forest_demo = {
    .name = "forest",
    .summary = "a hundred thousand soft-edged trees on hills round a lake",
    .camera = {.eye = {40, 88, 560}, .target = {60, 30, 0}, .fov = 0.74f},
    .build = build,
};
