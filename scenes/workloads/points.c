/* An airborne laser scan of wooded hills, with a colour for each point, in tiles as surveys are. */
#include "workloads/kit.h"

#include <math.h>

enum { TILES = 4, CELLS = 512 }; /* along a side */

static const float side = 1000, tallest_hill = 220, tallest_tree = 22;

typedef struct survey {
    dio_vec2
        *land; /* at each corner of the cells: the ground's height, and the canopy's above it */
    dio_vec3 *positions;
    dio_rgba *colors;
} survey;

static void shape_land(dio_vec2 *land) {
    for (uint32_t z = 0; z <= CELLS; z++)
        for (uint32_t x = 0; x <= CELLS; x++) {
            double woods = fmin(fmax(12 * (noise_at(x / 50.0 + 40, z / 50.0, 3) - 0.5), 0), 1);
            land[z * (CELLS + 1) + x] =
                (dio_vec2){tallest_hill * (float)(noise_at(x / 160.0, z / 160.0, 6) - 0.5),
                           tallest_tree * (float)(woods * noise_at(x / 2.5, z / 2.5, 1))};
        }
}

static dio_vec2 between(dio_vec2 a, dio_vec2 b, float share) {
    return (dio_vec2){a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share};
}

/* `x` and `z` count cells. Under trees, a pulse returns from any height. */
static void take_point(const survey *s, uint32_t at, uint32_t number, float x, float z) {
    uint32_t column = (uint32_t)fminf(x, CELLS - 1), row = (uint32_t)fminf(z, CELLS - 1);
    const dio_vec2 *near = &s->land[row * (CELLS + 1) + column], *far = near + CELLS + 1;
    dio_vec2 here = between(between(near[0], near[1], x - (float)column),
                            between(far[0], far[1], x - (float)column), z - (float)row);
    float chance = (float)random_property(number, 2), height = here.y * (1 - chance * chance);
    float light = fminf(fmaxf(0.6f + 0.7f * (near[0].x - near[1].x), 0.15f), 1.2f),
          leaf = 0.2f + height / tallest_tree;
    s->positions[at] =
        (dio_vec3){side * (x / CELLS - 0.5f), here.x + height, side * (z / CELLS - 0.5f)};
    s->colors[at] = height > 1 ? (dio_rgba){0.12f * leaf, 0.3f * leaf, 0.06f * leaf, 1}
                               : (dio_rgba){0.5f * light, 0.42f * light, 0.22f * light, 1};
}

/* In rows, each point scattered within its own square. */
static bool add_tile(workload_scene *world, const survey *s, uint32_t tile, uint32_t first,
                     uint32_t count) {
    const float span = (float)CELLS / TILES;
    uint32_t columns = (uint32_t)ceil(sqrt(count)), tile_row = tile / TILES;
    float step = span / (float)columns, left = span * (float)(tile % TILES),
          top = span * (float)tile_row;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t row = i / columns;
        take_point(s, i, first + i,
                   left + step * (float)(i % columns + random_property(first + i, 0)),
                   top + step * (float)(row + random_property(first + i, 1)));
    }
    dio_mesh_desc points = {count, s->positions, .colors = s->colors,
                            .topology = DIO_TOPOLOGY_POINTS};
    world->prop.mesh = dio_mesh_create(world->scene, &points);
    return !dio_is_null(dio_object_create(world->scene, &world->prop));
}

static bool build(workload_scene *world) {
    uint32_t each = (world->count - 1) / (TILES * TILES) + 1;
    survey s = {workload_alloc(world, (size_t)(CELLS + 1) * (CELLS + 1), sizeof *s.land),
                workload_alloc(world, each, sizeof *s.positions),
                workload_alloc(world, each, sizeof *s.colors)};
    if (!s.land || !s.positions || !s.colors) return false;
    shape_land(s.land);
    world->prop.material = dio_material_create(world->scene, &(dio_material_desc){.unlit = true});
    for (uint32_t tile = 0, first = 0; first < world->count; tile++, first += each)
        if (!add_tile(world, &s, tile, first,
                      world->count - first < each ? world->count - first : each))
            return false;
    return true;
}

/* Far enough that every point is in view. */
static dio_camera camera(const workload_scene *world, uint32_t frame) {
    (void)world;
    return orbit_camera(0.95 * side, 0.75 * side, frame);
}

const workload points_workload = {
    .name = "points",
    .summary = "a laser scan of N coloured points, all in view",
    .counts = {10000000, 100000000},
    .software_count = 1000000,
    .extra = true,
    .counts_points = true,
    .build = build,
    .camera = camera,
};
