/* A reading room, in which every pixel is a large textured triangle and many lie behind leaves or
 * glass. The count is of the books on its shelves. Each quarter is furnished alike. */
#include "workloads/kit.h"

#include <math.h>

enum { SIDES = 4, SHELVES = 6, BINDINGS = 16, FRONDS = 14, TEXTURE_SIZE = 1024 };

static const float room_side = 12, room_height = 3.4f, shelf_length = 6, shelf_pitch = 0.42f;

typedef struct room {
    dio_scene *scene;
    dio_object quarters[SIDES]; /* each has its wall toward -Z */
    dio_mesh box, quad, cylinder;
    dio_material wood, paper, glass, lattice, leaf, bindings[BINDINGS];
} room;

static dio_rgba planks(float u, float v, uint32_t seed) {
    float plank = floorf(8 * u), grain = (float)noise_at(96 * u, 3 * v + 9 * plank, 3);
    float tone = 0.6f * grain + 0.4f * (float)random_property(seed + (uint32_t)plank, 0);
    return procedural_mix((dio_rgba){0.35f, 0.2f, 0.1f, 1}, (dio_rgba){0.85f, 0.62f, 0.38f, 1},
                          8 * u - plank < 0.02f ? 0 : tone);
}

static dio_rgba wallpaper(float u, float v, uint32_t seed) {
    (void)seed;
    float turn = 2 * (float)DIO_PI, figure = sinf(24 * turn * u) * sinf(6 * turn * v);
    return procedural_mix((dio_rgba){0.92f, 0.88f, 0.78f, 1}, (dio_rgba){0.72f, 0.8f, 0.72f, 1},
                          figure * figure);
}

static dio_rgba laths(float u, float v, uint32_t seed) {
    dio_rgba texel = planks(u, v, seed);
    texel.a = fmodf(8 * (u + v), 1) < 0.25f || fmodf(8 * (1 + u - v), 1) < 0.25f;
    return texel;
}

static dio_rgba frond(float u, float v, uint32_t seed) {
    (void)seed;
    float out = fabsf(2 * u - 1);
    bool leaflet = out < sinf((float)DIO_PI * v) && fmodf(18 * v + 2 * out, 1) < 0.6f;
    return (dio_rgba){0.2f + 0.3f * out, 0.5f + 0.2f * out, 0.18f, leaflet || out < 0.04f};
}

static dio_material textured(dio_scene *scene, texel_formula *pattern, dio_alpha_mode mode) {
    dio_map map = {procedural_texture(scene, TEXTURE_SIZE, false, pattern, 0)};
    return dio_material_create(scene, &(dio_material_desc){.color_map = map,
                                                           .roughness = 0.5f,
                                                           .alpha_mode = mode,
                                                           .double_sided = mode == DIO_ALPHA_MASK});
}

static void add(const room *r, dio_object parent, dio_mesh mesh, dio_material material,
                dio_point position, dio_vec3 size) {
    dio_object_create(r->scene,
                      &(dio_object_desc){mesh, material, parent, position, .scale = size});
}

static void add_shell(const room *r, dio_object quarter) {
    float half = room_side / 2;
    add(r, quarter, r->box, r->wood, (dio_point){half / 2, -0.1, -half / 2},
        (dio_vec3){half, 0.2f, half});
    add(r, quarter, r->box, r->paper, (dio_point){half / 2, room_height + 0.1, -half / 2},
        (dio_vec3){half, 0.2f, half});
    add(r, quarter, r->quad, r->paper, (dio_point){0, room_height / 2, -half},
        (dio_vec3){room_side, room_height, 1});
}

/* Behind glass doors. */
static void add_bookcase(const room *r, dio_object quarter) {
    float back = -room_side / 2, height = SHELVES * shelf_pitch;
    for (int shelf = 0; shelf <= SHELVES; shelf++)
        add(r, quarter, r->box, r->wood, (dio_point){0, shelf * (double)shelf_pitch, back + 0.2},
            (dio_vec3){shelf_length, 0.04f, 0.4f});
    for (int post = -2; post <= 2; post++)
        add(r, quarter, r->box, r->wood,
            (dio_point){post / 4.0 * shelf_length, height / 2, back + 0.22},
            (dio_vec3){0.06f, height + 0.06f, 0.44f});
    add(r, quarter, r->quad, r->glass, (dio_point){0, height / 2, back + 0.42},
        (dio_vec3){shelf_length, height, 1});
}

