/* The default demo, scaled up and with nothing turned off. */
#include "workloads/kit.h"

#include "demos/dance.h"
#include "demos/demos.h"
#include "demos/festival.h"

#include <math.h>

static bool build(workload_scene *world) {
    festival_build(world->scene, (festival_size){.props = world->count,
                                                 .robots = world->count / 100,
                                                 .trees = world->count});
    return true;
}

static bool update(workload_scene *world, uint32_t frame) {
    dance_update(world->scene, frame / 60.0);
    return dio_scene_status(world->scene) == DIO_OK;
}

/* From the demo's own viewpoint, in a loop that rises over the hillside and pans both ways. */
static dio_camera camera(const workload_scene *world, uint32_t frame) {
    (void)world;
    double angle = path_angle(frame);
    dio_camera moved = festival_demo.camera;
    moved.eye.x += 20 * sin(angle);
    moved.eye.y += 8 * (1 - cos(angle));
    moved.target.x -= 20 * sin(angle);
    moved.fov = 0;
    return moved;
}

const workload showcase_workload = {
    .name = "showcase",
    .summary = "the default demo with everything on: N props, N trees and N / 100 characters",
    .counts = {1000000},
    .software_count = 10000,
    .looks = LISTED_DEFAULT,
    .demo = &festival_demo,
    .build = build,
    .update = update,
    .camera = camera,
};
