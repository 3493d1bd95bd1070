/* Every cube is given a new height and yaw each frame. Both are a constant angle of the cube's plus
 * one that all share, so the angle-sum formulas need no sine or cosine per cube. */
#include "workloads/kit.h"

#include <math.h>

enum { LOOK_AHEAD = 3072 }; /* bytes; the processor's own fetching stops at each page */

typedef struct cube {
    float height;
    float phase_sin, phase_cos;
    float half_yaw_sin, half_yaw_cos;
} cube;

typedef struct swarm {
    scattered placed;
    cube *cubes;
} swarm;

static bool build(workload_scene *world) {
    swarm *s = world->state = workload_alloc(world, 1, sizeof *s);
    if (!s) return false;
    world->prop.mesh = dio_mesh_box(world->scene, (dio_vec3){1, 1, 1});
    s->cubes = workload_alloc(world, world->count, sizeof *s->cubes);
    if (!s->cubes || !place_props(world, cloud_position, cloud_side(world), &s->placed))
        return false;
    for (uint32_t i = 0; i < world->count; i++) {
        float phase = (float)(2 * DIO_PI * random_property(i, 4));
        s->cubes[i] = (cube){(float)s->placed.positions[i].y, sinf(phase), cosf(phase),
                             s->placed.rotations[i].y, s->placed.rotations[i].w};
    }
    return true;
}

#ifdef __x86_64__
__attribute__((target("prfchw"))) /* without which a fetch for writing is a plain one */
#endif
static bool
update(workload_scene *world, uint32_t frame) {
    const swarm *s = world->state;
    scattered placed = s->placed;
    float bob_sin = sinf((float)frame / 10), bob_cos = cosf((float)frame / 10);
    dio_quat turn = procedural_yaw((float)frame / 60);
    for (uint32_t i = 0; i < world->count; i++) {
        __builtin_prefetch((char *)&s->cubes[i] + LOOK_AHEAD);
        __builtin_prefetch((char *)&placed.positions[i] + LOOK_AHEAD, 1);
        __builtin_prefetch((char *)&placed.rotations[i] + LOOK_AHEAD, 1);
        cube c = s->cubes[i];
        placed.positions[i].y = c.height + bob_sin * c.phase_cos + bob_cos * c.phase_sin;
        placed.rotations[i].y = c.half_yaw_sin * turn.w + c.half_yaw_cos * turn.y;
        placed.rotations[i].w = c.half_yaw_cos * turn.w - c.half_yaw_sin * turn.y;
    }
    return dio_object_move_many(world->scene, world->count, placed.objects,
                                &(dio_transform_arrays){placed.positions, placed.rotations});
}

const workload swarm_workload = {
    .name = "swarm",
    .looks = LISTED_BOTH,
    .summary = "cubes that the program moves, every one in every frame",
    .counts = {10000, 100000, 1000000},
    .software_count = 10000,
    .build = build,
    .update = update,
    .camera = swarm_camera,
};