/* Glass-topped, with a row of tumblers. */
static void add_table(const room *r, dio_object quarter) {
    add(r, quarter, r->box, r->glass, (dio_point){0, 0.75, -3.9}, (dio_vec3){2.4f, 0.03f, 1.1f});
    for (int end = -1; end <= 1; end += 2) {
        add(r, quarter, r->box, r->wood, (dio_point){end * 0.9, 0.365, -3.9},
            (dio_vec3){0.1f, 0.73f, 0.9f});
        add(r, quarter, r->cylinder, r->bindings[0], (dio_point){end * 1.6, 0.24, -3.9},
            (dio_vec3){0.5f, 0.48f, 0.5f});
    }
    for (int i = -3; i <= 3; i++)
        add(r, quarter, r->cylinder, r->glass, (dio_point){0.3 * i, 0.85, -3.9},
            (dio_vec3){0.1f, 0.16f, 0.1f});
}

static void add_palm(const room *r, dio_object quarter, double x, double z) {
    add(r, quarter, r->cylinder, r->bindings[1], (dio_point){x, 0.25, z},
        (dio_vec3){0.5f, 0.5f, 0.5f});
    for (uint32_t i = 0; i < FRONDS; i++) {
        float heading = 2.4f * (float)i, lean = 0.15f + 0.8f * (float)random_property(i, 0);
        dio_object_desc stem = {
            .parent = quarter, .position = {x, 0.5, z}, .rotation = procedural_yaw(heading)};
        stem = (dio_object_desc){.parent = dio_object_create(r->scene, &stem),
                                 .rotation = dio_rotation((dio_vec3){1, 0, 0}, lean)};
        add(r, dio_object_create(r->scene, &stem), r->quad, r->leaf, (dio_point){0, 0.8, 0},
            (dio_vec3){0.6f, 1.6f, 1});
    }
}

static dio_object furnish_quarter(const room *r, int side) {
    dio_object quarter = dio_object_create(
        r->scene, &(dio_object_desc){.rotation = procedural_yaw((float)(DIO_PI / 2 * side))});
    add_shell(r, quarter);
    add_bookcase(r, quarter);
    add_table(r, quarter);
    add_palm(r, quarter, 2.9, -2.9);
    add_palm(r, quarter, 4.8, -4.8);
    add(r, quarter, r->quad, r->lattice, (dio_point){3.4, 1.2, -4}, (dio_vec3){2, 2.4f, 1});
    return quarter;
}

static void add_books(const room *r, uint32_t count) {
    float pitch = shelf_length / ceilf((float)count / (SIDES * SHELVES));
    for (uint32_t i = 0; i < count; i++) {
        uint32_t shelf = i / SIDES % SHELVES, place = i / (SIDES * SHELVES);
        float height = 0.22f + 0.12f * (float)random_property(i, 0);
        dio_point at = {(place + 0.5) * pitch - shelf_length / 2,
                        shelf * (double)shelf_pitch + 0.02 + height / 2, 0.2 - room_side / 2};
        add(r, r->quarters[i % SIDES], r->box, r->bindings[(int)(BINDINGS * random_property(i, 1))],
            at, (dio_vec3){0.9f * pitch, height, 0.24f});
    }
}

static bool build(workload_scene *world) {
    dio_scene *scene = world->scene;
    room r = {.scene = scene,
              .box = dio_mesh_box(scene, (dio_vec3){1, 1, 1}),
              .quad = dio_mesh_quad(scene, 1, 1),
              .cylinder = dio_mesh_cylinder(scene, 0.5f, 1),
              .wood = textured(scene, planks, DIO_ALPHA_OPAQUE),
              .paper = textured(scene, wallpaper, DIO_ALPHA_OPAQUE),
              .lattice = textured(scene, laths, DIO_ALPHA_MASK),
              .leaf = textured(scene, frond, DIO_ALPHA_MASK),
              .glass =
                  dio_material_create(scene, &(dio_material_desc){.color = {0.5f, 0.8f, 0.8f, 0.2f},
                                                                  .roughness = 0.1f,
                                                                  .alpha_mode = DIO_ALPHA_BLEND,
                                                                  .double_sided = true})};
    for (uint32_t i = 0; i < BINDINGS; i++)
        r.bindings[i] =
            procedural_paint(scene, (uint32_t)(0x1000000 * random_property(i, 2)), 0.6f);
    for (int side = 0; side < SIDES; side++) r.quarters[side] = furnish_quarter(&r, side);
    add_books(&r, world->count);
    return true;
}

/* A walk round the middle of the room, looking across it. */
static dio_camera camera(const workload_scene *world, uint32_t frame) {
    (void)world;
    dio_camera walker = orbit_camera(1.5, 1.6, frame);
    walker.target.y = 1.4;
    return walker;
}

const workload interior_workload = {
    .name = "interior",
    .summary = "a furnished room: large textured triangles, cut-outs and glass",
    .counts = {2000},
    .software_count = 2000,
    .build = build,
    .camera = camera,
};
