#include "geometry/lod/chain.h"

#include "geometry/lod/deviation.h"
#include "geometry/lod/inflate.h"
#include "geometry/lod/normals.h"
#include "geometry/mesh/packing.h"
#include "geometry/meshlets/meshlets.h"
#include "geometry/meshlets/partition.h"

#include <diorama/memory.h>

enum { HANDFUL = 12, FEWEST_TRIANGLES = 4 };

/* Every level costs time in proportion to the chain's source. So a chain from a larger source
 * than this ends once it has shrunk by the factor, and another starts from its last level. */
enum { LARGE_SOURCE = 1 << 15, RESTART_FACTOR = 8 };

/* Shares of the area that the source covers in the strong bends. */
#define GOOD_BENT_AREA 0.01f
#define TOLERABLE_BENT_AREA 0.1f

typedef struct chain {
    geometry *out;
    surface *read;
    patch source;
    float source_error;
    silhouette source_silhouette;
    shading source_shading;
    float source_bent_area;

    /* The coarsest level so far. */
    triangle_list last;
    vec3s *positions; /* for each of the source's vertices */
    bool moved;       /* whether those differ from the source's */
    vec3s *normals;   /* three for each triangle */
} chain;

typedef enum outcome { ADDED, NOT_ADDED, OUT_OF_MEMORY } outcome;

static void set_last_level(chain *c, triangle_list triangles) {
    c->last.count = triangles.count;
    for (size_t i = 0; i < 3 * triangles.count; i++) {
        c->last.indices[i] = triangles.indices[i];
        c->normals[i] = c->source.vertices[triangles.indices[i]].normal;
    }
}

static bool give_own_vertex(const chain *c, gpu_corner *corner, vec3s normal) {
    if (!surface_copy_vertex(c->read, c->out, &corner->vertex)) return false;
    c->out->vertices.items[corner->vertex].normal = pack_direction(normal.x, normal.y, normal.z);
    return true;
}

static gpu_corner place_corner(const chain *c, uint32_t vertex) {
    gpu_corner corner = c->source.corners[vertex];
    vec3s position =
        add_scaled(c->source.space.origin, c->positions[vertex], c->source.space.scale);
    if (c->moved) glm_vec3_copy(keep_finite(position).raw, corner.position);
    return corner;
}

/* Triangles share corners unless their normals had to turn. */
static bool make_corners(const chain *c, gpu_corner *corners, uint32_t *indices) {
    bool turned =
        c->read->has_normals && normals_fit(c->last, c->positions, &c->source_shading, c->normals);
    for (size_t i = 0; i < 3 * c->last.count; i++) {
        indices[i] = turned ? (uint32_t)i : c->last.indices[i];
        corners[indices[i]] = place_corner(c, c->last.indices[i]);
        if (turned && !give_own_vertex(c, &corners[i], c->normals[i])) return false;
    }
    return true;
}

static bool write_last_level(const chain *c, float step_error) {
    geometry *out = c->out;
    float error = combine_errors(c->source_error, &c->source, step_error);
    error = MAX(error, out->levels.items[out->levels.count - 1].error);

    gpu_corner *corners =
        dio_malloc(MAX(c->source.vertex_count, 3 * c->last.count) * sizeof *corners);
    uint32_t *indices = dio_malloc(c->last.count * sizeof(uint32_t[3]));
    triangle_batch all = {indices, c->last.count, NO_LOD_GROUP};
    bool ok = corners && indices && make_corners(c, corners, indices) &&
              partition_triangles(indices, c->last.count, corners, MESHLET_TRIANGLES, NULL) &&
              meshlets_add_level(out, corners, &all, 1, error);
    dio_free(corners);
    dio_free(indices);
    return ok;
}

/* Large triangles that span several joints cover more or less once those bend. A skinned mesh is
 * seldom seen at rest, so its area there gives way by half the difference. */
static fit_result fit_area(const chain *c, const reduction *candidate) {
    fit_result fit = inflate_level(&c->source, &c->source_silhouette, candidate, c->positions);
    if (fit == FIT_OUT_OF_MEMORY || fit == FIT_IMPOSSIBLE || c->source_bent_area == 0) return fit;
    float bent_area;
    if (!poses_bent_area(&c->source, candidate->triangles, c->positions, &bent_area))
        return FIT_OUT_OF_MEMORY;
    float lack = 1 - bent_area / c->source_bent_area;
    if (fabsf(lack) <= GOOD_BENT_AREA) return fit;
    if (fabsf(lack) > TOLERABLE_BENT_AREA) return FIT_IMPOSSIBLE;
    silhouette wanted = silhouette_scaled(c->source_silhouette, 1 + lack / 2);
    return inflate_level(&c->source, &wanted, candidate, c->positions);
}

