/* Rows of spheres that grow rougher from left to right: two metals and two paints. */
#include "craft.h"
#include "demos.h"

enum { COLUMNS = 7 };

static const struct {
    uint32_t color;
    float metallic;
} rows[] = {{0x1f5fbf, 0}, {0xc62828, 0}, {0xffe29b, 1}, {0xf5f6f6, 1}};

static void build(dio_scene *scene) {
    dio_object_desc ball = {.mesh = dio_mesh_sphere(scene, 0.45f)};
    for (size_t row = 0; row < LENGTH_OF(rows); row++) {
        for (int column = 0; column < COLUMNS; column++) {
            ball.position = (dio_point){column - (COLUMNS - 1) / 2.0, (double)row - 1.5, 0};
            ball.material = dio_material_create(
                scene, &(dio_material_desc){.color = dio_srgb(rows[row].color),
                                            .metallic = rows[row].metallic,
                                            .roughness = (float)column / (COLUMNS - 1)});
            dio_object_create(scene, &ball);
        }
    }
}

const demo materials_demo = {
    .name = "materials",
    .summary = "metal and paint, from mirror to matte, in the default light",
    .camera = {.eye = {0, 0, 10}, .fov = 0.46f},
    .build = build,
};
