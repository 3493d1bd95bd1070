#include "workloads/kit.h"

#include <math.h>
#include <stdlib.h>

static const double plain_spacing = 4;

typedef struct workload_block {
    struct workload_block *next;
    max_align_t memory[];
} workload_block;

void *workload_alloc(workload_scene *world, size_t count, size_t size) {
    workload_block *block = procedural_alloc(world->scene, 1, sizeof *block + count * size);
    if (!block) return NULL;
    block->next = world->blocks;
    world->blocks = block;
    world->own_bytes += count * size;
    return block->memory;
}

void workload_free(workload_scene *world) {
    if (world->workload && world->workload->end) world->workload->end(world);
    while (world->blocks) {
        workload_block *block = world->blocks;
        world->blocks = block->next;
        free(block);
    }
}

double cloud_side(const workload_scene *world) {
    return 6 * cbrt(world->count);
}

dio_point cloud_position(uint32_t i, double side) {
    return (dio_point){(random_property(i, 0) - 0.5) * side, (random_property(i, 1) - 0.5) * side,
                       (random_property(i, 2) - 0.5) * side};
}

double plain_side(const workload_scene *world) {
    return plain_spacing * ceil(sqrt(world->count));
}

dio_point row_position(uint32_t i, double side, double spacing) {
    uint32_t row_length = (uint32_t)(side / spacing);
    uint32_t column = i % row_length, row = i / row_length;
    return (dio_point){spacing * column - side / 2, 0, spacing * row - side / 2};
}

dio_point plain_position(uint32_t i, double side) {
    return row_position(i, side, plain_spacing);
}

dio_quat random_yaw(uint32_t i) {
    return procedural_yaw((float)(2 * DIO_PI * random_property(i, 3)));
}

uint32_t cells_a_side(uint32_t triangles) {
    return (uint32_t)fmax(3, ceil(sqrt(triangles / 2.0)));
}

bool lay_out(workload_scene *world, layout *position, double side, scattered *out) {
    *out = (scattered){.positions = workload_alloc(world, world->count, sizeof(dio_point)),
                       .rotations = workload_alloc(world, world->count, sizeof(dio_quat))};
    if (!out->positions || !out->rotations) return false;
    for (uint32_t i = 0; i < world->count; i++) {
        out->positions[i] = position(i, side);
        out->rotations[i] = random_yaw(i);
    }
    return true;
}

bool place_props(workload_scene *world, layout *position, double side, scattered *out) {
    if (!lay_out(world, position, side, out)) return false;
    out->objects = workload_alloc(world, world->count, sizeof(dio_object));
    return out->objects &&
           dio_object_create_many(world->scene, world->count, &world->prop,
                                  &(dio_transform_arrays){out->positions, out->rotations},
                                  out->objects);
}

const dio_daylight level_daylight = {
    {-0.2f, -1, -0.15f}, {3, 3, 3}, {0.4f, 0.4f, 0.4f}, {0.4f, 0.4f, 0.4f}, {0.4f, 0.4f, 0.4f}};

dio_point level_spot(uint32_t i, double height) {
    return (dio_point){-10 + 19 * fmod(0.618 * i + 0.2, 1),
                       1 + (height - 1) * fmod(0.271 * i + 0.5, 1),
                       -3.5 + 6.5 * fmod(0.377 * i + 0.3, 1)};
}

double path_angle(uint32_t frame) {
    return 2 * DIO_PI * frame / WORKLOAD_FRAMES;
}

dio_camera orbit_camera(double radius, double height, uint32_t frame) {
    double angle = path_angle(frame);
    return (dio_camera){.eye = {radius * cos(angle), height, radius * sin(angle)}};
}

dio_camera cloud_camera(const workload_scene *world, uint32_t frame) {
    (void)world;
    double angle = path_angle(frame);
    return (dio_camera){.target = {-sin(angle), 0, -cos(angle)}};
}

dio_camera plain_camera(const workload_scene *world, uint32_t frame) {
    double side = plain_side(world);
    return orbit_camera(side / 2, side / 4, frame);
}

dio_camera swarm_camera(const workload_scene *world, uint32_t frame) {
    double side = cloud_side(world);
    return orbit_camera(1.2 * side, 0.3 * side, frame);
}

dio_texture soft_spot(dio_scene *scene) {
    enum { SIZE = 64 };
    uint8_t texels[SIZE][SIZE][4];
    for (int y = 0; y < SIZE; y++)
        for (int x = 0; x < SIZE; x++) {
            double radius = hypot(x + 0.5 - SIZE / 2.0, y + 0.5 - SIZE / 2.0) / (SIZE / 2.0);
            texels[y][x][0] = texels[y][x][1] = texels[y][x][2] = 255;
            texels[y][x][3] = (uint8_t)(255 * fmax(1 - radius * radius, 0));
        }
    return dio_texture_create(scene, &(dio_texture_desc){SIZE, SIZE, texels[0][0]});
}
