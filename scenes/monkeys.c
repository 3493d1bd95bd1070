/* The two workloads in which only the camera moves among monkeys. */
#include "workload_kit.h"

static bool build_cloud(workload_scene *world) {
    return place_props(world, cloud_position, cloud_side(world), &(placement){0});
}

static bool build_plain(workload_scene *world) {
    return place_props(world, plain_position, plain_side(world), &(placement){0});
}

const workload cloud_workload = {
    .name = "cloud",
    .summary = "monkeys scattered through a cube, seen from its centre",
    .counts = {10000, 100000, 1000000},
    .software_count = 1000,
    .uses_monkey = true,
    .build = build_cloud,
    .camera = cloud_camera,
};

const workload plain_workload = {
    .name = "plain",
    .summary = "monkeys in rows, seen from above, with little hidden",
    .counts = {10000, 100000, 1000000},
    .software_count = 1000,
    .uses_monkey = true,
    .build = build_plain,
    .camera = plain_camera,
};
