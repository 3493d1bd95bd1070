/* The outdoors: a valley with a path and a lake, and what grows in it. */
#include "game.h"

#include "terrain.glsl.h"
#include "water.glsl.h"
#include "wind.glsl.h"

enum { SIDE = 257, TREES = 400, ROCKS = 100, TUFTS = 4000 };

static double from_floors(double x, double z) { /* of the temple and the cloister */
    return fmin(fmax(fabs(x) - 6.5, fabs(z + 17.5) - 9.5),
                fmax(fabs(x) - 9.3, fabs(z + 42) - 15.5));
}

/* The terrain's shader shows sand on low ground, so the path is just a dip in the meadow. */
static float height_at(double x, double z) {
    double hills = 26 * noise_at(x / 30, z / 30, 4) * smooth_step((hypot(x + 6, z + 6) - 24) / 40);
    double off_path = smooth_step((fabs(x - 1.6 * sin(0.2 * (z + 9))) - 0.5) / 1.6);
    double off_temple = smooth_step((from_floors(x, z) - 0.5) / 2.5);
    double meadow = (0.2 + 0.5 * noise_at(x / 7, z / 7, 2)) * off_path * off_temple;
    double lake = smooth_step((10 - hypot(x + 9.5, 0.9 * (z - 1))) / 6);
    return (float)(hills * smooth_step(from_floors(x, z) / 14) + meadow - 2 * lake);
}

static float in_meadow(const dio_ground *ground, void *user) {
    dio_point p = ground->position;
    return (void)user, p.y > 0.17 ? 1 - 0.97f * smooth_step((hypot(p.x, p.z - 3) - 13) / 14) : 0;
}

static float in_forest(const dio_ground *ground, void *user) {
    return (void)user, ground->position.y > 0.3 && fabs(ground->position.x) > 9;
}

/* Copies of `look`, in many sizes. With a `girth` above zero they are solid. */
static void scatter(game *g, dio_object_desc look, size_t count, dio_density *where, double girth) {
    static dio_point spots[TUFTS];
    dio_scatter_desc rule = {.seed = count, .max_slope = 0.6f, .density = where};
    count = dio_terrain_scatter(g->scene, g->terrain, &rule, count, spots, NULL);
    for (uint32_t i = 0; i < count; i++) {
        float size = 0.7f + 0.6f * (float)random_property(i, 2);
        dio_point p = look.position = spots[i];
        look.scale = (dio_vec3){size, size, size};
        look.rotation = procedural_yaw((float)i);
        dio_object_create(g->scene, &look);
        dio_bounds box = {{p.x - girth, p.y - 1, p.z - girth}, {p.x + girth, p.y + 1, p.z + girth}};
        if (girth > 0) g->solids[g->solid_count++] = box;
    }
}

static void add_plants(game *g) {
    dio_scene *scene = g->scene;
    const lathe_point pine[] = {
        {0.22f, -0.4f, 0.8f}, {0.16f, 1.7f, 0.9f}, {1.8f, 1.4f},  {0.7f, 3.3f, 0.6f},
        {1.4f, 3.1f},         {0.45f, 4.8f, 0.6f}, {0.95f, 4.6f}, {0, 7}};
    dio_object_desc tree = {procedural_lathe(scene, &(lathe_desc){pine, LENGTH_OF(pine), 9}),
                            procedural_paint(scene, 0x3f6b3c, 1), .layers = BOTH_LAYERS};
    dio_object_desc rock = {procedural_blob(scene, 9, 6, 3), procedural_paint(scene, 0x807a72, 1)};
    scatter(g, tree, TREES, in_forest, 0.25);
    scatter(g, rock, ROCKS, in_forest, 0.7);

    /* Swaying casters would have their shadow pages drawn again in every frame. */
    dio_material_desc blades = {.roughness = 1, .shader = dio_shader_create(scene, wind_glsl)};
    dio_shader_set(scene, blades.shader, "wind", (dio_vec4){0.7f, 0, 0.3f});
    dio_object_desc tuft = {grass_tuft(scene), dio_material_create(scene, &blades),
                            dio_object_create(scene, NULL)};
    dio_override(scene, tuft.parent, &(dio_override_desc){DIO_FIELD_NO_SHADOW, .no_shadow = true});
    scatter(g, tuft, TUFTS, in_meadow, 0);
}

void land_create(game *g) {
    dio_scene *scene = g->scene;
    static float heights[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++)
        heights[i] = height_at(0.5 * (i % SIDE) - 64, 0.5 * floor(1.0 * i / SIDE) - 64);
    dio_material_desc soil = {.shader = dio_shader_create(scene, terrain_glsl)};
    dio_shader_set(scene, soil.shader, "shore", (dio_vec4){0.15f});
    dio_mesh valley = dio_terrain_create(scene, &(dio_terrain_desc){SIDE, SIDE, heights, 128, 128});
    dio_object_desc land = {valley, dio_material_create(scene, &soil), .layers = BOTH_LAYERS};
    g->terrain = dio_object_create(scene, &land);

    dio_material_desc water = {.transmission.factor = 1, .specular.ior = 1.33f};
    water.shader = dio_shader_create(scene, water_glsl);
    dio_object_desc lake = {dio_mesh_plane(scene, 20, 22), dio_material_create(scene, &water),
                            .position = {-9.5, WATER_LEVEL, 1}};
    dio_object_create(scene, &lake);
    lake.material = procedural_paint(scene, 0x3a8fc0, 1), lake.layers = MAP_LAYER;
    dio_object_create(scene, &lake);
    add_plants(g);
}

dio_ground land_ground(game *g, dio_point point) {
    dio_ground ground = {point};
    dio_terrain_ground(g->scene, g->terrain, point, &ground);
    if (from_floors(point.x, point.z) < 0) ground.position.y = FLOOR_LEVEL;
    return ground;
}
