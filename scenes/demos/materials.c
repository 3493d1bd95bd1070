/* Rows of spheres: paint and metal that grow rougher from left to right, behind glTF's finishes. */
#include "demos/demos.h"
#include "procedural/sky.h"

enum { COLUMNS = 6 };

static const dio_material_desc plain[] = {{.color = {1, 0.76f, 0.33f, 1}, .metallic = 1},
                                          {.color = {0.02f, 0.13f, 0.5f, 1}}};

static const struct {
    const char *name;
    dio_material_desc material;
} finishes[COLUMNS] = {
    {"glass",
     {.transmission = {1, 0.35f, .attenuation_color = {0.7f, 0.95f, 0.85f},
                       .attenuation_distance = 1}}},
    {"frosted glass", {.roughness = 0.35f, .transmission = {1, 0.35f}}},
    {"clearcoat", {{0.5f, 0.01f, 0.02f, 1}, 0.8f, 0.55f, .clearcoat = {1, 0.03f}}},
    {"sheen", {{0.07f, 0.01f, 0.14f, 1}, 0, 1, .sheen = {{0.8f, 0.5f, 1}, 0.45f}}},
    {"iridescence", {{0.55f, 0.55f, 0.55f, 1}, 1, 0.15f, .iridescence = {1, 1.8f, 0, 420}}},
    {"anisotropy", {{0.9f, 0.9f, 0.92f, 1}, 1, 0.25f, .anisotropy = {0.9f}}},
};

static dio_rgba checks(float u, float v, uint32_t seed) {
    (void)seed;
    float grey = (u < 0.5f) == (v < 0.5f) ? 0.6f : 0.5f;
    return (dio_rgba){grey - 0.03f, grey, grey + 0.03f, 1};
}

static void add_ball(dio_scene *scene, dio_mesh ball, dio_point at, const dio_material_desc *look) {
    dio_object_create(scene,
                      &(dio_object_desc){ball, dio_material_create(scene, look), .position = at});
}

static void build(dio_scene *scene) {
    sky_set_evening(scene);
    dio_map tiles = {procedural_texture(scene, 256, false, checks, 0), .scale = {200, 200}};
    dio_object_create(
        scene,
        &(dio_object_desc){dio_mesh_plane(scene, 60, 60),
                           dio_material_create(scene, &(dio_material_desc){.roughness = 0.9f,
                                                                           .color_map = tiles})});
    dio_mesh ball = dio_mesh_sphere(scene, 0.45f);
    for (int column = 0; column < COLUMNS; column++) {
        double x = 1.3 * (column - (COLUMNS - 1) / 2.0);
        for (size_t row = 0; row < LENGTH_OF(plain); row++) {
            dio_material_desc look = plain[row];
            look.roughness = (float)column / (COLUMNS - 1);
            add_ball(scene, ball, (dio_point){x, 0.45, -2.0 * (double)(row + 1)}, &look);
        }
        add_ball(scene, ball, (dio_point){x, 0.45, 0}, &finishes[column].material);
        dio_debug_text(dio_scene_debug(scene), (dio_point){x, 0, 0.5}, finishes[column].name,
                       &(dio_text_style){{.on_top = true, .group = 1}, 18, .align = {0.5f, 0}});
    }
}

const demo materials_demo = {
    .name = "materials",
    .summary = "paint, metal, glass, clearcoat, sheen, iridescence and anisotropy",
    .camera = {.eye = {0, 7, 10}, .target = {0, 0.3, -1.5}, .fov = 0.38f},
    .build = build,
};
