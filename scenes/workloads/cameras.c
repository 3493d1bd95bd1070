/* The workloads of many cameras, which are drawn as one batch. */
#include "workloads/kit.h"

#include <math.h>

enum { CART_PARTS = 2, ARM_LINKS = 8 };

/* Each world goes through the same motion, from its own place in it. */
typedef struct simulation {
    uint32_t parts; /* that move, in each world */
    dio_point path_positions[WORKLOAD_FRAMES][ARM_LINKS];
    dio_quat path_rotations[WORKLOAD_FRAMES][ARM_LINKS];
    scattered moving;
} simulation;

static simulation *start_simulation(workload_scene *world, uint32_t parts, dio_camera camera) {
    simulation *self = world->state = workload_alloc(world, 1, sizeof *self);
    world->cameras = workload_alloc(world, world->count, sizeof(dio_camera));
    if (!self || !world->cameras) return NULL;
    for (uint32_t i = 0; i < world->count; i++) {
        world->cameras[i] = camera;
        world->cameras[i].eye.x += 0.4 * (random_property(i, 0) - 0.5);
        world->cameras[i].world = i + 1;
    }
    size_t count = (size_t)world->count * parts;
    self->parts = parts;
    self->moving = (scattered){workload_alloc(world, count, sizeof(dio_object)),
                               workload_alloc(world, count, sizeof(dio_point)),
                               workload_alloc(world, count, sizeof(dio_quat))};
    return self->moving.objects && self->moving.positions && self->moving.rotations ? self : NULL;
}

/* Gives each world the parts, of which the last ones move. */
static bool fill_worlds(workload_scene *world, const dio_object_desc *parts, size_t count) {
    const simulation *self = world->state;
    dio_object *moving = self->moving.objects;
    for (uint32_t i = 0; i < world->count; i++) {
        for (size_t part = 0; part < count; part++) {
            dio_object_desc desc = parts[part];
            desc.world = i + 1;
            dio_object made = dio_object_create(world->scene, &desc);
            if (dio_is_null(made)) return false;
            if (part + self->parts >= count) *moving++ = made;
        }
    }
    return true;
}

static bool step_simulation(workload_scene *world, uint32_t frame) {
    const simulation *self = world->state;
    const scattered *moving = &self->moving;
    size_t at = 0;
    for (uint32_t i = 0; i < world->count; i++) {
        uint32_t phase = (frame + 37 * i) % WORKLOAD_FRAMES;
        for (uint32_t part = 0; part < self->parts; part++, at++) {
            moving->positions[at] = self->path_positions[phase][part];
            moving->rotations[at] = self->path_rotations[phase][part];
        }
    }
    return dio_object_move_many(world->scene, at, moving->objects,
                                &(dio_transform_arrays){moving->positions, moving->rotations});
}

static dio_quat roll(double angle) {
    return (dio_quat){0, 0, (float)sin(angle / 2), (float)cos(angle / 2)};
}

static bool build_carts(workload_scene *world) {
    const double rail_height = 0.6, half_pole = 0.6;
    dio_scene *scene = world->scene;
    simulation *self = start_simulation(world, CART_PARTS,
                                        (dio_camera){.eye = {0, 1.6, 3.5}, .target = {0, 0.8, 0}});
    if (!self) return false;
    for (uint32_t frame = 0; frame < WORKLOAD_FRAMES; frame++) {
        double x = 1.2 * sin(path_angle(frame)), lean = 0.7 * sin(3 * path_angle(frame));
        self->path_positions[frame][0] = (dio_point){x, rail_height};
        self->path_positions[frame][1] =
            (dio_point){x - half_pole * sin(lean), rail_height + half_pole * cos(lean), 0.2};
        self->path_rotations[frame][0] = roll(0);
        self->path_rotations[frame][1] = roll(lean);
    }
    dio_mesh box = dio_mesh_box(scene, (dio_vec3){1, 1, 1});
    dio_object_desc parts[] = {
        {dio_mesh_plane(scene, 8, 8), procedural_paint(scene, 0x9098A0, 0.9f)},
        {box, procedural_paint(scene, 0x404040, 0.5f), .position = {0, rail_height},
         .scale = {4, 0.06f, 0.06f}},
        {box, procedural_paint(scene, 0x3060C0, 0.5f), .scale = {0.5f, 0.3f, 0.3f}},
        {box, procedural_paint(scene, 0xD08040, 0.5f),
         .scale = {0.1f, 2 * (float)half_pole, 0.1f}}};
    return fill_worlds(world, parts, LENGTH_OF(parts));
}

