#include "geometry/lod/reduce.h"

#include "base/parallel.h"
#include "geometry/lod/deviation.h"
#include "geometry/lod/simplifier.h"

#include <diorama/memory.h>

/* These bound the work at a place with very many twins, such as the tip of a cone. */
enum { MOST_ANCHORS = 8, MOST_TWINS = 64 };

/* Merging whatever is close rarely gives the least error on a mesh with more triangles. */
enum { FEW_TRIANGLES = 256 };

/* Crowds are drawn from levels this small, which repay trying every guide. */
enum { CROWD_TRIANGLES = 512 };

/* The careful simplifier takes time by the square of the triangles that meet at a place. */
enum { MOST_AT_A_PLACE = 8192 };

typedef enum reduce_method { KEEPING_SEAMS, ACROSS_SEAMS, SLOPPILY, THINNING } reduce_method;

typedef struct attempt {
    reduce_method method;
    size_t guide;
} attempt;

size_t round_to_meshlets(size_t triangle_count) {
    if (triangle_count < MESHLET_TRIANGLES) return triangle_count;
    return (triangle_count + MESHLET_TRIANGLES / 2) / MESHLET_TRIANGLES * MESHLET_TRIANGLES;
}

/* How badly vertex `v` suits a triangle that faces `facing` and has the vertex `anchor`. Two
 * vertices of one texture chart are about as far apart in it as their distance says. */
static float misfit(const patch *p, uint32_t v, uint32_t anchor, vec3s facing) {
    const patch_vertex *a = &p->vertices[anchor], *b = &p->vertices[v];
    float apart = glms_vec4_distance(a->uvs, b->uvs);
    float expected = a->uv_density * glms_vec3_distance(p->positions[anchor], p->positions[v]);
    float other_chart = fabsf(apart - expected) / (apart + expected + FLT_MIN);
    return 2 * other_chart + glms_vec4_distance(a->color, b->color) -
           glms_vec3_dot(b->normal, facing);
}

/* Replaces `*v` by its best twin, and returns that one's misfit. */
static float choose_twin(const patch *p, uint32_t *v, uint32_t anchor, vec3s facing) {
    uint32_t first = *v, twin = p->vertices[first].next_twin;
    float least = misfit(p, first, anchor, facing);
    for (int i = 1; i < MOST_TWINS && twin != first; i++, twin = p->vertices[twin].next_twin) {
        float cost = misfit(p, twin, anchor, facing);
        if (cost < least) least = cost, *v = twin;
    }
    return least;
}

static size_t corner_with_fewest_twins(const patch *p, const uint32_t triangle[3]) {
    uint32_t twins[3] = {triangle[0], triangle[1], triangle[2]};
    for (int i = 0; i < MOST_ANCHORS; i++)
        for (size_t k = 0; k < 3; k++)
            if ((twins[k] = p->vertices[twins[k]].next_twin) == triangle[k]) return k;
    return 0;
}

/* Turns a triangle of places into the three vertices there that go best together. */
static void choose_vertices(const patch *p, uint32_t triangle[3]) {
    vec3s facing = direction_of(normal_of(p->positions, triangle));
    size_t a = corner_with_fewest_twins(p, triangle), b = (a + 1) % 3, c = (a + 2) % 3;
    uint32_t first = triangle[a], anchor = first;
    float least = INFINITY;
    for (int i = 0; i < MOST_ANCHORS; i++) {
        uint32_t second = p->vertices[triangle[b]].place, third = p->vertices[triangle[c]].place;
        float cost = misfit(p, anchor, anchor, facing) + choose_twin(p, &second, anchor, facing) +
                     choose_twin(p, &third, anchor, facing);
        if (cost < least) {
            least = cost;
            triangle[a] = anchor, triangle[b] = second, triangle[c] = third;
        }
        if ((anchor = p->vertices[anchor].next_twin) == first) break;
    }
}

/* The simplifier breaks ties in the order given. Stepping through the triangles by a large prime
 * makes it thin equal leaves everywhere, and not clear one side first. */
