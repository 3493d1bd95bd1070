/* An island that shows each shader of the folder `shaders`, all compiled as this program is built.
 */
#include "picture.h"

#include "grade.glsl.h"
#include "hologram.glsl.h"
#include "terrain.glsl.h"
#include "toon.glsl.h"
#include "water.glsl.h"
#include "wind.glsl.h"

#include <math.h>

enum { SIDE = 65, BLADES = 3000 };

static const float spacing = 0.25f, half_width = 8;

static float height_at(double x, double z) {
    double hill = 2.6 * exp(-((x + 2.4) * (x + 2.4) + (z + 2) * (z + 2)) / 2.5);
    return (float)(1.9 * exp(-pow((x * x + 1.6 * z * z) / 22, 2)) + hill + 0.08 * sin(2 * x + z) -
                   1.3);
}

static dio_material shaded(dio_scene *scene, dio_shader_code code, dio_material_desc desc) {
    desc.shader = dio_shader_create(scene, code);
    return dio_material_create(scene, &desc);
}

static void place(dio_scene *scene, dio_mesh mesh, dio_material material, dio_point position) {
    dio_object_create(scene, &(dio_object_desc){mesh, material, .position = position});
}

static void add_island(dio_scene *scene) {
    static float heights[SIDE * SIDE];
    for (int row = 0; row < SIDE; row++)
        for (int column = 0; column < SIDE; column++)
            heights[row * SIDE + column] =
                height_at((float)column * spacing - half_width, (float)row * spacing - half_width);
    dio_material ground = shaded(scene, terrain_glsl, (dio_material_desc){0});
    dio_terrain_desc island = {SIDE, SIDE, heights, 2 * half_width, 2 * half_width};
    place(scene, dio_terrain_create(scene, &island), ground, (dio_point){0});
    place(scene, dio_mesh_plane(scene, 4000, 4000), ground, (dio_point){0, -1.25, 0});
    dio_material_desc water = {.transmission.factor = 1, .specular.ior = 1.33f};
    place(scene, dio_mesh_plane(scene, 4000, 4000), shaded(scene, water_glsl, water),
          (dio_point){0});
}

static void add_grass(dio_scene *scene) {
    const dio_vec3 corners[] = {{-0.02f, 0, 0}, {0.02f, 0, 0}, {0, 0.45f, 0}},
                   up[] = {{0, 1, 0}, {0, 1, 0}, {0, 1, 0}};
    dio_mesh blade = dio_mesh_create(
        scene, &(dio_mesh_desc){.vertex_count = 3, .positions = corners, .normals = up});
    dio_material green = shaded(
        scene, wind_glsl,
        (dio_material_desc){.color = dio_srgb(0x86b040), .roughness = 1, .double_sided = true});
    for (int i = 0; i < BLADES; i++) {
        double radius = 1.3 * sqrt((double)i / BLADES), x = radius * cos(2.4 * i) - 1.8,
               z = 0.7 * radius * sin(2.4 * i) + 0.9;
        place(scene, blade, green, (dio_point){x, height_at(x, z), z});
    }
}

int main(void) {
    dio_scene *scene = create_scene();
    add_island(scene);
    add_grass(scene);

    dio_shader toon = dio_shader_create(scene, toon_glsl);
    dio_shader_set(scene, toon, "bands", (dio_vec4){2});
    dio_material_desc cartoon = {.color = dio_srgb(0xf07830), .shader = toon};
    place(scene, dio_mesh_sphere(scene, 0.6f), dio_material_create(scene, &cartoon),
          (dio_point){0.6, 1.2, 0.6});
    place(scene, dio_mesh_capsule(scene, 0.45f, 1.8f),
          shaded(scene, hologram_glsl, (dio_material_desc){.alpha_mode = DIO_ALPHA_BLEND}),
          (dio_point){2.2, 1.6, 0});

    save_picture(scene, (dio_view_desc){.effects = {dio_shader_create(scene, grade_glsl)}},
                 (dio_camera){.eye = {1, 3.2, 7}, .target = {0, 0.5, 0}}, "shaders.png");
    dio_scene_destroy(scene);
    return 0;
}
