/* Follows Cignoni and others, "Batched Multi Triangulation", 2005. A group keeps its border, so it
 * meets its neighbours whichever of them are simplified. */
#include "geometry/lod/groups.h"

#include "base/parallel.h"
#include "geometry/lod/deviation.h"
#include "geometry/lod/reduce.h"
#include "geometry/mesh/weld.h"
#include "geometry/meshlets/meshlets.h"
#include "geometry/meshlets/partition.h"

#include <diorama/memory.h>

#include <stdatomic.h>

enum { GROUP_MESHLETS = 32, GROUP_TRIANGLES = GROUP_MESHLETS * MESHLET_TRIANGLES };
enum { MOST_GROUPED_LEVELS = 18, MESHLETS_PER_JOB = 1024 };

/* In triangles. A large mesh is grouped until it is small, as the rest is done on one core. */
enum { LARGE_MESH = 1 << 14, SMALL_LEVEL = 1 << 12 };

/* Pieces with fewer triangles would shrink and vanish here. The whole-mesh levels take them over,
 * and restore their area. */
enum { SMALLEST_PIECE = 128 };

#define SHARED UINT32_MAX

typedef struct vertex_table {
    const surface *read;
    uint32_t *places; /* equal for vertices at one position */
    size_t place_count;
} vertex_table;

typedef struct level_work {
    geometry *out;
    vertex_table vertices;
    _Atomic uint32_t *owners; /* for each place, one more than its only group, or SHARED */
    partition_item *members;  /* the finer level's meshlets, group by group */
    size_t member_count, group_count;
    gpu_lod_group *groups;
    triangle_batch *batches;
    uint32_t *indices; /* room for GROUP_TRIANGLES from each group */
    atomic_bool out_of_memory;
} level_work;

static uint32_t find_root(uint32_t *parents, uint32_t v) {
    while (parents[v] != v) v = parents[v] = parents[parents[v]];
    return v;
}

/* Zero when memory runs out. */
static size_t count_pieces(const patch *p) {
    uint32_t *parents = dio_malloc(p->vertex_count * sizeof *parents);
    if (!parents) return 0;
    for (size_t v = 0; v < p->vertex_count; v++) parents[v] = p->vertices[v].place;
    size_t pieces = p->place_count;
    for (size_t t = 0; t < p->triangles.count; t++)
        for (size_t k = 1; k < 3; k++) {
            uint32_t a = find_root(parents, p->triangles.indices[3 * t]);
            uint32_t b = find_root(parents, p->triangles.indices[3 * t + k]);
            parents[MAX(a, b)] = MIN(a, b);
            pieces -= a != b;
        }
    dio_free(parents);
    return pieces;
}

static _Atomic uint32_t *owner_of(const level_work *work, const gpu_corner *corner) {
    return &work->owners[work->vertices.places[corner->vertex]];
}

static void claim_places(void *context, size_t begin, size_t end) {
    const level_work *work = context;
    for (size_t m = begin; m < end; m++) {
        const gpu_meshlet *meshlet = &work->out->meshlets.items[work->members[m].id];
        const gpu_corner *corners = &work->out->corners.items[meshlet->first_corner];
        uint32_t claim = (uint32_t)(m / GROUP_MESHLETS) + 1;
        for (size_t c = 0, count = meshlet_corner_count(work->out, meshlet); c < count; c++) {
            _Atomic uint32_t *owner = owner_of(work, &corners[c]);
            uint32_t held = *owner;
            if (held == 0 && atomic_compare_exchange_strong(owner, &held, claim)) continue;
            if (held != claim) atomic_store_explicit(owner, SHARED, memory_order_relaxed);
        }
    }
}

/* Each locked place needs about one triangle, so only the rest can be halved. */
static bool reduce_inside(const level_work *work, const patch *p, reductions *results) {
    size_t pieces = count_pieces(p), locked_places = 0;
    if (pieces == 0 || p->triangles.count < pieces * SMALLEST_PIECE) return pieces > 0;
    bool locked[3 * GROUP_TRIANGLES];
    for (size_t v = 0; v < p->vertex_count; v++) {
        locked[v] = *owner_of(work, &p->corners[v]) == SHARED;
        locked_places += locked[v] && p->vertices[v].place == v;
    }
    reduce_goal goal = {round_to_meshlets((p->triangles.count + locked_places) / 2), locked};
    return reduce(p, p->triangles, goal, results);
}

/* What a group that replaces this meshlet must hold. */
static gpu_lod_group inherited_from(const geometry *out, const gpu_meshlet *meshlet) {
    if (meshlet->made_by != NO_LOD_GROUP) return out->groups.items[meshlet->made_by];
    const float *center = meshlet->center;
    return (gpu_lod_group){
        {center[0], center[1], center[2]}, safe_length(vector_of(meshlet->extent)), 0};
}

static gpu_lod_group bound_group(const geometry *out, const gpu_meshlet *meshlets, size_t count,
                                 vec3s center) {
    const float rounding_margin = 1.001f;
    gpu_lod_group group = {{center.x, center.y, center.z}, 0, 0};
    for (size_t m = 0; m < count; m++) {
        gpu_lod_group part = inherited_from(out, &meshlets[m]);
        float reach = safe_length(glms_vec3_sub(vector_of(part.center), center)) + part.radius;
        group.radius = MAX(group.radius, reach * rounding_margin);
        group.error = MAX(group.error, part.error);
    }
    return group;
}