static size_t scatter(size_t triangle, size_t count) {
    return (size_t)(triangle * UINT64_C(2654435761) % count);
}

/* The simplifier takes even an unused twin for a seam, so it is shown only the vertices in use. */
typedef struct compact_mesh {
    uint32_t *indices, *patch_vertices;
    vec3s *positions;
    size_t vertex_count;
} compact_mesh;

static bool make_compact(const patch *p, triangle_list from, bool by_place, compact_mesh *mesh) {
    uint32_t *numbers = dio_calloc(p->vertex_count, sizeof *numbers); /* from 1; zero if unused */
    mesh->patch_vertices = dio_malloc(p->vertex_count * sizeof *mesh->patch_vertices);
    mesh->indices = dio_malloc(from.count * sizeof(uint32_t[3]));
    bool ok = numbers && mesh->patch_vertices && mesh->indices;
    for (size_t t = 0; ok && t < from.count; t++) {
        const uint32_t *triangle = &from.indices[3 * scatter(t, from.count)];
        for (size_t k = 0; k < 3; k++) {
            uint32_t vertex = by_place ? p->vertices[triangle[k]].place : triangle[k];
            if (!numbers[vertex]) {
                mesh->patch_vertices[mesh->vertex_count++] = vertex;
                numbers[vertex] = (uint32_t)mesh->vertex_count;
            }
            mesh->indices[3 * t + k] = numbers[vertex] - 1;
        }
    }
    dio_free(numbers);
    return ok;
}

/* The simplifier never moves a place that has three vertices, so a vertex is locked by adding two
 * unused twins. Its own option to lock borders misses those of a surface with two sides. */
static bool add_positions(const patch *p, size_t guide, const bool *locked, compact_mesh *mesh) {
    size_t used = mesh->vertex_count;
    mesh->positions = dio_malloc((locked ? 3 : 1) * used * sizeof *mesh->positions);
    if (!mesh->positions) return false;
    for (size_t v = 0; v < used; v++) {
        mesh->positions[v] = poses_guide(p, guide, mesh->patch_vertices[v]);
        for (int twin = 0; twin < 2 && locked && locked[mesh->patch_vertices[v]]; twin++)
            mesh->positions[mesh->vertex_count++] = mesh->positions[v];
    }
    return true;
}

static bool simplify(const compact_mesh *mesh, size_t triangle_count, reduce_method method,
                     reduce_goal goal, triangle_list *result) {
    simplifier_input input = {.indices = mesh->indices,
                              .triangle_count = triangle_count,
                              .target_count = MIN(goal.triangle_count, triangle_count),
                              .positions = (const float *)mesh->positions,
                              .vertex_count = mesh->vertex_count,
                              .sloppy = method == SLOPPILY};
    if (method == THINNING) {
        result->count = input.target_count;
        memcpy(result->indices, mesh->indices, sizeof(uint32_t[3]) * result->count);
    } else if (!simplifier_run(&input, result->indices, &result->count)) {
        return false;
    }
    for (size_t i = 0; i < 3 * result->count; i++)
        result->indices[i] = mesh->patch_vertices[result->indices[i]];
    return true;
}

static bool reduce_by(const patch *source, triangle_list from, attempt way, reduce_goal goal,
                      triangle_list *result) {
    bool by_place = way.method != KEEPING_SEAMS;
    compact_mesh mesh = {0};
    *result = (triangle_list){.indices = dio_malloc(from.count * sizeof(uint32_t[3]))};
    bool ok = result->indices && make_compact(source, from, by_place, &mesh) &&
              add_positions(source, way.guide, goal.locked, &mesh) &&
              simplify(&mesh, from.count, way.method, goal, result);
    dio_free(mesh.indices);
    dio_free(mesh.patch_vertices);
    dio_free(mesh.positions);
    if (!is_worthwhile(from.count, result->count)) result->count = 0;
    if (by_place)
        for (size_t t = 0; t < result->count; t++) choose_vertices(source, &result->indices[3 * t]);
    return ok;
}

