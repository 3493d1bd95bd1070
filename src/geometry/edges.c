#include "geometry/edges.h"

#include "base/parallel.h"
#include "base/section.h"
#include "geometry/mesh/weld.h"
#include "geometry/meshlets/meshlets.h"

#include <diorama/memory.h>

enum { MESHLETS_PER_JOB = 512 };

/* Side k of triangle t, which runs from its corner k to the next, is number 3 t + k. */
typedef struct side_keys {
    const geometry *built;
    uint32_t *places;    /* equal for corners at one position */
    uint32_t (*ends)[2]; /* the places of each side, the lower first */
} side_keys;

static mesh_edge side_of(const geometry *built, const gpu_meshlet *meshlet, size_t side) {
    uint32_t triangle = built->triangles.items[side / 3], corners[3];
    for (size_t k = 0; k < 3; k++)
        corners[k] = meshlet->first_corner + triangle_corner(triangle, (side + k) % 3);
    return (mesh_edge){corners[0], corners[1], corners[2], corners[2]};
}

static size_t first_side(const gpu_meshlet *meshlet) {
    return 3 * (size_t)meshlet->first_triangle;
}

static size_t end_of_sides(const gpu_meshlet *meshlet) {
    return first_side(meshlet) + 3 * (size_t)meshlet->triangle_count;
}

static void write_keys(void *context, size_t begin, size_t end) {
    const side_keys *keys = context;
    const gpu_meshlet *meshlets = keys->built->meshlets.items;
    for (const gpu_meshlet *meshlet = meshlets + begin; meshlet < meshlets + end; meshlet++)
        for (size_t side = first_side(meshlet); side < end_of_sides(meshlet); side++) {
            mesh_edge own = side_of(keys->built, meshlet, side);
            uint32_t from = keys->places[own.from], to = keys->places[own.to];
            keys->ends[side][0] = MIN(from, to);
            keys->ends[side][1] = MAX(from, to);
        }
}

/* Returns how many edges there are, or zero when memory runs out. */
static size_t number_sides(const geometry *built, const gpu_meshlet *last, uint32_t *numbers) {
    size_t corners = last->first_corner + meshlet_corner_count(built, last), count = 0;
    side_keys keys = {built, dio_malloc(corners * sizeof *keys.places),
                      dio_malloc(end_of_sides(last) * sizeof *keys.ends)};
    weld_stream positions = {built->corners.items, sizeof(vec3), sizeof(gpu_corner)},
                ends = {keys.ends, sizeof *keys.ends, sizeof *keys.ends};
    if (keys.places && keys.ends && weld(&positions, 1, corners, keys.places) > 0) {
        parallel_for(geometry_finest_meshlets(built), MESHLETS_PER_JOB, write_keys, &keys);
        count = weld(&ends, 1, end_of_sides(last), numbers);
    }
    dio_free(keys.places);
    dio_free((void *)keys.ends);
    return count;
}

/* `met` counts each edge's sides so far, up to two. */
static void join_sides(const geometry *built, const gpu_meshlet *meshlet, const uint32_t *numbers,
                       uint8_t *met, mesh_edge *edges) {
    for (size_t side = first_side(meshlet); side < end_of_sides(meshlet); side++) {
        mesh_edge own = side_of(built, meshlet, side), *edge = &edges[numbers[side]];
        uint8_t *earlier = &met[numbers[side]];
        if (*earlier == 0) *edge = own;
        edge->right = *earlier == 1 ? own.left : edge->left;
        *earlier = MIN(*earlier + 1, 2);
    }
}

bool geometry_find_edges(const geometry *built, edge_list *out) {
    const gpu_meshlet *last = &built->meshlets.items[geometry_finest_meshlets(built) - 1];
    uint32_t *numbers = dio_malloc(end_of_sides(last) * sizeof *numbers);
    size_t count = numbers ? number_sides(built, last, numbers) : 0;
    uint8_t *met = count > 0 ? dio_calloc(count, sizeof *met) : NULL;
    bool found = met && ARRAY_RESERVE(out, count);
    for (const gpu_meshlet *meshlet = built->meshlets.items; found && meshlet <= last; meshlet++)
        join_sides(built, meshlet, numbers, met, out->items);
    out->count = found ? count : 0;
    dio_free(numbers);
    dio_free(met);
    return found;
}

bool geometry_is_solid(const geometry *built) {
    dio_point middle = {built->center[0], built->center[1], built->center[2]}, corners[3];
    surface_moments sum = {0};
    for (size_t m = 0; m < geometry_finest_meshlets(built); m++)
        for (size_t t = 0; t < built->meshlets.items[m].triangle_count; t++) {
            meshlet_triangle(built, &built->meshlets.items[m], t, corners);
            for (size_t k = 0; k < 3; k++) corners[k] = minus(corners[k], middle);
            moments_add_triangle(&sum, corners);
        }
    return moments_enclose_solid(&sum, built->own_size);
}