static bool write_batch(level_work *work, size_t group, const patch *p, triangle_list kept) {
    uint32_t *indices = &work->indices[group * GROUP_TRIANGLES * 3];
    for (size_t i = 0; i < 3 * kept.count; i++) indices[i] = p->corners[kept.indices[i]].vertex;
    work->batches[group] =
        (triangle_batch){indices, kept.count, (uint32_t)(work->out->groups.count + group)};
    return partition_triangles(indices, kept.count, work->vertices.read->corners, MESHLET_TRIANGLES,
                               NULL);
}

static bool simplify_group(level_work *work, size_t group) {
    gpu_meshlet meshlets[GROUP_MESHLETS];
    size_t first = group * GROUP_MESHLETS, count = MIN(GROUP_MESHLETS, work->member_count - first);
    for (size_t m = 0; m < count; m++)
        meshlets[m] = work->out->meshlets.items[work->members[first + m].id];

    patch p;
    reductions results = {0};
    bool ok = patch_load(work->out, work->vertices.read, meshlets, count, &p) &&
              reduce_inside(work, &p, &results);
    if (ok) {
        reduction best = results.count ? results.ranked[0] : (reduction){p.triangles, 0};
        gpu_lod_group *made = &work->groups[group];
        *made = bound_group(work->out, meshlets, count, p.space.origin);
        made->error = combine_errors(made->error, &p, best.error);
        ok = write_batch(work, group, &p, best.triangles);
    }
    reductions_free(&results);
    patch_free(&p);
    return ok;
}

static void simplify_groups(void *context, size_t begin, size_t end) {
    level_work *work = context;
    work_scope *scope = work_scope_now();
    if (scope) scope->triangles_simplified += (end - begin) * GROUP_TRIANGLES;
    for (size_t group = begin; group < end && !work->out_of_memory; group++)
        if (work_is_cancelled() || !simplify_group(work, group)) work->out_of_memory = true;
}

/* Space is cut at a new angle for each level, so that old borders fall inside the new groups. */
static void choose_groups(const level_work *work, gpu_level finer) {
    float angle = 0.9f * (float)(work->out->levels.count - 1);
    mat3s turn = glms_mat4_pick3(glms_rotate_make(angle, (vec3s){{0.5f, 0.7f, 0.4f}}));
    turn = glms_mat3_scale(turn, 0.5f); /* keeps the largest floats finite */
    for (uint32_t m = 0; m < finer.meshlet_count; m++) {
        uint32_t id = finer.first_meshlet + m;
        vec3s center = vector_of(work->out->meshlets.items[id].center);
        work->members[m] = (partition_item){glms_mat3_mulv(turn, center), id};
    }
    partition(work->members, work->member_count, GROUP_MESHLETS);
}

static bool keep_level(const level_work *work) {
    geometry *out = work->out;
    float error = 0;
    for (size_t g = 0; g < work->group_count; g++) error = MAX(error, work->groups[g].error);
    for (size_t m = 0; m < work->member_count; m++)
        out->meshlets.items[work->members[m].id].replaced_by =
            work->batches[m / GROUP_MESHLETS].made_by;
    out->groups.count += work->group_count;
    return meshlets_add_level(out, work->vertices.read->corners, work->batches, work->group_count,
                              error);
}

/* Lowers `triangle_count` to that of the new level, if one is worthwhile. */
static bool make_level(level_work *work, gpu_level finer, size_t *triangle_count) {
    choose_groups(work, finer);
    parallel_for(work->member_count, MESHLETS_PER_JOB, claim_places, work);
    parallel_for(work->group_count, 1, simplify_groups, work);
    if (work->out_of_memory) return false;
    size_t left = 0;
    for (size_t g = 0; g < work->group_count; g++) left += work->batches[g].triangle_count;
    if (!is_worthwhile(*triangle_count, left)) return true;
    *triangle_count = left;
    return keep_level(work);
}

static bool add_level(geometry *out, vertex_table vertices, size_t *triangle_count) {
    gpu_level finer = out->levels.items[out->levels.count - 1];
    size_t group_count = DIVIDE_UP(finer.meshlet_count, GROUP_MESHLETS);
    if (!ARRAY_RESERVE(&out->groups, out->groups.count + group_count)) return false;
    level_work work = {.out = out,
                       .vertices = vertices,
                       .owners = dio_calloc(vertices.place_count, sizeof *work.owners),
                       .members = dio_calloc(finer.meshlet_count, sizeof *work.members),
                       .member_count = finer.meshlet_count,
                       .group_count = group_count,
                       .groups = &out->groups.items[out->groups.count],
                       .batches = dio_calloc(group_count, sizeof *work.batches),
                       .indices = dio_malloc(group_count * GROUP_TRIANGLES * sizeof(uint32_t[3]))};
    bool ok = work.owners && work.members && work.batches && work.indices &&
              make_level(&work, finer, triangle_count);
    dio_free((void *)work.owners);
    dio_free(work.members);
    dio_free(work.batches);
    dio_free(work.indices);
    return ok;
}

bool groups_add_levels(geometry *out, const surface *read) {
    size_t left = out->triangles.count, before = SIZE_MAX;
    if (left <= LARGE_MESH) return true;
    vertex_table vertices = {read, dio_malloc(out->vertices.count * sizeof *vertices.places), 0};
    weld_stream key = {read->corners, sizeof(vec3), sizeof *read->corners};
    if (vertices.places) vertices.place_count = weld(&key, 1, out->vertices.count, vertices.places);

    bool ok = vertices.place_count > 0;
    while (ok && left > SMALL_LEVEL && left < before && out->levels.count < MOST_GROUPED_LEVELS) {
        before = left;
        ok = add_level(out, vertices, &left);
    }
    dio_free(vertices.places);
    for (gpu_level *l = out->levels.items; l < out->levels.items + out->levels.count; l++)
        l->meshlet_count = (uint32_t)out->meshlets.count - l->first_meshlet;
    return ok;
}