/* On a smooth surface, error falls in proportion as triangles are added. Falling short of the goal
 * earns nothing: it would leave a gap in the chain. */
static float cost_of(const reduction *r, reduce_goal goal) {
    return r->error * (float)MAX(r->triangles.count, goal.triangle_count);
}

/* Methods that are tried side by side. */
typedef struct trials {
    const patch *source;
    triangle_list from;
    reduce_goal goal;
    attempt ways[2];
    reduction made[2];
    bool succeeded[2];
} trials;

static void run_trials(void *context, size_t begin, size_t end) {
    trials *all = context;
    for (size_t i = begin; i < end; i++) {
        reduction *made = &all->made[i];
        all->succeeded[i] =
            reduce_by(all->source, all->from, all->ways[i], all->goal, &made->triangles) &&
            (made->triangles.count == 0 ||
             measure_error(all->source, made->triangles, all->source->positions, &made->error));
    }
}

static void rank(reduction made, reduce_goal goal, reductions *results) {
    size_t at = results->count++;
    for (; at > 0 && cost_of(&made, goal) < cost_of(&results->ranked[at - 1], goal); at--)
        results->ranked[at] = results->ranked[at - 1];
    results->ranked[at] = made;
}

/* Groups of a large mesh, which have locked borders, already keep every core busy. */
static bool try_methods(trials all, size_t count, reductions *results) {
    bool is_long = !all.goal.locked && all.source->triangles.count > CROWD_TRIANGLES, ok = true;
    parallel_for(count, is_long ? 1 : count, run_trials, &all);
    for (size_t i = 0; i < count; i++) {
        ok &= all.succeeded[i];
        if (all.succeeded[i] && all.made[i].triangles.count > 0)
            rank(all.made[i], all.goal, results);
        else
            dio_free(all.made[i].triangles.indices);
    }
    return ok;
}

static bool try_method(const patch *source, triangle_list from, attempt way, reduce_goal goal,
                       reductions *results) {
    return try_methods((trials){source, from, goal, {way}}, 1, results);
}

static bool try_guide(const patch *source, triangle_list from, size_t guide, reduce_goal goal,
                      reductions *results) {
    bool has_seams = source->place_count < source->vertex_count;
    trials both = {source, from, goal, {{KEEPING_SEAMS, guide}, {ACROSS_SEAMS, guide}}};
    if (!try_methods(both, 1 + has_seams, results)) return false;
    if (goal.locked || (results->count > 0 && from.count > FEW_TRIANGLES)) return true;
    return try_method(source, from, (attempt){SLOPPILY, guide}, goal, results);
}

/* Zero when memory runs out. */
static uint32_t most_at_a_place(const patch *p, triangle_list triangles) {
    uint32_t *counts = dio_calloc(p->vertex_count, sizeof *counts), most = 0;
    for (size_t i = 0; counts && i < 3 * triangles.count; i++) {
        uint32_t count = ++counts[p->vertices[triangles.indices[i]].place];
        most = MAX(most, count);
    }
    dio_free(counts);
    return most;
}

bool reduce(const patch *source, triangle_list from, reduce_goal goal, reductions *results) {
    *results = (reductions){0};
    if (goal.by_thinning) return try_method(source, from, (attempt){THINNING}, goal, results);
    if (!goal.locked && from.count > MOST_AT_A_PLACE) {
        uint32_t most = most_at_a_place(source, from);
        if (most == 0) return false;
        if (most > MOST_AT_A_PLACE)
            return try_method(source, from, (attempt){SLOPPILY}, goal, results);
    }
    size_t guides = goal.locked || from.count > CROWD_TRIANGLES ? 1 : poses_guide_count(source);
    for (size_t guide = 0; guide < guides; guide++)
        if (!try_guide(source, from, guide, goal, results)) return false;
    return true;
}

void reductions_free(reductions *results) {
    for (size_t i = 0; i < results->count; i++) dio_free(results->ranked[i].triangles.indices);
}
