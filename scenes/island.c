/* Islands of six-sided columns at sunset. Every column, tree and house is an ordinary object. */
#include "island.h"

#include "demos.h"
#include "noise.h"

#include <math.h>

enum { ROWS = 300, COLUMNS = 300, MOST_LAMPS = 10 };

typedef enum ground { SHALLOWS, SAND, MEADOW, FOREST, ROCK, SNOW, GROUNDS } ground;

static const struct {
    double below; /* the height at which the next begins */
    uint32_t dark, light;
    float roughness;
} grounds[GROUNDS] = {
    [SHALLOWS] = {0, 0x0f5a70, 0x4cc4b8, 0.3f}, [SAND] = {0.9, 0xe0c088, 0xf0d8a4, 0.9f},
    [MEADOW] = {4, 0x74a038, 0xa8c048, 0.9f},   [FOREST] = {13, 0x3c6a30, 0x648c38, 0.9f},
    [ROCK] = {22, 0x8c8480, 0xb0a498, 0.8f},    [SNOW] = {INFINITY, 0xe8eef8, 0xffffff, 0.6f},
};

static const struct {
    double x, z, radius, height;
} hills[] = {{-10, -46, 33, 28}, {-52, -30, 24, 14}, {28, -58, 24, 15},   {0, 0, 46, 6.5},
             {47, 24, 9, 5},     {-48, 24, 16, 5},   {120, -130, 34, 22}, {-150, -150, 44, 28},
             {70, -190, 24, 14}, {98, -40, 13, 7}};

static const dio_point village = {8, 0, 22}, lighthouse = {47, 0, 24};
static const double village_radius = 22, sea_bed = -2.6;

typedef struct builder {
    dio_scene *scene;
    island_props props;
    dio_mesh cap, column;
    palette caps[GROUNDS], cliff;
    int lamps;
} builder;

static double height_at(double x, double z) {
    double mass = 0;
    for (size_t i = 0; i < LENGTH_OF(hills); i++) {
        double distance = hypot(x - hills[i].x, z - hills[i].z) / hills[i].radius;
        mass += hills[i].height * exp(-distance * distance * 1.4);
    }
    return mass * (0.35 + 1.3 * noise_at(x / 15 + 40, z / 15 + 40, 3)) + sea_bed;
}

static dio_material pick(const palette *from, double share) {
    return from->shades[(int)fmin(share * SHADES, SHADES - 1)];
}

static void add_tree(const builder *b, dio_point at, bool in_leaf, uint32_t seed) {
    float size = 0.95f + 0.85f * (float)random_property(seed, 3);
    double shade = random_property(seed, 4);
    dio_object_desc tree = {.mesh = in_leaf ? b->props.crown : b->props.pine,
                            .material = pick(in_leaf ? &b->props.leaves : &b->props.needles, shade),
                            .position = {at.x + 0.8 * (random_property(seed, 5) - 0.5), at.y,
                                         at.z + 0.8 * (random_property(seed, 6) - 0.5)},
                            .rotation = craft_yaw((float)seed),
                            .scale = {size, size, size}};
    dio_object_create(b->scene, &tree);
    tree.mesh = b->props.trunk;
    tree.material = pick(&b->props.bark, shade);
    dio_object_create(b->scene, &tree);
}

static void add_cottage(builder *b, dio_point at, uint32_t seed) {
    float height = 1.3f + 0.7f * (float)random_property(seed, 3);
    dio_object cottage = dio_spawn(b->scene, b->props.cottage,
                                   &(dio_spawn_desc){.position = at,
                                                     .rotation = craft_yaw((float)(seed % 3)),
                                                     .scale = {1.45f, height, 1.45f}});
    if (random_property(seed, 4) > 0.25 || b->lamps++ >= MOST_LAMPS) return;
    dio_light_create(b->scene, &(dio_light_desc){.parent = cottage,
                                                 .position = {0, 0.7, 1.3},
                                                 .color = {1, 0.5f, 0.15f},
                                                 .intensity = 16,
                                                 .range = 7});
}

static void populate(builder *b, dio_point at, ground kind, uint32_t seed) {
    double chance = random_property(seed, 2), woods = noise_at(at.x / 9 + 70, at.z / 9 + 70, 2);
    double from_village = hypot(at.x - village.x, at.z - village.z) / village_radius;
    if (hypot(at.x - lighthouse.x, at.z - lighthouse.z) < 3) return;
    if (kind == MEADOW && from_village < 1) {
        if (chance < 0.3 * (1 - from_village * from_village)) add_cottage(b, at, seed);
    } else if (kind == MEADOW && chance < 3 * (woods - 0.45)) {
        add_tree(b, at, true, seed);
    } else if (kind == FOREST && chance < 0.4 + woods) {
        add_tree(b, at, at.y < 7 && woods > 0.6, seed);
    }
}

