#include "geometry/chain.h"

#include "geometry/deviation.h"
#include "geometry/inflate.h"
#include "geometry/meshlets.h"
#include "geometry/normals.h"
#include "geometry/packing.h"
#include "geometry/partition.h"

#include <stdlib.h>
#include <string.h>

enum { HANDFUL = 12, FEWEST_TRIANGLES = 4 };

/* Every level costs time in proportion to the chain's source. So a chain from a larger source
 * than this ends once it has shrunk by the factor, and another starts from its last level. */
enum { LARGE_SOURCE = 1 << 15, RESTART_FACTOR = 8 };

typedef struct chain {
    geometry *out;
    bool has_normals;
    patch source;
    float source_error;
    silhouette source_silhouette;
    shading source_shading;

    /* The coarsest level so far, and whether it has changed the source's positions and normals. */
    triangle_list last;
    vec3s *positions, *normals;
    bool moved, turned;
} chain;

typedef enum outcome { ADDED, NOT_ADDED, OUT_OF_MEMORY } outcome;

static shaded_surface with_source_normals(const chain *c, triangle_list triangles,
                                          const vec3s *positions) {
    for (size_t v = 0; v < c->source.vertex_count; v++)
        c->normals[v] = c->source.vertices[v].normal;
    return (shaded_surface){triangles, c->source.vertex_count, positions, c->normals};
}

static outcome restore_look(chain *c, const reduction *candidate) {
    fit_result result = inflate(&c->source, &c->source_silhouette, candidate, c->positions);
    c->moved = result == FIT_DONE;
    if (c->has_normals && (result == FIT_DONE || result == FIT_NOT_NEEDED)) {
        shaded_surface surface = with_source_normals(c, candidate->triangles, c->positions);
        result = normals_fit(&surface, &c->source_shading);
        c->turned = result == FIT_DONE;
    }
    if (result == FIT_OUT_OF_MEMORY) return OUT_OF_MEMORY;
    return result == FIT_IMPOSSIBLE ? NOT_ADDED : ADDED;
}

static bool give_own_vertex(geometry *out, gpu_corner *corner, vec3s normal) {
    gpu_vertex vertex = out->vertices.items[corner->vertex];
    vertex.normal = pack_direction(normal.x, normal.y, normal.z);
    if (out->extras.count && !ARRAY_PUSH(&out->extras, out->extras.items[corner->vertex]))
        return false;
    corner->vertex = (uint32_t)out->vertices.count;
    return ARRAY_PUSH(&out->vertices, vertex);
}

/* Fills in the corners, one for each of the source's vertices, that the last level uses. */
static bool make_corners(const chain *c, gpu_corner *corners) {
    memcpy(corners, c->source.corners, c->source.vertex_count * sizeof *corners);
    for (size_t i = 0; i < 3 * c->last.count; i++) {
        uint32_t v = c->last.indices[i];
        vec3s position = add_scaled(c->source.origin, c->positions[v], c->source.scale);
        if (c->moved)
            glm_vec3_copy(glms_vec3_clamp(position, -FLT_MAX, FLT_MAX).raw, corners[v].position);
        bool is_shared = corners[v].vertex == c->source.corners[v].vertex;
        if (c->turned && is_shared && !give_own_vertex(c->out, &corners[v], c->normals[v]))
            return false;
    }
    return true;
}

static bool write_last_level(const chain *c, float step_error) {
    geometry *out = c->out;
    float error = combine_errors(c->source_error, &c->source, step_error);
    error = MAX(error, out->levels.items[out->levels.count - 1].error);

    gpu_corner *corners = malloc(c->source.vertex_count * sizeof *corners);
    triangle_batch all = {c->last.indices, c->last.count, NO_DETAIL_GROUP};
    bool ok = corners && make_corners(c, corners) &&
              partition_triangles(c->last.indices, c->last.count, corners, MESHLET_TRIANGLES) &&
              meshlets_add_level(out, corners, &all, 1, error);
    free(corners);
    return ok;
}

static outcome try_reduction(chain *c, const reduction *candidate) {
    if (candidate->triangles.count < FEWEST_TRIANGLES) return NOT_ADDED;
    outcome result = restore_look(c, candidate);
    if (result != ADDED) return result;

    c->last.count = candidate->triangles.count;
    memcpy(c->last.indices, candidate->triangles.indices, c->last.count * sizeof(uint32_t[3]));
    float error = candidate->error;
    if (c->moved && !measure_error(&c->source, c->last, c->positions, &error)) return OUT_OF_MEMORY;
    return write_last_level(c, error) ? ADDED : OUT_OF_MEMORY;
}

static outcome try_level(chain *c, size_t triangle_count) {
    reductions candidates;
    reduce_goal goal = {.triangle_count = triangle_count};
    outcome result = reduce(&c->source, c->last, goal, &candidates) ? NOT_ADDED : OUT_OF_MEMORY;
    for (size_t i = 0; i < candidates.count && result == NOT_ADDED; i++)
        result = try_reduction(c, &candidates.ranked[i]);
    reductions_free(&candidates);
    return result;
}

static outcome add_level(chain *c) {
    if (c->last.count <= HANDFUL || c->out->levels.count == MAX_DETAIL_LEVELS) return NOT_ADDED;
    size_t goal = round_to_meshlets(c->last.count / 2);
    if (is_worthwhile(c->last.count, HANDFUL)) goal = MAX(goal, HANDFUL); /* a box needs twelve */
    outcome result = try_level(c, goal);
    return result == NOT_ADDED ? try_level(c, c->last.count * 3 / 4) : result;
}

static bool start_chain(chain *c) {
    const geometry *out = c->out;
    gpu_level from = out->levels.items[out->levels.count - 1];
    if (!patch_load(out, &out->meshlets.items[from.first_meshlet], from.meshlet_count, &c->source))
        return false;
    triangle_list all = c->source.triangles;
    c->positions = malloc(c->source.vertex_count * sizeof *c->positions);
    c->normals = malloc(c->source.vertex_count * sizeof *c->normals);
    c->last = (triangle_list){malloc(all.count * sizeof(uint32_t[3])), all.count};
    if (!c->positions || !c->normals || !c->last.indices) return false;
    memcpy(c->last.indices, all.indices, all.count * sizeof(uint32_t[3]));

    shaded_surface surface = with_source_normals(c, all, c->source.positions);
    c->source_shading = normals_measure(&surface);
    c->source_silhouette = silhouette_measure(all, c->source.positions);
    c->source_error = from.error;
    return true;
}

static bool should_restart(const chain *c) {
    size_t source_count = c->source.triangles.count;
    return source_count > LARGE_SOURCE && c->last.count <= source_count / RESTART_FACTOR;
}

/* ADDED means that another chain should follow. */
static outcome run_chain(geometry *out, bool has_normals) {
    chain c = {.out = out, .has_normals = has_normals};
    outcome result = start_chain(&c) ? ADDED : OUT_OF_MEMORY;
    while (result == ADDED && !should_restart(&c)) result = add_level(&c);
    patch_free(&c.source);
    free(c.normals);
    free(c.positions);
    free(c.last.indices);
    return result;
}

bool chain_add_levels(geometry *out, bool has_normals) {
    outcome result = out->triangles.count > HANDFUL ? ADDED : NOT_ADDED;
    while (result == ADDED) result = run_chain(out, has_normals);
    return result == NOT_ADDED;
}
