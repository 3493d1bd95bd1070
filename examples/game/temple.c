/* The building: a porch, and a torch-lit hall with the braziers. */
#include "game.h"

#include "masonry.glsl.h"

/* clang-format off */
static const struct block { dio_point middle; dio_vec3 size; bool is_mirrored; } blocks[] = {
    {{0, FLOOR_LEVEL - 0.5, -17.5}, {13, 1, 19}},
    {{3.6, 2.5, -12}, {4, 5, 0.8f}, true},     {{0, 4.4, -12}, {3.2f, 1.2f, 0.8f}},  /* front */
    {{5.2, 2.5, -19}, {0.8f, 5, 13.2f}, true}, {{3.6, 2.5, -26}, {4, 5, 0.8f}, true}, /* walls */
    {{0, 5.3, -17.6}, {12.4f, 0.6f, 18.6f}},   {{0, 6.1, -18}, {9.6f, 1, 16.4f}},    /* roof */
    {{0, 7.1, -18.4}, {6.4f, 1, 14}},          {{0, 8.1, -18.8}, {3.2f, 1, 12}},
    {{0, 4.4, -26}, {3.2f, 1.2f, 0.8f}}};
static const lathe_point shaft[] = {{0.56f, 0}, {0.56f, 0.25f}, {0.4f, 0.4f}, {0.33f, 4.5f},
                                    {0.55f, 4.75f}, {0.55f, 5}};
static const lathe_point bowl[] = {{0, -1}, {0.34f, -1}, {0.1f, -0.85f}, {0.08f, -0.4f},
                                   {0.42f, -0.2f}, {0.52f, 0}, {0.45f, 0}, {0, -0.12f, 0.9f}};
/* clang-format on */

static dio_object add_solid(game *g, dio_object_desc desc) {
    dio_object object = dio_object_create(g->scene, &desc);
    g->solids[g->solid_count++] = dio_object_bounds(g->scene, object);
    return object;
}

/* `sconce` is a small brazier, and stands out from the wall along `normal`. */
static void add_torch(game *g, dio_object_desc sconce, dio_point wall, dio_vec3 normal) {
    sconce.position = dio_point_offset(wall, dio_vec3_scale(normal, 0.28f));
    sconce.rotation = dio_quat_between((dio_vec3){0, 3, 0}, (dio_vec3){normal.x, 3, normal.z});
    sconce.scale = (dio_vec3){0.25f, 0.7f, 0.25f};
    dio_object_create(g->scene, &sconce);
    dio_object_desc upright = {.position = sconce.position};
    effects_fire(g, dio_object_create(g->scene, &upright), 0.3f, 2.5f);
    effects_mark(g, (dio_ground){{wall.x, wall.y + 0.7, wall.z}, normal}, (dio_vec2){1, 2}, 0);
}

void temple_create(game *g) {
    dio_scene *scene = g->scene;
    dio_material_desc stone = {.color = dio_srgb(0xa8a6a2), .roughness = 0.85f};
    dio_object_desc column = {procedural_lathe(scene, &(lathe_desc){shaft, LENGTH_OF(shaft), 16}),
                              dio_material_create(scene, &stone)};
    stone.shader = dio_shader_create(scene, masonry_glsl);
    dio_material masonry = dio_material_create(scene, &stone);
    dio_material_desc bronze = {.color = dio_srgb(0xb88a50), .metallic = 0.7f, .roughness = 0.5f};
    dio_object_desc brazier = {procedural_lathe(scene, &(lathe_desc){bowl, LENGTH_OF(bowl), 20}),
                               dio_material_create(scene, &bronze)};
    g->brazier = brazier;

    for (const struct block *b = blocks; b < blocks + LENGTH_OF(blocks); b++) {
        dio_object_desc box = {dio_mesh_box(scene, b->size), masonry, .position = b->middle};
        box.layers = b->middle.y < 4 ? BOTH_LAYERS : WORLD_LAYER; /* the map has no roof */
        add_solid(g, box);
        box.position.x *= -1;
        if (b->is_mirrored) add_solid(g, box);
    }
    for (int i = 0; i < EMBERS; i++) {
        float side = i % 2 ? 1 : -1, row = floorf((float)i / 2);
        column.position = (dio_point){side * (2.3f + 3 * row), 0, -9.2};
        add_solid(g, column);
        column.position = (dio_point){side * 3.3f, 0, -15.5f - 7 * row};
        add_solid(g, column);
        brazier.position = (dio_point){side * 1.7f, FLOOR_LEVEL + 1, -17.5f - 4 * row};
        g->braziers[i] = add_solid(g, brazier);
        add_torch(g, brazier, (dio_point){side * 4.8f, 2.4, -18 - 6 * row},
                  (dio_vec3){-side, 0, 0});
        if (i < 2) add_torch(g, brazier, (dio_point){side * 3.6f, 2.4, -11.6}, (dio_vec3){0, 0, 1});
    }
    g->door_solid = g->solid_count;
    g->door = add_solid(g, (dio_object_desc){dio_mesh_box(scene, (dio_vec3){3.2f, 3.8f, 0.3f}),
                                             brazier.material, .position = {0, 1.9, -26}});
}