static void add_tile(builder *b, double x, double z, uint32_t seed) {
    double height = height_at(x, z) + 0.3 * random_property(seed, 0);
    if (height < sea_bed / 2) return;
    ground kind = SHALLOWS;
    double ragged_height = height * (0.75 + 0.5 * noise_at(x / 4, z / 4, 2));
    while (ragged_height >= grounds[kind].below) kind++;

    /* Shallows lie flat on the sea, paler toward the beach. */
    double shade = kind == SHALLOWS ? 1 - height / (sea_bed / 2) : random_property(seed, 1);
    dio_point top = {x, kind == SHALLOWS ? 0.03 : height + 0.15, z};
    dio_object_create(b->scene,
                      &(dio_object_desc){b->cap, pick(&b->caps[kind], shade), .position = top});
    if (kind == SHALLOWS) return;
    const palette *sides = kind == MEADOW ? &b->cliff : &b->caps[kind];
    dio_object_create(b->scene, &(dio_object_desc){b->column, pick(sides, shade), .position = top});
    populate(b, top, kind, seed);
}

static void add_land(builder *b) {
    const lathe_point cap[] = {{1, -0.25f, 0.3f}, {1, -0.06f}, {0.92f, 0}, {0, 0}};
    const lathe_point column[] = {{1, -12, 0.8f}, {1, -2, 0.6f}, {1, -0.25f}};
    b->cap = craft_lathe(b->scene, &(lathe_desc){cap, LENGTH_OF(cap), 6});
    b->column = craft_lathe(b->scene, &(lathe_desc){column, LENGTH_OF(column), 6});
    b->cliff = palette_between(b->scene, 0x7a5a40, 0x9a7850, 0.9f);
    for (ground kind = SHALLOWS; kind < GROUNDS; kind++)
        b->caps[kind] = palette_between(b->scene, grounds[kind].dark, grounds[kind].light,
                                        grounds[kind].roughness);
    for (int row = 0; row < ROWS; row++)
        for (int i = 0; i < COLUMNS; i++)
            add_tile(b, sqrt(3) * (i - COLUMNS / 2.0 + (row % 2) / 2.0), 1.5 * (row - ROWS * 0.7),
                     (uint32_t)(row * COLUMNS + i));
}

static void add_travellers(const builder *b) {
    const dio_point boats[] = {{34, 0, 50}, {-2, 0, 54}, {12, 0, 49}, {54, 0, -18}, {-85, 0, -2}};
    for (size_t i = 0; i < LENGTH_OF(boats); i++)
        dio_spawn(b->scene, b->props.boat,
                  &(dio_spawn_desc){.position = boats[i],
                                    .rotation = craft_yaw(0.2f * (float)i),
                                    .scale = {1.3f, 1.3f, 1.3f}});
    const dio_point balloons[] = {{-8, 33.5, 40}, {42, 33, -5}, {85, 42, -70}, {-45, 46, -80}};
    for (uint32_t i = 0; i < LENGTH_OF(balloons); i++)
        island_add_balloon(b->scene, balloons[i], 3.6f, i);
}

static void build(dio_scene *scene) {
    dio_scene_set_daylight(scene, &(dio_daylight){.sun_direction = {0.8f, -0.45f, -0.4f},
                                                  .sun = {4.4f, 3.1f, 1.9f},
                                                  .zenith = {0.04f, 0.24f, 0.7f},
                                                  .horizon = {1.15f, 0.66f, 0.4f},
                                                  .ground = {0.08f, 0.14f, 0.18f}});
    builder b = {.scene = scene, .props = island_props_create(scene)};
    craft_water(scene, 20000, 25, 1, 0x0a4560);
    add_land(&b);
    add_travellers(&b);
    dio_point rock = {lighthouse.x, height_at(lighthouse.x, lighthouse.z) - 0.5, lighthouse.z};
    dio_spawn(scene, b.props.lighthouse,
              &(dio_spawn_desc){.position = rock, .scale = {1.5f, 1.5f, 1.5f}});
}

const demo island_demo = {
    .name = "island",
    .summary = "wooded islands and a village at sunset",
    .camera = {.eye = {26, 25, 96}, .target = {10, 9, 0}, .fov = 0.74f},
    .build = build,
};
