/* The workloads of lit scenes: a level, still or with all in motion, a town of levels, and a
 * product. */
#include "procedural/sky.h"
#include "workloads/kit.h"

#include <math.h>

enum { WALKERS = 100, MOST_LOW_LIGHTS = 4 };

typedef struct level {
    dio_light *lights;
    dio_object walkers[WALKERS];
} level;

static dio_light_desc level_light(const workload_scene *world, uint32_t i) {
    bool few = world->count - 1 <= MOST_LOW_LIGHTS;
    return (dio_light_desc){
        .position = level_spot(i, few ? 3 : 6), .intensity = few ? 4 : 2, .range = few ? 8 : 6};
}

static bool build_level(workload_scene *world) {
    level *self = world->state = workload_alloc(world, 1, sizeof *self);
    if (!self || !(self->lights = workload_alloc(world, world->count, sizeof(dio_light))))
        return false;
    dio_scene_set_daylight(world->scene, &level_daylight);
    dio_spawn(world->scene, world->model, NULL);
    for (uint32_t i = 0; i + 1 < world->count; i++) {
        dio_light_desc light = level_light(world, i);
        self->lights[i] = dio_light_create(world->scene, &light);
    }
    return true;
}

static dio_camera level_camera(const workload_scene *world, uint32_t frame) {
    (void)world;
    double angle = 0.3 * (WORKLOAD_FRAMES - 1 - frame) / WORKLOAD_FRAMES;
    return (dio_camera){.eye = {-5 - 4 * cos(angle), 2, 4 * sin(angle)}, .target = {-5, 2.2, 0}};
}

static bool build_decals(workload_scene *world) {
    dio_scene_set_daylight(world->scene, &level_daylight);
    dio_spawn(world->scene, world->model, NULL);
    dio_decal_desc desc = {
        .size = {0.2f, 0.2f}, .depth = 0.3f, .texture = soft_spot(world->scene), .roughness = 0.8f};
    for (uint32_t i = 0; i < world->count; i++) {
        dio_rgb color = random_color(i, 4);
        desc.position =
            (dio_point){-11 + 22 * random_property(i, 0), 0, -5 + 10 * random_property(i, 1)};
        desc.color = (dio_rgba){color.r, color.g, color.b, 0.8f};
        dio_decal_create(world->scene, &desc);
    }
    return true;
}

static bool build_moving_level(workload_scene *world) {
    if (!build_level(world)) return false;
    level *self = world->state;
    double offsets[WALKERS];
    for (uint32_t i = 0; i < WALKERS; i++) offsets[i] = 2 * random_property(i, 4);
    return dio_spawn_many(world->scene, world->walker, WALKERS, NULL, NULL, self->walkers) &&
           dio_play_many(world->scene, WALKERS, self->walkers, &(dio_play_desc){0}, offsets, NULL);
}

/* Each walks round a circle of its own. */
static bool move_walkers(const workload_scene *world, double angle) {
    const double radius = 0.7;
    dio_point positions[WALKERS];
    dio_quat rotations[WALKERS];
    for (uint32_t i = 0; i < WALKERS; i++) {
        double turned = angle + 2 * DIO_PI * random_property(i, 2);
        positions[i] = (dio_point){-6 + 15 * random_property(i, 0) - radius * cos(turned), 0,
                                   -2 + 4 * random_property(i, 1) + radius * sin(turned)};
        rotations[i] = procedural_yaw((float)turned);
    }
    return dio_object_move_many(world->scene, WALKERS, ((level *)world->state)->walkers,
                                &(dio_transform_arrays){positions, rotations});
}

static bool update_moving_level(workload_scene *world, uint32_t frame) {
    const level *self = world->state;
    double angle = path_angle(frame);
    dio_daylight daylight = level_daylight;
    daylight.sun_direction.x += 0.1f * (float)sin(angle);
    daylight.sun_direction.z += 0.1f * (float)(1 - cos(angle));
    for (uint32_t i = 0; i + 1 < world->count; i++) {
        dio_light_desc light = level_light(world, i);
        light.position.x += 0.5 * cos(angle + i);
        light.position.z += 0.5 * sin(angle + i);
        if (!dio_light_update(world->scene, self->lights[i], &light)) return false;
    }
    return dio_scene_set_daylight(world->scene, &daylight) && move_walkers(world, angle);
}