static dio_rgba wood(float u, float v, uint32_t seed) {
    float grain = 0.85f + 0.15f * sinf(90 * v + 4 * sinf(7 * u + (float)seed));
    return (dio_rgba){0.75f * grain, 0.55f * grain, 0.35f * grain, 1};
}

static bool build_arms(workload_scene *world) {
    const double link = 0.15;
    dio_scene *scene = world->scene;
    simulation *self =
        start_simulation(world, ARM_LINKS, (dio_camera){.eye = {0, 1, 1.4}, .target = {0, 0.4, 0}});
    if (!self) return false;
    for (uint32_t frame = 0; frame < WORKLOAD_FRAMES; frame++) {
        dio_point joint = {0, link / 2};
        for (uint32_t i = 0; i < ARM_LINKS; i++) {
            double lean = 0.3 * i * sin(path_angle(frame) + 0.2 * i);
            self->path_positions[frame][i] = joint;
            self->path_rotations[frame][i] = roll(lean);
            joint = (dio_point){joint.x - link * sin(lean), joint.y + link * cos(lean)};
        }
    }
    dio_material_desc table = {.color_map.texture = procedural_texture(scene, 512, false, wood, 0),
                               .roughness = 0.6f};
    dio_object_desc parts[1 + ARM_LINKS] = {{dio_mesh_box(scene, (dio_vec3){2.4f, 0.1f, 1.6f}),
                                             dio_material_create(scene, &table),
                                             .position = {0, -0.05}}};
    for (size_t i = 1; i < LENGTH_OF(parts); i++) {
        parts[i] = world->prop;
        parts[i].scale = (dio_vec3){0.09f, 0.09f, 0.09f};
    }
    return fill_worlds(world, parts, LENGTH_OF(parts));
}

static bool build_level_cameras(workload_scene *world) {
    world->cameras = workload_alloc(world, world->count, sizeof(dio_camera));
    return world->cameras && dio_scene_set_daylight(world->scene, &level_daylight) &&
           !dio_is_null(dio_spawn(world->scene, world->model, NULL));
}

static bool turn_cameras(workload_scene *world, uint32_t frame) {
    for (uint32_t i = 0; i < world->count; i++) {
        dio_point eye = level_spot(i, 3);
        double angle = path_angle(frame) + 2 * DIO_PI * random_property(i, 0);
        world->cameras[i] =
            (dio_camera){eye, {eye.x + 4 * cos(angle), eye.y, eye.z + 4 * sin(angle)}};
    }
    return true;
}

const workload cameras_simple_workload = {
    .name = "cameras-simple",
    .summary = "a world for each camera, with a cart and a pole that move",
    .counts = {8192},
    .software_count = 256,
    .batch_size = 64,
    .build = build_carts,
    .update = step_simulation,
};

const workload cameras_arms_workload = {
    .name = "cameras-arms",
    .summary = "a world for each camera, with a table and an arm of eight monkeys",
    .counts = {4096},
    .software_count = 32,
    .uses_monkey = true,
    .batch_size = 128,
    .build = build_arms,
    .update = step_simulation,
};

const workload cameras_level_workload = {
    .name = "cameras-level",
    .summary = "cameras spread through one level",
    .counts = {1024},
    .software_count = 16,
    .uses_level = true,
    .batch_size = 128,
    .build = build_level_cameras,
    .update = turn_cameras,
};
