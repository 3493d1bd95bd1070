/* Boxes and spheres by turns, laid out as cloud: one call each, anew each frame. */
#include "workloads/kit.h"

static const dio_debug_style box_style = {.color = {0.1f, 0.9f, 0.2f, 1}};
static const dio_debug_style sphere_style = {.color = {1, 0.35f, 0.05f, 1}};

static bool build(workload_scene *world) {
    scattered *placed = world->state = workload_alloc(world, 1, sizeof *placed);
    return placed && lay_out(world, cloud_position, cloud_side(world), placed);
}

static bool update(workload_scene *world, uint32_t frame) {
    (void)frame;
    const scattered *placed = world->state;
    dio_debug *list = dio_scene_debug(world->scene);
    bool drawn = true;
    for (uint32_t i = 0; drawn && i < world->count; i++)
        drawn = i % 2 == 0 ? dio_debug_box(list, placed->positions[i], placed->rotations[i],
                                           (dio_vec3){1, 1, 1}, &box_style)
                           : dio_debug_sphere(list, placed->positions[i], 0.5f, &sphere_style);
    return drawn;
}

const workload debug_workload = {
    .name = "debug",
    .summary = "debug boxes and spheres, one call each, anew each frame",
    .counts = {10000, 100000},
    .software_count = 10000,
    .build = build,
    .update = update,
    .camera = swarm_camera,
};
