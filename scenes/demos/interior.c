/* A sunlit hall, and behind a swinging door a cellar with torches. */
#include "demos/demos.h"
#include "procedural/noise.h"
#include "procedural/procedural.h"

#include <math.h>

typedef enum finish {
    PLASTER,
    BOARDS,
    STONE,
    OAK,
    RUG,
    CLOTH,
    BRASS,
    MIRROR,
    FLAME,
    FINISHES
} finish;

/* Between two opposite corners. */
typedef struct block {
    finish look;
    dio_vec3 from, to;
} block;

/* The hall is from -4 to 4 in x and z, and the cellar lies behind it. */
static const block BLOCKS[] = {
    {BOARDS, {-4.3f, -0.2f, -4}, {4.3f, 0, 4.3f}},
    {STONE, {-4.3f, -0.2f, -9.3f}, {4.3f, 0, -4}},
    {PLASTER, {-4.3f, 3.4f, -9.3f}, {4.3f, 3.6f, 4.3f}},
    {PLASTER, {4, 0, -4.2f}, {4.3f, 3.4f, 4.3f}},
    {PLASTER, {-4.3f, 0, 4}, {4, 3.4f, 4.3f}},
    /* The wall with the windows. */
    {PLASTER, {-4.3f, 0, -4.2f}, {-4, 0.8f, 4}},
    {PLASTER, {-4.3f, 2.9f, -4.2f}, {-4, 3.4f, 4}},
    {PLASTER, {-4.3f, 0.8f, -4.2f}, {-4, 2.9f, -3}},
    {PLASTER, {-4.3f, 0.8f, -1}, {-4, 2.9f, 0}},
    {PLASTER, {-4.3f, 0.8f, 2}, {-4, 2.9f, 4}},
    {OAK, {-4.2f, 0.8f, -2.03f}, {-4.1f, 2.9f, -1.97f}},
    {OAK, {-4.2f, 0.8f, 0.97f}, {-4.1f, 2.9f, 1.03f}},
    {OAK, {-4.19f, 2.1f, -3}, {-4.11f, 2.16f, 2}},
    /* The wall with the door, and the cellar's. */
    {PLASTER, {-4, 0, -4.2f}, {-0.7f, 3.4f, -4}},
    {PLASTER, {0.7f, 0, -4.2f}, {4, 3.4f, -4}},
    {PLASTER, {-0.7f, 2.4f, -4.2f}, {0.7f, 3.4f, -4}},
    {OAK, {-0.82f, 0, -4.24f}, {-0.68f, 2.38f, -3.96f}},
    {OAK, {0.68f, 0, -4.24f}, {0.82f, 2.38f, -3.96f}},
    {OAK, {-0.82f, 2.38f, -4.24f}, {0.82f, 2.52f, -3.96f}},
    {STONE, {-4.3f, 0, -9.3f}, {4.3f, 3.4f, -9}},
    {STONE, {-4.3f, 0, -9}, {-4, 3.4f, -4.2f}},
    {STONE, {4, 0, -9}, {4.3f, 3.4f, -4.2f}},
    {STONE, {-1.5f, 0, -7.3f}, {-1, 3.4f, -6.8f}},
    {OAK, {-2.6f, 0, -8.8f}, {-1.8f, 0.8f, -8}},
    /* Beams and furniture. */
    {OAK, {-4, 3.2f, -2.6f}, {4, 3.4f, -2.4f}},
    {OAK, {-4, 3.2f, -0.6f}, {4, 3.4f, -0.4f}},
    {OAK, {-4, 3.2f, 1.4f}, {4, 3.4f, 1.6f}},
    {RUG, {-2.6f, 0, -2.2f}, {0.4f, 0.02f, 0.2f}},
    {OAK, {-2.1f, 0.72f, -1.5f}, {-0.3f, 0.79f, -0.5f}},
    {OAK, {-1.95f, 0, -1.35f}, {-1.85f, 0.72f, -0.65f}},
    {OAK, {-0.55f, 0, -1.35f}, {-0.45f, 0.72f, -0.65f}},
    {CLOTH, {1.5f, 0.12f, -3.9f}, {3.7f, 0.46f, -3.05f}},
    {CLOTH, {1.5f, 0.46f, -3.95f}, {3.7f, 0.95f, -3.7f}},
    {OAK, {1.4f, 0, -3.95f}, {1.5f, 0.62f, -3.05f}},
    {OAK, {3.7f, 0, -3.95f}, {3.8f, 0.62f, -3.05f}},
    {BRASS, {-3.16f, 0.94f, -4}, {-1.64f, 2.56f, -3.96f}},
    {MIRROR, {-3.1f, 1, -4}, {-1.7f, 2.5f, -3.95f}},
};

static const dio_point TORCHES[] = {{-3.8, 2, -7.5}, {-0.7, 2, -8.8}, {3.8, 2, -6.5}};

static dio_rgba boards(float u, float v, uint32_t seed) {
    enum { COUNT = 40 };
    uint32_t board = (uint32_t)(u * COUNT);
    float grain = (float)(0.6 * random_property(board + seed, 0) +
                          0.4 * noise_at(u * 300, v * 8 + (float)board, 2));
    return procedural_mix((dio_rgba){0.56f, 0.4f, 0.27f, 1}, (dio_rgba){0.76f, 0.6f, 0.42f, 1},
                          grain);
}

