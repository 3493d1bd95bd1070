/* A field of fountains. */
#include "workloads/kit.h"

#include <math.h>

enum { PARTICLES_EACH = 1000 };

static bool build_particles(workload_scene *world) {
    dio_sprite_desc spark = {soft_spot(world->scene), {1, 0.6f, 0.2f}, DIO_FACING_CAMERA};
    dio_emitter_desc fountain = {dio_sprite_create(world->scene, &spark),
                                 .rate = PARTICLES_EACH / 2.0f,
                                 .head_start = 2,
                                 .lifetime = 2,
                                 .speed = 9,
                                 .speed_variation = 0.3f,
                                 .spread = 0.3f,
                                 .gravity = {0, -9.8f, 0},
                                 .turbulence = 0.5f,
                                 .size = {0.1f, 0.1f}};
    uint32_t fountains = (world->count + PARTICLES_EACH - 1) / PARTICLES_EACH;
    double side = 4 * ceil(sqrt(fountains));
    dio_object_create(world->scene,
                      &(dio_object_desc){dio_mesh_plane(world->scene, (float)side, (float)side),
                                         world->prop.material});
    for (uint32_t i = 0; i < fountains; i++) {
        fountain.position = plain_position(i, side), fountain.seed = i;
        dio_emitter_create(world->scene, &fountain);
    }
    return true;
}

static dio_camera particles_camera(const workload_scene *world, uint32_t frame) {
    double side = 4 * ceil(sqrt((double)world->count / PARTICLES_EACH)) + 4;
    return orbit_camera(0.8 * side, 0.5 * side, frame);
}

const workload particles_workload = {
    .name = "particles",
    .looks = LISTED_BOTH,
    .summary = "fountains of a thousand blended particles each, all in view",
    .counts = {1000000},
    .software_count = 10000,
    .extra = true,
    .build = build_particles,
    .camera = particles_camera,
};
