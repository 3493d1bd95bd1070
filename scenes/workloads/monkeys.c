/* The workloads in which only the camera moves among monkeys. */
#include "workloads/kit.h"

static bool build_cloud(workload_scene *world) {
    return place_props(world, cloud_position, cloud_side(world), &(scattered){0});
}

static bool build_plain(workload_scene *world) {
    return place_props(world, plain_position, plain_side(world), &(scattered){0});
}

static bool override_at_random(dio_scene *scene, dio_object object, uint32_t seed) {
    return dio_override(
        scene, object,
        &(dio_override_desc){.fields = DIO_FIELD_MULTIPLY | DIO_FIELD_ROUGHNESS,
                             .multiply = random_color(seed, 4),
                             .roughness = 0.3f + 0.6f * (float)random_property(seed, 7)});
}

static bool build_overrides(workload_scene *world) {
    scattered placed;
    if (!place_props(world, plain_position, plain_side(world), &placed)) return false;
    for (uint32_t i = 0; i < world->count; i++)
        if (!override_at_random(world->scene, placed.objects[i], i)) return false;
    return true;
}

const workload cloud_workload = {
    .name = "cloud",
    .looks = LISTED_BOTH,
    .summary = "monkeys scattered through a cube, seen from its centre",
    .counts = {10000, 100000, 1000000},
    .software_count = 1000,
    .uses_monkey = true,
    .build = build_cloud,
    .camera = cloud_camera,
};

const workload plain_workload = {
    .name = "plain",
    .looks = LISTED_BOTH,
    .summary = "monkeys in rows, seen from above, with little hidden",
    .counts = {10000, 100000, 1000000},
    .software_count = 1000,
    .uses_monkey = true,
    .build = build_plain,
    .camera = plain_camera,
};

const workload overrides_workload = {
    .name = "overrides",
    .summary = "plain, with each monkey's colour and roughness overridden",
    .counts = {100000},
    .software_count = 1000,
    .uses_monkey = true,
    .build = build_overrides,
    .camera = plain_camera,
};

const workload pick_workload = {
    .name = "pick",
    .summary = "asking what is at a pixel of plain's first frame, and waiting for the answer",
    .counts = {100000},
    .software_count = 1000,
    .uses_monkey = true,
    .times_picks = true,
    .build = build_plain,
    .camera = plain_camera,
};
