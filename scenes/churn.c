/* Each frame a hundredth of cloud's monkeys, from all over, give way to new ones in new places. So
 * cloud is the still scene to compare with. */
#include "workload_kit.h"

enum { TURNS = 100 };

typedef struct churn {
    placement placed; /* once built, its positions and rotations are scratch space */
    dio_object *batch;
    uint32_t turn, created;
} churn;

static bool build(workload_scene *world) {
    churn *c = world->state = workload_alloc(world, 1, sizeof *c);
    if (!c) return false;
    c->batch = workload_alloc(world, world->count / TURNS + 1, sizeof *c->batch);
    c->created = world->count;
    return c->batch && place_props(world, cloud_position, cloud_side(world), &c->placed);
}

static bool update(workload_scene *world, uint32_t frame) {
    (void)frame;
    churn *c = world->state;
    placement placed = c->placed;
    double side = cloud_side(world);
    uint32_t first = c->turn++ % TURNS, count = 0;
    for (uint32_t slot = first; slot < world->count; slot += TURNS, count++) {
        c->batch[count] = placed.objects[slot];
        placed.positions[count] = cloud_position(c->created, side);
        placed.rotations[count] = random_yaw(c->created++);
    }
    if (!dio_objects_destroy(world->scene, count, c->batch) ||
        !dio_objects_create(world->scene, count, &world->prop,
                            &(dio_transforms){placed.positions, placed.rotations}, c->batch))
        return false;
    for (uint32_t i = 0; i < count; i++) placed.objects[first + i * TURNS] = c->batch[i];
    return true;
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
