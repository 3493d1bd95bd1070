/* Cubes laid out as plain under one root, which turns every frame and so moves them all. */
#include "workloads/kit.h"

static bool build_root(workload_scene *world) {
    world->prop.parent = dio_object_create(world->scene, &(dio_object_desc){0});
    world->prop.mesh = dio_mesh_box(world->scene, (dio_vec3){2, 2, 2});
    return !dio_is_null(world->prop.parent);
}

static bool build_wide(workload_scene *world) {
    return build_root(world) &&
           place_props(world, plain_position, plain_side(world), &(scattered){0});
}

static bool build_deep(workload_scene *world) {
    if (!build_root(world)) return false;
    dio_object_desc link = world->prop;
    dio_point from = {0};
    double side = plain_side(world);
    for (uint32_t i = 0; i < world->count && !dio_is_null(link.parent); i++) {
        dio_point at = plain_position(i, side);
        link.position = (dio_point){at.x - from.x, 0, at.z - from.z};
        link.parent = dio_object_create(world->scene, &link);
        from = at;
    }
    return !dio_is_null(link.parent);
}

static bool turn_root(workload_scene *world, uint32_t frame) {
    return dio_object_set_rotation(world->scene, world->prop.parent,
                                   procedural_yaw((float)frame / 60));
}

const workload hierarchy_deep_workload = {
    .name = "hierarchy-deep",
    .summary = "cubes, each the child of the last, whose root turns every frame",
    .counts = {100000, 1000000},
    .software_count = 10000,
    .extra = true,
    .build = build_deep,
    .update = turn_root,
    .camera = plain_camera,
};

const workload hierarchy_wide_workload = {
    .name = "hierarchy-wide",
    .summary = "the same, with every cube a child of the root",
    .counts = {100000, 1000000},
    .software_count = 10000,
    .extra = true,
    .build = build_wide,
    .update = turn_root,
    .camera = plain_camera,
};
