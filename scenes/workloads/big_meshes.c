/* The workloads of one large mesh: a scan that is left alone, and a sheet of waves that is not. */
#include "workloads/kit.h"

#include <math.h>

typedef struct waves {
    uint32_t side; /* vertices along each */
    dio_vec3 *positions, *normals;
    dio_vec2 *profile; /* a wave's height and slope at each step along a side */
    dio_mesh_desc desc;
} waves;

/* Weathered at every scale, so that simplifying it is no gift. */
static dio_vec3 weather(dio_vec3 p, uint32_t seed) {
    (void)seed;
    double lumps = noise_at(4 * p.x, 4 * p.z, 6) + noise_at(4 * p.y, 3 * (p.x - p.z), 6);
    float swell = 0.85f + 0.12f * (float)lumps;
    return (dio_vec3){swell * p.x, swell * p.y, swell * p.z};
}

static bool build_scan(workload_scene *world) {
    uint32_t cells = cells_a_side(world->count);
    lathe_point *outline = workload_alloc(world, cells + 1, sizeof *outline);
    if (!outline) return false;
    for (uint32_t i = 0; i <= cells; i++) {
        float angle = (float)(2 * DIO_PI * (i % cells) / cells);
        outline[i] = (lathe_point){1 + 0.4f * cosf(angle), 0.4f * sinf(angle)};
    }
    world->prop.mesh = procedural_lathe(
        world->scene, &(lathe_desc){outline, cells + 1, cells, .smooth = true, .warp = weather});
    return !dio_is_null(dio_object_create(world->scene, &world->prop));
}

/* The sum of one wave along X and the same along Z, over a square of 3 m. */
static void shape_waves(const waves *w, uint32_t frame) {
    float step = 3 / (float)(w->side - 1);
    for (uint32_t i = 0; i < w->side; i++) {
        float phase = 8 * step * (float)i + (float)frame / 10;
        w->profile[i] = (dio_vec2){0.04f * sinf(phase), 8 * 0.04f * cosf(phase)};
    }
    for (uint32_t z = 0, at = 0; z < w->side; z++) {
        for (uint32_t x = 0; x < w->side; x++, at++) {
            w->positions[at] = (dio_vec3){step * (float)x - 1.5f, w->profile[x].x + w->profile[z].x,
                                          step * (float)z - 1.5f};
            w->normals[at] = (dio_vec3){-w->profile[x].y, 1, -w->profile[z].y};
        }
    }
}

static bool build_waves(workload_scene *world) {
    waves *w = world->state = workload_alloc(world, 1, sizeof *w);
    if (!w) return false;
    uint32_t cells = cells_a_side(world->count), side = w->side = cells + 1;
    w->positions = workload_alloc(world, (size_t)side * side, sizeof *w->positions);
    w->normals = workload_alloc(world, (size_t)side * side, sizeof *w->normals);
    w->profile = workload_alloc(world, side, sizeof *w->profile);
    uint32_t *indices = workload_alloc(world, (size_t)6 * cells * cells, sizeof *indices);
    if (!w->positions || !w->normals || !w->profile || !indices) return false;
    for (uint32_t cell = 0, *end = indices; cell < cells * cells; cell++) {
        uint32_t at = cell + cell / cells;
        const uint32_t quad[] = {at, at + side, at + 1, at + 1, at + side, at + side + 1};
        for (size_t corner = 0; corner < LENGTH_OF(quad); corner++) *end++ = quad[corner];
    }
    w->desc = (dio_mesh_desc){.vertex_count = (size_t)side * side,
                              .positions = w->positions,
                              .normals = w->normals,
                              .index_count = (size_t)6 * cells * cells,
                              .indices = indices,
                              .dynamic = true};
    shape_waves(w, 0);
    world->prop.mesh = dio_mesh_create(world->scene, &w->desc);
    return !dio_is_null(dio_object_create(world->scene, &world->prop));
}

static bool update_waves(workload_scene *world, uint32_t frame) {
    const waves *w = world->state;
    shape_waves(w, frame);
    return dio_mesh_update(world->scene, world->prop.mesh, &w->desc);
}

static dio_camera close_camera(const workload_scene *world, uint32_t frame) {
    (void)world;
    return orbit_camera(2.2, 1.4, frame);
}

const workload scan_workload = {
    .name = "scan",
    .summary = "one weathered ring of N triangles, from close by",
    .counts = {1000000, 10000000},
    .software_count = 100000,
    .extra = true,
    .build = build_scan,
    .camera = close_camera,
};

const workload remesh_workload = {
    .name = "remesh",
    .summary = "a sheet of waves, of N triangles, rewritten every frame",
    .counts = {100000, 1000000},
    .software_count = 20000,
    .extra = true,
    .build = build_waves,
    .update = update_waves,
    .camera = close_camera,
};
