/* Each frame a hundredth of cloud's monkeys, from all over, give way to new ones in new places. So
 * cloud is the still scene to compare with. */
#include "workloads/kit.h"

enum { TURNS = 100 };

typedef struct churn {
    scattered placed;    /* once built, its positions and rotations are scratch space */
    dio_object *batches; /* a row for each turn, which has every hundredth object */
    uint32_t row_length, turn, created;
} churn;

static bool build(workload_scene *world) {
    churn *c = world->state = workload_alloc(world, 1, sizeof *c);
    if (!c) return false;
    c->row_length = world->count / TURNS + 1;
    c->created = world->count;
    c->batches = workload_alloc(world, (size_t)TURNS * c->row_length, sizeof *c->batches);
    if (!c->batches || !place_props(world, cloud_position, cloud_side(world), &c->placed))
        return false;
    for (uint32_t i = 0; i < world->count; i++)
        c->batches[i % TURNS * c->row_length + i / TURNS] = c->placed.objects[i];
    return true;
}

static bool update(workload_scene *world, uint32_t frame) {
    (void)frame;
    churn *c = world->state;
    scattered placed = c->placed;
    double side = cloud_side(world);
    uint32_t row = c->turn++ % TURNS, count = (world->count + TURNS - 1 - row) / TURNS;
    dio_object *batch = c->batches + row * c->row_length;
    for (uint32_t i = 0; i < count; i++) {
        placed.positions[i] = cloud_position(c->created, side);
        placed.rotations[i] = random_yaw(c->created++);
    }
    return dio_object_destroy_many(world->scene, count, batch) &&
           dio_object_create_many(world->scene, count, &world->prop,
                                  &(dio_transform_arrays){placed.positions, placed.rotations},
                                  batch);
}

const workload churn_workload = {
    .name = "churn",
    .summary = "cloud, with a hundredth destroyed and as many created each frame",
    .counts = {1000000},
    .software_count = 1000,
    .uses_monkey = true,
    .build = build,
    .update = update,
    .camera = cloud_camera,
};
