/* A square of city blocks, each with one building and a hundred monkeys: nine in ten indoors, the
 * rest on the pavement. A street runs along the Z axis, and the camera walks down it. */
#include "workloads/kit.h"

#include <math.h>

enum { MONKEYS_PER_BLOCK = 100, ONE_OUTSIDE_IN = 10 };

static const double block_pitch = 40, building_width = 26, pavement_offset = 15, floor_height = 3;
static const double monkey_radius = 1.7, longest_walk = 120, eye_height = 1.7;

/* An even number of blocks, so that the middle is a street. */
static double city_side(const workload_scene *world) {
    return 2 * block_pitch * ceil(sqrt((double)world->count / MONKEYS_PER_BLOCK) / 2);
}

static uint32_t blocks_across(double side) {
    return (uint32_t)(side / block_pitch);
}

static dio_point block_centre(uint32_t block, double side) {
    uint32_t column = block % blocks_across(side), row = block / blocks_across(side);
    return (dio_point){(column + 0.5) * block_pitch - side / 2, 0,
                       (row + 0.5) * block_pitch - side / 2};
}

static double floors_of(uint32_t block) {
    return 4 + floor(16 * random_property(block, 5));
}

static dio_point monkey_position(uint32_t i, double side) {
    uint32_t blocks = blocks_across(side) * blocks_across(side);
    uint32_t block = i % blocks, resident = i / blocks;
    dio_point at = block_centre(block, side);
    double u = 2 * random_property(i, 0) - 1, v = 2 * random_property(i, 1) - 1;
    if (resident % ONE_OUTSIDE_IN != 0) {
        double reach = building_width / 2 - monkey_radius;
        double storey = floor(floors_of(block) * random_property(i, 2));
        return (dio_point){at.x + u * reach, 1 + storey * floor_height, at.z + v * reach};
    }
    double along = u * pavement_offset, out = copysign(pavement_offset, v);
    return random_property(i, 2) < 0.5 ? (dio_point){at.x + along, 1, at.z + out}
                                       : (dio_point){at.x + out, 1, at.z + along};
}

static bool build(workload_scene *world) {
    dio_scene *scene = world->scene;
    double side = city_side(world);
    dio_object_create(scene,
                      &(dio_object_desc){.mesh = dio_mesh_plane(scene, (float)side, (float)side),
                                         .material = procedural_paint(scene, 0x606468, 0.9f)});
    dio_object_desc building = {.mesh = dio_mesh_box(scene, (dio_vec3){1, 1, 1}),
                                .material = procedural_paint(scene, 0xb8c0c8, 0.9f)};
    for (uint32_t block = 0; block < blocks_across(side) * blocks_across(side); block++) {
        double height = floors_of(block) * floor_height;
        building.position = block_centre(block, side);
        building.position.y = height / 2;
        building.scale = (dio_vec3){(float)building_width, (float)height, (float)building_width};
        dio_object_create(scene, &building);
    }
    return place_props(world, monkey_position, side, &(scattered){0});
}

/* Down the street and back, looking left and right, so that the path has no cut. */
static dio_camera camera(const workload_scene *world, uint32_t frame) {
    double angle = path_angle(frame), heading = 0.6 * sin(2 * angle);
    double z = fmin(longest_walk, city_side(world)) / 2 * cos(angle);
    return (dio_camera){.eye = {0, eye_height, z},
                        .target = {10 * sin(heading), eye_height + 1, z - 10 * cos(heading)}};
}

const workload city_workload = {
    .name = "city",
    .summary = "a walk between buildings that hide nearly all of the monkeys",
    .counts = {100000, 1000000},
    .software_count = 1000,
    .uses_monkey = true,
    .build = build,
    .camera = camera,
};