static dio_rgba masonry(float u, float v, uint32_t seed) {
    float row = v * 10, column = u * 12 + floorf(row) / 2;
    float edge = fminf(0.5f - fabsf(row - floorf(row) - 0.5f),
                       2 * (0.5f - fabsf(column - floorf(column) - 0.5f)));
    float tone = (float)(0.5 * random_property((uint32_t)column + 16 * (uint32_t)row + seed, 0) +
                         0.5 * noise_at(u * 60, v * 30, 3));
    dio_rgba stone =
        procedural_mix((dio_rgba){0.52f, 0.5f, 0.47f, 1}, (dio_rgba){0.74f, 0.71f, 0.66f, 1}, tone);
    return procedural_mix((dio_rgba){0.36f, 0.34f, 0.32f, 1}, stone, 14 * edge);
}

static void make_finishes(dio_scene *scene, dio_material out[FINISHES]) {
    const dio_material_desc looks[FINISHES] = {
        [PLASTER] = {{0.8f, 0.78f, 0.73f, 1}, .roughness = 0.9f},
        [BOARDS] = {.roughness = 0.22f,
                    .color_map = {procedural_texture(scene, 512, false, boards, 1)}},
        [STONE] = {.roughness = 0.9f,
                   .color_map = {procedural_texture(scene, 512, false, masonry, 1)}},
        [OAK] = {{0.2f, 0.1f, 0.045f, 1}, .roughness = 0.55f},
        [RUG] = {{0.5f, 0.05f, 0.04f, 1}, .roughness = 1},
        [CLOTH] = {{0.05f, 0.2f, 0.26f, 1}, .roughness = 1},
        [BRASS] = {{0.95f, 0.72f, 0.35f, 1}, 1, 0.15f},
        [MIRROR] = {{0.92f, 0.93f, 0.94f, 1}, 1, 0.01f},
        [FLAME] = {{0, 0, 0, 1}, .roughness = 1, .emissive = {6, 2.4f, 0.5f}}};
    for (finish look = 0; look < FINISHES; look++)
        out[look] = dio_material_create(scene, &looks[look]);
}

static void add_block(dio_scene *scene, dio_mesh cube, dio_material material, block b,
                      dio_object parent) {
    dio_object_create(
        scene,
        &(dio_object_desc){
            cube, material, .parent = parent,
            .position = {(b.from.x + b.to.x) / 2, (b.from.y + b.to.y) / 2, (b.from.z + b.to.z) / 2},
            .scale = {b.to.x - b.from.x, b.to.y - b.from.y, b.to.z - b.from.z}});
}

/* The light hangs in its flame, which glows and so lets it out. */
static void add_torches(dio_scene *scene, const dio_material finishes[FINISHES]) {
    dio_mesh stick = dio_mesh_cylinder(scene, 0.03f, 0.5f),
             flame = dio_mesh_cone(scene, 0.07f, 0.26f);
    dio_object all = dio_object_create(scene, &(dio_object_desc){.name = "torches"});
    for (size_t i = 0; i < LENGTH_OF(TORCHES); i++) {
        dio_point at = TORCHES[i];
        dio_object_create(
            scene, &(dio_object_desc){stick, finishes[OAK], .position = {at.x, at.y - 0.38, at.z}});
        dio_object fire = dio_object_create(
            scene, &(dio_object_desc){flame, finishes[FLAME], .parent = all, .position = at});
        dio_light_create(scene, &(dio_light_desc){.parent = fire,
                                                  .color = {1, 0.5f, 0.18f},
                                                  .intensity = 1.2f,
                                                  .range = 12,
                                                  .radius = 0.05f});
    }
}

static void build(dio_scene *scene) {
    dio_scene_set_daylight(scene, &(dio_daylight){{1, -0.62f, -0.3f},
                                                  {5, 4.8f, 4.5f},
                                                  .ground = {0.2f, 0.24f, 0.12f},
                                                  .sun_radius = 0.00465f,
                                                  .turbidity = 2.5f});
    dio_material finishes[FINISHES];
    make_finishes(scene, finishes);
    dio_mesh cube = dio_mesh_box(scene, (dio_vec3){1, 1, 1});
    for (size_t i = 0; i < LENGTH_OF(BLOCKS); i++)
        add_block(scene, cube, finishes[BLOCKS[i].look], BLOCKS[i], (dio_object){0});
    dio_object hinge =
        dio_object_create(scene, &(dio_object_desc){.position = {0.68, 0, -4.16}, .name = "hinge"});
    add_block(scene, cube, finishes[OAK], (block){OAK, {-1.36f, 0, -0.03f}, {0, 2.38f, 0.03f}},
              hinge);
    dio_object_create(scene, &(dio_object_desc){dio_mesh_sphere(scene, 0.22f), finishes[BRASS],
                                                .position = {-0.9, 1.01, -1}});
    add_torches(scene, finishes);
}

/* The flames waver, and their lights with them. */
static void update(dio_scene *scene, double time) {
    dio_object torches = dio_object_find(scene, (dio_object){0}, "torches");
    dio_object_set_rotation(scene, dio_object_find(scene, (dio_object){0}, "hinge"),
                            procedural_yaw(-1.5f * smooth_step(0.5 + 0.8 * cos(0.6 * time))));
    dio_object_set_position(scene, torches,
                            (dio_point){0.03 * noise_at(6 * time, 0, 2) - 0.015, 0,
                                        0.03 * noise_at(6 * time, 9, 2) - 0.015});
}

const demo interior_demo = {
    .name = "interior",
    .summary = "a sunlit hall, a swinging door and a cellar with torches",
    .camera = {.eye = {1.6, 1.6, 2.6}, .target = {-0.9, 1.35, -3}, .fov = 1},
    .bloom = 0.03f,
    .exposure = 2,
    .build = build,
    .update = update,
};