/* The middle one stands on the origin. */
static bool build_town(workload_scene *world) {
    const double street = 6;
    dio_bounds box = dio_model_bounds(world->scene, world->model);
    dio_point *positions = workload_alloc(world, world->count, sizeof *positions);
    int64_t side = (int64_t)ceil(sqrt(world->count)), middle = side / 2;
    for (int64_t i = 0; positions && i < world->count; i++) {
        int64_t column = i % side - middle, row = i / side - middle;
        positions[i] = (dio_point){(double)column * (box.max.x - box.min.x + street), 0,
                                   (double)row * (box.max.z - box.min.z + street)};
    }
    return positions && dio_scene_set_daylight(world->scene, &level_daylight) &&
           dio_spawn_many(world->scene, world->model, world->count, NULL,
                          &(dio_transform_arrays){positions}, NULL);
}

static dio_camera town_camera(const workload_scene *world, uint32_t frame) {
    dio_bounds box = dio_model_bounds(world->scene, world->model);
    dio_point eye = {0.8 * box.max.x, box.max.y + 6, 0.8 * box.max.z};
    double angle = path_angle(frame);
    return (dio_camera){eye, {eye.x - 40 * cos(angle), eye.y - 10, eye.z - 40 * sin(angle)}};
}

static dio_object add_velvet_pebble(dio_scene *scene) {
    dio_material_desc velvet = {
        .color = {0.05f, 0.08f, 0.3f, 1}, .roughness = 0.7f, .sheen = {{0.3f, 0.4f, 0.9f}, 0.4f}};
    return dio_object_create(scene, &(dio_object_desc){procedural_blob(scene, 64, 48, 5),
                                                       dio_material_create(scene, &velvet),
                                                       .scale = {0.7f, 0.35f, 0.5f}});
}

static bool light_product(const workload_scene *world) {
    if (!world->panorama) return sky_set_evening(world->scene), true;
    return dio_scene_set_daylight(world->scene, &(dio_daylight){0}) &&
           dio_scene_load_environment(world->scene, world->panorama);
}

static bool build_product(workload_scene *world) {
    dio_scene *scene = world->scene;
    dio_bounds *box = world->state = workload_alloc(world, 1, sizeof *box);
    dio_object product =
        dio_is_null(world->model) ? add_velvet_pebble(scene) : dio_spawn(scene, world->model, NULL);
    if (!box || dio_is_null(product)) return false;
    *box = dio_object_bounds(scene, product);
    float side = 20 * (float)(box->max.x - box->min.x);
    dio_material_desc catcher = {.alpha_mode = DIO_ALPHA_BLEND, .shadow_catcher = true};
    dio_object_create(scene, &(dio_object_desc){dio_mesh_plane(scene, side, side),
                                                dio_material_create(scene, &catcher),
                                                .position = {0, box->min.y}});
    return light_product(world);
}

static dio_camera product_camera(const workload_scene *world, uint32_t frame) {
    double angle = 0.5 + 0.4 * sin(path_angle(frame));
    return dio_camera_frame((dio_camera){.eye = {sin(angle), 0.35, cos(angle)}, .fov = 0.6f},
                            *(const dio_bounds *)world->state, 16.0f / 9);
}

const workload level_workload = {
    .name = "level",
    .summary = "a level under the sun and N - 1 point lights with shadows",
    .counts = {1, 5, 33},
    .software_count = 5,
    .uses_level = true,
    .looks = LISTED_DEFAULT,
    .build = build_level,
    .camera = level_camera,
};

const workload level_moving_workload = {
    .name = "level-moving",
    .summary = "the same with every light moving, and 100 characters walking",
    .counts = {33},
    .software_count = 5,
    .uses_walker = true,
    .uses_level = true,
    .looks = LISTED_DEFAULT,
    .build = build_moving_level,
    .update = update_moving_level,
    .camera = level_camera,
};

const workload town_workload = {
    .name = "town",
    .summary = "copies of the level, seen from a roof",
    .counts = {400},
    .software_count = 9,
    .uses_level = true,
    .looks = LISTED_DEFAULT,
    .build = build_town,
    .camera = town_camera,
};

const workload product_workload = {
    .name = "product",
    .summary = "one model on a shadow catcher, under a panorama",
    .counts = {1},
    .software_count = 1,
    .uses_product = true,
    .looks = LISTED_DEFAULT,
    .build = build_product,
    .camera = product_camera,
};

const workload decals_workload = {
    .name = "decals",
    .looks = LISTED_DEFAULT,
    .summary = "level with one light, and decals all over its floor",
    .counts = {10000},
    .software_count = 1000,
    .extra = true,
    .uses_level = true,
    .build = build_decals,
    .camera = level_camera,
};
