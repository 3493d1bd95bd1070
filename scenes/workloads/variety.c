/* Little is shared: a mesh for every 20 objects and a textured material for every 200, up to 5,000
 * and 500. The layout and the camera are plain's. */
#include "workloads/kit.h"

enum { MOST_MESHES = 5000, MOST_MATERIALS = 500, TEXTURE_SIZE = 128, ONE_CHANGES_IN = 10 };

typedef struct variety {
    dio_mesh meshes[MOST_MESHES];
    dio_material materials[MOST_MATERIALS];
    uint32_t mesh_count, material_count, change_count;
    scattered placed;
    dio_object *changing;
    dio_rgb *multiplies;
    float *roughnesses;
} variety;

static dio_rgba checks(float u, float v, uint32_t seed) {
    float squares = (float)(4 + 2 * (seed % 5));
    uint32_t first = ((int)(u * 2 * squares) + (int)(v * squares)) % 2 ? 0 : 3;
    return (dio_rgba){(float)random_property(seed, first), (float)random_property(seed, first + 1),
                      (float)random_property(seed, first + 2), 1};
}

static dio_material make_material(dio_scene *scene, uint32_t seed) {
    dio_texture texture = procedural_texture(scene, TEXTURE_SIZE, false, checks, seed);
    return dio_material_create(
        scene, &(dio_material_desc){.color_map = {texture},
                                    .metallic = seed % 4 == 3 ? 1 : 0,
                                    .roughness = 0.3f + 0.6f * (float)random_property(seed, 6)});
}

static uint32_t share_of(uint32_t objects, uint32_t objects_each, uint32_t most) {
    uint32_t share = objects / objects_each;
    return share < 1 ? 1 : share > most ? most : share;
}

static bool choose_changing(workload_scene *world, variety *v) {
    v->change_count = (world->count + ONE_CHANGES_IN - 1) / ONE_CHANGES_IN;
    v->changing = workload_alloc(world, v->change_count, sizeof *v->changing);
    v->multiplies = workload_alloc(world, v->change_count, sizeof *v->multiplies);
    v->roughnesses = workload_alloc(world, v->change_count, sizeof *v->roughnesses);
    if (!v->changing || !v->multiplies || !v->roughnesses) return false;
    for (uint32_t i = 0; i < v->change_count; i++)
        v->changing[i] = v->placed.objects[i * ONE_CHANGES_IN];
    return true;
}

static bool build(workload_scene *world) {
    dio_scene *scene = world->scene;
    variety *v = world->state = workload_alloc(world, 1, sizeof *v);
    if (!v || !place_props(world, plain_position, plain_side(world), &v->placed)) return false;
    v->mesh_count = share_of(world->count, 20, MOST_MESHES);
    v->material_count = share_of(world->count, 200, MOST_MATERIALS);

    /* From 352 to 1,980 triangles. */
    for (uint32_t i = 0; i < v->mesh_count; i++)
        v->meshes[i] = procedural_blob(scene, 16 + i % 30, 12 + i % 12, i);
    for (uint32_t i = 0; i < v->material_count; i++) v->materials[i] = make_material(scene, i);
    for (uint32_t i = 0; i < world->count; i++) {
        dio_object_set_mesh(scene, v->placed.objects[i], v->meshes[i % v->mesh_count]);
        uint32_t material = (uint32_t)(random_property(i, 6) * v->material_count);
        dio_object_set_material(scene, v->placed.objects[i], v->materials[material]);
    }
    return choose_changing(world, v);
}

static bool update(workload_scene *world, uint32_t frame) {
    variety *v = world->state;
    for (uint32_t i = 0; i < v->change_count; i++) {
        uint32_t seed = i * ONE_CHANGES_IN + frame;
        v->multiplies[i] = random_color(seed, 4);
        v->roughnesses[i] = 0.3f + 0.6f * (float)random_property(seed, 7);
    }
    return dio_override_many(world->scene, v->change_count, v->changing, NULL,
                             &(dio_override_arrays){v->multiplies, .roughnesses = v->roughnesses});
}

const workload variety_workload = {
    .name = "variety",
    .summary = "5,000 meshes and 500 textured materials; a tenth get new overrides each frame",
    .counts = {100000},
    .software_count = 2000,
    .build = build,
    .update = update,
    .camera = plain_camera,
};