static outcome try_reduction(chain *c, const reduction *candidate) {
    if (candidate->triangles.count < FEWEST_TRIANGLES) return NOT_ADDED;
    fit_result fit = fit_area(c, candidate);
    if (fit == FIT_OUT_OF_MEMORY) return OUT_OF_MEMORY;
    if (fit == FIT_IMPOSSIBLE) return NOT_ADDED;

    set_last_level(c, candidate->triangles);
    c->moved = fit == FIT_DONE;
    float error = candidate->error;
    if (c->moved && !measure_error(&c->source, c->last, c->positions, &error)) return OUT_OF_MEMORY;
    return write_last_level(c, error) ? ADDED : OUT_OF_MEMORY;
}

static outcome try_level(chain *c, reduce_goal goal) {
    reductions candidates;
    outcome result = reduce(&c->source, c->last, goal, &candidates) ? NOT_ADDED : OUT_OF_MEMORY;
    for (size_t i = 0; i < candidates.count && result == NOT_ADDED; i++)
        result = try_reduction(c, &candidates.ranked[i]);
    reductions_free(&candidates);
    return result;
}

static outcome add_level(chain *c) {
    if (c->last.count <= HANDFUL || c->out->levels.count == MAX_LOD_LEVELS) return NOT_ADDED;
    size_t goal = round_to_meshlets(c->last.count / 2);
    if (is_worthwhile(c->last.count, HANDFUL)) goal = MAX(goal, HANDFUL); /* a box needs twelve */
    outcome result = try_level(c, (reduce_goal){.triangle_count = goal});
    if (result == NOT_ADDED)
        result = try_level(c, (reduce_goal){.triangle_count = c->last.count * 3 / 4});
    /* Newer meshoptimizers cannot take a loose leaf's last triangle away. */
    bool loose = 2 * c->source.place_count >= 3 * c->source.triangles.count;
    if (result != NOT_ADDED || !loose || c->last.count <= MESHLET_TRIANGLES) return result;
    return try_level(c, (reduce_goal){.triangle_count = goal, .by_thinning = true});
}

static bool start_chain(chain *c) {
    const geometry *out = c->out;
    gpu_level from = out->levels.items[out->levels.count - 1];
    if (!patch_load(out, c->read, &out->meshlets.items[from.first_meshlet], from.meshlet_count,
                    &c->source))
        return false;
    triangle_list all = c->source.triangles;
    c->positions = dio_malloc(c->source.vertex_count * sizeof *c->positions);
    c->normals = dio_malloc(3 * all.count * sizeof *c->normals);
    c->last = (triangle_list){dio_malloc(all.count * sizeof(uint32_t[3])), all.count};
    if (!c->positions || !c->normals || !c->last.indices) return false;

    set_last_level(c, all);
    c->source_shading = normals_measure(all, c->source.positions, c->normals);
    c->source_silhouette = silhouette_measure(all, c->source.positions);
    c->source_error = from.error;
    return poses_bent_area(&c->source, all, c->source.positions, &c->source_bent_area);
}

static bool should_restart(const chain *c) {
    size_t source_count = c->source.triangles.count;
    return source_count > LARGE_SOURCE && c->last.count <= source_count / RESTART_FACTOR;
}

/* ADDED means that another chain should follow. */
static outcome run_chain(geometry *out, surface *read) {
    chain c = {.out = out, .read = read};
    outcome result = start_chain(&c) ? ADDED : OUT_OF_MEMORY;
    while (result == ADDED && !should_restart(&c)) result = add_level(&c);
    patch_free(&c.source);
    dio_free(c.normals);
    dio_free(c.positions);
    dio_free(c.last.indices);
    return result;
}

bool chain_add_levels(geometry *out, surface *read) {
    outcome result = out->triangles.count > HANDFUL ? ADDED : NOT_ADDED;
    while (result == ADDED) result = run_chain(out, read);
    return result == NOT_ADDED;
}
