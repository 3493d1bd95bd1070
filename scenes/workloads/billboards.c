/* The two workloads of blended billboards. Both are unlit, and have no ground. */
#include "workloads/kit.h"

#include <math.h>

enum { TEXTURE_SIZE = 256 };

typedef dio_vec2 size_formula(uint32_t i);

/* Solid in the middle, and fading out over the outer quarter of its radius. */
static float soft_disc(float x, float y, float radius) {
    return saturate(4 * (1 - hypotf(x, y) / radius));
}

static bool place_billboards(workload_scene *world, const dio_billboard_desc *shared,
                             layout *position, double side, size_formula *size) {
    dio_point *positions = workload_alloc(world, world->count, sizeof *positions);
    dio_vec2 *sizes = workload_alloc(world, world->count, sizeof *sizes);
    if (!positions || !sizes) return false;
    for (uint32_t i = 0; i < world->count; i++) {
        positions[i] = position(i, side);
        sizes[i] = size(i);
    }
    return dio_billboard_create_many(world->scene, world->count, shared,
                                     &(dio_billboard_arrays){positions, sizes}, NULL);
}

static dio_rgba tree_texel(float u, float v, uint32_t seed) {
    (void)seed;
    float crown = soft_disc(u - 0.5f, v - 0.4f, 0.4f);
    float green = 0.75f - 0.6f * v + 0.3f * ((float)noise_at(14 * u, 14 * v, 2) - 0.5f);
    dio_rgba leaves = {0.4f * green, green, 0.3f * green, crown};
    if (v < 0.4f || fabsf(u - 0.5f) > 0.05f) return leaves;
    return procedural_mix((dio_rgba){0.4f, 0.27f, 0.15f, 1},
                          (dio_rgba){leaves.r, leaves.g, leaves.b, 1}, crown);
}

static double forest_side(const workload_scene *world) {
    return 8 * sqrt(world->count);
}

static dio_point tree_position(uint32_t i, double side) {
    return (dio_point){(random_property(i, 0) - 0.5) * side, 0,
                       (random_property(i, 1) - 0.5) * side};
}

static dio_vec2 tree_size(uint32_t i) {
    return (dio_vec2){3 + 7 * (float)random_property(i, 2), 3 + 7 * (float)random_property(i, 3)};
}

static bool build_forest(workload_scene *world) {
    dio_texture texture = procedural_texture(world->scene, TEXTURE_SIZE, false, tree_texel, 0);
    dio_sprite tree =
        dio_sprite_create(world->scene, &(dio_sprite_desc){texture, .pivot = {0, -0.5f}});
    return place_billboards(world, &(dio_billboard_desc){tree}, tree_position, forest_side(world),
                            tree_size);
}

static dio_camera forest_camera(const workload_scene *world, uint32_t frame) {
    double side = forest_side(world);
    return orbit_camera(side / 2, 20 + side / 20, frame);
}

static dio_rgba puff_texel(float u, float v, uint32_t seed) {
    (void)seed;
    float grey = 0.3f + 0.7f * (float)noise_at(4 * u, 4 * v, 4);
    return (dio_rgba){grey, grey, grey, soft_disc(u - 0.5f, v - 0.5f, 0.5f)};
}

static dio_vec2 puff_size(uint32_t i) {
    float size = 10 + 10 * (float)random_property(i, 4);
    return (dio_vec2){size, size};
}

static bool build_smoke(workload_scene *world) {
    dio_texture texture = procedural_texture(world->scene, TEXTURE_SIZE, false, puff_texel, 0);
    dio_sprite puff =
        dio_sprite_create(world->scene, &(dio_sprite_desc){texture, .facing = DIO_FACING_CAMERA});
    return place_billboards(world, &(dio_billboard_desc){puff, .tint = {1, 1, 1, 0.1f}},
                            cloud_position, cloud_side(world), puff_size);
}

const workload forest_workload = {
    .name = "forest",
    .looks = LISTED_BOTH,
    .summary = "upright, soft-edged trees, seen from just above",
    .counts = {1000, 100000, 1000000},
    .software_count = 1000,
    .build = build_forest,
    .camera = forest_camera,
};

const workload smoke_workload = {
    .name = "smoke",
    .summary = "large billboards of opacity 0.1, seen from inside",
    .counts = {100000},
    .software_count = 100,
    .build = build_smoke,
    .camera = cloud_camera,
};
