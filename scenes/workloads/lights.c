/* Plain's monkeys on a floor at night, each with a light that circles it. A light reaches past its
 * neighbours, so about a dozen light each point. */
#include "workloads/kit.h"

#include <math.h>

static dio_light_desc light_at(uint32_t i, double side, uint32_t frame) {
    dio_point at = plain_position(i, side);
    double angle = frame / 10.0 + 2 * DIO_PI * random_property(i, 4);
    return (dio_light_desc){.position = {at.x + 2 * cos(angle), 1.5, at.z + 2 * sin(angle)},
                            .color = random_color(i, 5),
                            .intensity = 20,
                            .range = 8};
}

static bool build(workload_scene *world) {
    dio_scene *scene = world->scene;
    double side = plain_side(world);
    dio_light *lights = world->state = workload_alloc(world, world->count, sizeof *lights);
    if (!lights || !place_props(world, plain_position, side, &(scattered){0})) return false;
    dio_object_create(scene, &(dio_object_desc){dio_mesh_plane(scene, (float)side, (float)side),
                                                .position = {-2, -1, -2}});
    for (uint32_t i = 0; i < world->count; i++) {
        dio_light_desc light = light_at(i, side, 0);
        lights[i] = dio_light_create(scene, &light);
    }
    return dio_scene_set_daylight(scene, &(dio_daylight){0});
}

static bool update(workload_scene *world, uint32_t frame) {
    const dio_light *lights = world->state;
    double side = plain_side(world);
    for (uint32_t i = 0; i < world->count; i++) {
        dio_light_desc light = light_at(i, side, frame);
        if (!dio_light_update(world->scene, lights[i], &light)) return false;
    }
    return true;
}

const workload lights_workload = {
    .name = "lights",
    .summary = "plain at night, with a moving light for each monkey",
    .counts = {500, 5000},
    .software_count = 100,
    .extra = true,
    .uses_monkey = true,
    .build = build,
    .update = update,
    .camera = plain_camera,
};
