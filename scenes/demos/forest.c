/* Wooded hills round a lake in early autumn. The trees are blended billboards. */
#include "demos/forest.h"

#include "demos/demos.h"
#include "procedural/noise.h"
#include "procedural/sky.h"

#include <math.h>
#include <stdlib.h>

/* Each grows in stands, and spruce takes over higher up. */
static species species_at(dio_point at, uint32_t i) {
    double blur = 0.45 * (random_property(i, 0) - 0.5);
    if (noise_at(at.x / 130, at.z / 130 + 90, 2) + blur + at.y / 520 > 0.62) return SPRUCE;
    double autumn = noise_at(at.x / 80 + 40, at.z / 80, 2) + 0.5 * (random_property(i, 1) - 0.5);
    return autumn < 0.58 ? OAK : autumn < 0.76 ? BIRCH : MAPLE;
}

static void grow_tree(dio_scene *scene, dio_sprite sprite, dio_point at, uint32_t i) {
    species kind = species_at(at, i);
    float height = (kind == SPRUCE ? 21.0f : 15.0f) * (0.65f + 0.6f * (float)random_property(i, 2));
    dio_billboard_create(
        scene, &(dio_billboard_desc){
                   sprite, .position = at,
                   .size = {height * (0.9f + 0.2f * (float)random_property(i, 3)), height},
                   .tint = {0.65f + 0.35f * (float)random_property(i, 4),
                            0.8f + 0.2f * (float)random_property(i, 5), 0.9f, 1},
                   .frame = kind * TREES_PER_SPECIES + i % TREES_PER_SPECIES});
}

static void add_woods(dio_scene *scene, dio_object land, uint32_t wanted) {
    dio_point *spots = procedural_alloc(scene, wanted, sizeof *spots);
    if (!spots) return;
    dio_sprite sprite = forest_tree_sprite(scene);
    size_t count = dio_terrain_scatter(scene, land, &(dio_scatter_desc){.density = forest_woods},
                                       wanted, spots, NULL);
    for (uint32_t i = 0; i < count; i++) grow_tree(scene, sprite, spots[i], i);
    free(spots);
}

/* A normal map of waves that each fit the texture a whole number of times, so that it tiles. */
static dio_rgba ripples(float u, float v, uint32_t seed) {
    float slope_u = 0, slope_v = 0;
    for (uint32_t wave = seed; wave < seed + 24; wave++) {
        float across = floorf(17 * (float)random_property(wave, 0)) - 8;
        float along = floorf(20 * (float)random_property(wave, 1)) + 2;
        float phase = across * u + along * v + (float)random_property(wave, 2);
        float slope = 0.024f * cosf(2 * (float)DIO_PI * phase) / hypotf(across, along);
        slope_u += across * slope;
        slope_v += along * slope;
    }
    return (dio_rgba){0.5f + slope_u / 2, 0.5f + slope_v / 2, 1, 1};
}

static void add_lake(dio_scene *scene) {
    const float repeats = FOREST_SIDE / 130;
    dio_map waves = {procedural_texture(scene, 256, true, ripples, 0), .scale = {repeats, repeats}};
    dio_material water =
        dio_material_create(scene, &(dio_material_desc){.color = dio_srgb(0x14789c),
                                                        .roughness = 0.36f,
                                                        .normal_map = waves,
                                                        .normal_scale = 1.3f});
    dio_object_create(scene,
                      &(dio_object_desc){dio_mesh_plane(scene, FOREST_SIDE, FOREST_SIDE), water});
}

dio_object forest_create(dio_scene *scene, uint32_t tree_count) {
    sky_set_evening(scene);
    dio_scene_set_fog(scene, &(dio_fog){.density = 0.00032f, .falloff = 200});
    dio_object land = forest_land(scene);
    add_woods(scene, land, tree_count);
    add_lake(scene);
    return land;
}

static void build(dio_scene *scene) {
    forest_create(scene, 100000);
}

static void build_lighter(dio_scene *scene) {
    forest_create(scene, 50000);
}

const demo forest_demo = {
    .name = "forest",
    .summary = "a hundred thousand soft-edged trees on hills round a lake",
    .camera = {.eye = {40, 88, 560}, .target = {60, 30, 0}, .fov = 0.74f},
    .build = build,
    .build_lighter = build_lighter,
};
