/* What the workloads share: memory, layouts and camera paths. */
#ifndef DIORAMA_SCENES_WORKLOADS_KIT_H
#define DIORAMA_SCENES_WORKLOADS_KIT_H

#include "procedural/noise.h"
#include "procedural/procedural.h"
#include "workloads/workloads.h"

extern const workload cloud_workload, plain_workload, swarm_workload, city_workload,
    variety_workload, churn_workload, forest_workload, smoke_workload, debug_workload,
    interior_workload, crowd_workload, parade_workload, pick_workload, overrides_workload,
    showcase_workload, load_large_workload, load_nodes_workload, load_small_workload, scan_workload,
    remesh_workload, points_workload, hierarchy_deep_workload, hierarchy_wide_workload,
    labels_workload, lights_workload, growth_workload, level_workload, level_moving_workload,
    town_workload, product_workload, cameras_simple_workload, cameras_arms_workload,
    cameras_level_workload, toon_workload, programs_workload, decals_workload, particles_workload,
    streaming_workload;

/* As procedural_alloc, but workload_free frees it. */
void *workload_alloc(workload_scene *world, size_t count, size_t size);

/* Where object i stands, in a layout of the given side in metres. */
typedef dio_point layout(uint32_t i, double side);

/* A cube filled at random, and a square filled in rows 4 m apart; both centred on the origin. */
layout cloud_position, plain_position;
double cloud_side(const workload_scene *world);
double plain_side(const workload_scene *world);

/* A square filled in rows, at any spacing. */
dio_point row_position(uint32_t i, double side, double spacing);

/* Object i's turn about Y, in every layout. */
dio_quat random_yaw(uint32_t i);

/* From thing i's properties k to k + 2. */
static inline dio_rgb random_color(uint32_t i, uint32_t k) {
    return (dio_rgb){(float)random_property(i, k), (float)random_property(i, k + 1),
                     (float)random_property(i, k + 2)};
}

/* Of a square of cells, each two triangles, that has about this many. */
uint32_t cells_a_side(uint32_t triangles);

typedef struct scattered {
    dio_object *objects;
    dio_point *positions;
    dio_quat *rotations;
} scattered;

/* Gives world->count positions and rotations, and no objects. They last until workload_free. */
bool lay_out(workload_scene *world, layout *position, double side, scattered *out);

/* The same, with an object like world->prop at each. */
bool place_props(workload_scene *world, layout *position, double side, scattered *out);

/* An even sky and a high sun, for a level. */
extern const dio_daylight level_daylight;

/* The i-th of some spots that are spread evenly through a level's hall, up to this height. */
dio_point level_spot(uint32_t i, double height);

/* White, and fading out from its middle. */
dio_texture soft_spot(dio_scene *scene);

/* One full turn over the path. */
double path_angle(uint32_t frame);

dio_camera orbit_camera(double radius, double height, uint32_t frame);
dio_camera cloud_camera(const workload_scene *world, uint32_t frame);
dio_camera plain_camera(const workload_scene *world, uint32_t frame);
dio_camera swarm_camera(const workload_scene *world, uint32_t frame);

#endif
