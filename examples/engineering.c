/* A bearing in its housing, with a quarter cut away. The housing is coloured by temperature. */
#include "picture.h"

#include <math.h>

enum { STEPS = 96, MOST_CORNERS = 12, WHOLE_LAYER = 2 };

/* Hottest where the bearing sits. */
static float temperature_at(dio_vec3 p) {
    float from_bearing = hypotf(hypotf(p.x, p.z) - 0.5f, p.y - 0.75f);
    return 20 + (65 - 15 * p.x) * expf(-1.6f * from_bearing * from_bearing);
}

/* A solid: the counter-clockwise outline, of radii and heights, turned about Y. */
static dio_mesh revolve(dio_scene *scene, const dio_vec2 *outline, uint32_t corners,
                        bool is_heated) {
    static dio_vec3 positions[MOST_CORNERS * STEPS * 6], normals[MOST_CORNERS * STEPS * 6];
    static float temperatures[MOST_CORNERS * STEPS * 6];
    const uint32_t ends[] = {0, 1, 1, 0, 0, 1}, turns[] = {0, 1, 0, 0, 1, 1};
    for (uint32_t i = 0; i < corners * STEPS * 6; i++) {
        uint32_t side = i / 6 / STEPS, step = (i / 6 + turns[i % 6]) % STEPS;
        dio_vec2 from = outline[side], to = outline[(side + 1) % corners],
                 at = ends[i % 6] ? to : from;
        float angle = (float)(2 * DIO_PI * step / STEPS), x = sinf(angle), z = cosf(angle);
        positions[i] = (dio_vec3){at.x * x, at.y, at.x * z};
        normals[i] = (dio_vec3){(to.y - from.y) * x, from.x - to.x, (to.y - from.y) * z};
        temperatures[i] = temperature_at(positions[i]);
    }
    return dio_mesh_create(scene, &(dio_mesh_desc){.vertex_count = (size_t)corners * STEPS * 6,
                                                   .positions = positions,
                                                   .normals = normals,
                                                   .scalars = is_heated ? temperatures : NULL});
}

static void add_part(dio_scene *scene, dio_mesh mesh, uint32_t color, dio_point position,
                     uint32_t layers) {
    dio_object_create(scene, &(dio_object_desc){mesh, create_paint(scene, color),
                                                .position = position, .layers = layers});
}

static void add_assembly(dio_scene *scene) {
    const dio_vec2 housing[] = {{0.36f, 0},    {1.3f, 0},     {1.3f, 0.2f}, {0.9f, 0.2f},
                                {0.8f, 0.32f}, {0.8f, 0.94f}, {0.74f, 1},   {0.6f, 1},
                                {0.6f, 0.55f}, {0.36f, 0.55f}};
    const dio_vec2 outer_race[] = {{0.5f, 0.55f}, {0.6f, 0.55f}, {0.6f, 0.9f}, {0.5f, 0.9f}};
    const dio_vec2 inner_race[] = {{0.22f, 0.55f}, {0.32f, 0.55f}, {0.32f, 0.9f}, {0.22f, 0.9f}};
    add_part(scene, revolve(scene, housing, 10, true), 0xb8bec8, (dio_point){0}, 0);
    add_part(scene, revolve(scene, outer_race, 4, false), 0x4f8fd0, (dio_point){0}, 0);
    add_part(scene, revolve(scene, inner_race, 4, false), 0x4f8fd0, (dio_point){0}, 0);
    add_part(scene, dio_mesh_cylinder(scene, 0.22f, 1.5f), 0xd9dde3, (dio_point){0, 0.7, 0},
             WHOLE_LAYER);
    dio_mesh ball = dio_mesh_sphere(scene, 0.09f), bolt = dio_mesh_cylinder(scene, 0.09f, 0.1f);
    for (int i = 0; i < 12; i++) {
        double x = sin(DIO_PI * i / 6), z = cos(DIO_PI * i / 6);
        add_part(scene, ball, 0xe9c46a, (dio_point){0.41 * x, 0.725, 0.41 * z}, 0);
        if (i % 3 != 0) add_part(scene, bolt, 0x8d939c, (dio_point){1.1 * x, 0.25, 1.1 * z}, 0);
    }
}

int main(void) {
    dio_scene *scene = create_scene();
    add_assembly(scene);
    dio_view_desc look = {
        .section = {.planes = {{.normal = {1, 0, 0}}, {.normal = {0, 0, 1}}},
                    .cutaway = true,
                    .uncut_layers = WHOLE_LAYER},
        .edges = {.kind = DIO_EDGES_FEATURE},
        .scalars = {.map = DIO_COLOR_MAP_INFERNO, .low = 20, .high = 90, .bands = 14},
    };
    dio_hud_legend(scene, &look.scalars, &(dio_legend_desc){.title = "Temperature (°C)"});

    look.background = DIO_BACKGROUND_COLOR;
    look.background_color = dio_srgb(0xf2f4f7);
    look.no_indirect_light = true;
    save_picture(scene, look,
                 (dio_camera){.eye = {3, 2.9, 4.2}, .target = {0.3, 0.5, -0.2}, .fov = 0.42f},
                 "engineering.png");
    dio_scene_destroy(scene);
    return 0;
}
