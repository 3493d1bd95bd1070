/* The two workloads of skinned characters. */
#include "workloads/kit.h"

#include <math.h>

enum { ONE_FADES_IN = 10, FADE_FRAMES = 30 };

static const double spacing = 1.5;

typedef struct parade {
    dio_object *walkers;
    uint32_t *fades; /* for each that fades, 1 + the number of the fade that it is in */
    uint32_t clip_count;
} parade;

static double crowd_side(const workload_scene *world) {
    return spacing * ceil(sqrt(world->count));
}

static dio_point crowd_position(uint32_t i, double side) {
    return row_position(i, side, spacing);
}

static dio_object *spawn_walkers(workload_scene *world) {
    scattered placed;
    dio_object *walkers = workload_alloc(world, world->count, sizeof *walkers);
    double *offsets = workload_alloc(world, world->count, sizeof *offsets);
    if (!walkers || !offsets || !lay_out(world, crowd_position, crowd_side(world), &placed))
        return NULL;
    for (uint32_t i = 0; i < world->count; i++) offsets[i] = 2 * random_property(i, 4);
    bool spawned =
        dio_spawn_many(world->scene, world->walker, world->count, NULL,
                       &(dio_transform_arrays){placed.positions, placed.rotations}, walkers) &&
        dio_play_many(world->scene, world->count, walkers, &(dio_play_desc){0}, offsets, NULL);
    return spawned ? walkers : NULL;
}

static bool build_crowd(workload_scene *world) {
    return spawn_walkers(world) != NULL;
}

static dio_camera crowd_camera(const workload_scene *world, uint32_t frame) {
    double side = crowd_side(world);
    return orbit_camera(side / 2, side / 4, frame);
}

const workload crowd_workload = {
    .name = "crowd",
    .looks = LISTED_BOTH,
    .summary = "skinned walkers in rows, each at its own point in the clip",
    .counts = {1000, 10000, 100000},
    .software_count = 400,
    .uses_walker = true,
    .build = build_crowd,
    .camera = crowd_camera,
};

/* Skeletons name their joints as they please, so the hand is the one furthest to the side. */
static const char *find_hand(dio_scene *scene, dio_object resting) {
    const char *hand = "";
    double furthest = -1;
    dio_joint_info info;
    dio_affine pose;
    for (uint32_t i = 0; i < dio_joint_count(scene, resting); i++) {
        if (!dio_joint_get(scene, resting, i, &info) || !info.name ||
            !dio_joint_world(scene, resting, i, &pose) || fabs(pose.origin.x) <= furthest)
            continue;
        furthest = fabs(pose.origin.x);
        hand = info.name;
    }
    return hand;
}

static bool hand_out_props(workload_scene *world, const dio_object *walkers) {
    dio_scene *scene = world->scene;
    dio_object resting = dio_spawn(scene, world->walker, NULL);
    const char *hand = find_hand(scene, resting);
    world->prop.mesh = dio_mesh_capsule(scene, 0.03f, 0.6f);
    bool held = true;
    for (uint32_t i = 0; held && i < world->count; i++)
        held = dio_object_attach(scene, dio_object_create(scene, &world->prop), walkers[i], hand);
    return held && dio_object_destroy(scene, resting);
}

static bool build_parade(workload_scene *world) {
    dio_model_desc walker;
    parade *p = world->state = workload_alloc(world, 1, sizeof *p);
    if (!p || !dio_model_get(world->scene, world->walker, &walker)) return false;
    p->clip_count = (uint32_t)walker.clip_count;
    p->fades = workload_alloc(world, world->count / ONE_FADES_IN + 1, sizeof *p->fades);
    p->walkers = spawn_walkers(world);
    return p->fades && p->walkers && hand_out_props(world, p->walkers);
}

/* Each of the tenth starts a new fade as its last one ends, and they take turns to. A walker with
 * one clip fades to another point in it. */
static bool update_parade(workload_scene *world, uint32_t frame) {
    const parade *p = world->state;
    for (uint32_t k = 0, i = 0; i < world->count; k++, i += ONE_FADES_IN) {
        uint32_t fade = 1 + (frame + k) / FADE_FRAMES;
        if (p->fades[k] == fade) continue;
        p->fades[k] = fade;
        dio_play_desc next = {.clip_index = fade % p->clip_count,
                              .offset = 2 * random_property(i + fade, 5),
                              .fade = FADE_FRAMES / 60.0f};
        if (!dio_play(world->scene, p->walkers[i], &next)) return false;
    }
    return true;
}

/* Round the edge of the crowd, looking level across it. */
static dio_camera parade_camera(const workload_scene *world, uint32_t frame) {
    dio_camera camera = orbit_camera(crowd_side(world) / 2, 1.7, frame);
    camera.target.y = camera.eye.y;
    return camera;
}

const workload parade_workload = {
    .name = "parade",
    .summary = "walkers from eye level, each holding a prop; a tenth are cross-fading",
    .counts = {10000},
    .software_count = 400,
    .uses_walker = true,
    .build = build_parade,
    .update = update_parade,
    .camera = parade_camera,
};
