/* The search stops early as in Taha and Hanbury, "An Efficient Algorithm for Calculating the Exact
 * Hausdorff Distance", 2015: a sample that is nearer than the worst so far needs no exact answer.
 */
#include "geometry/lod/deviation.h"

#include "base/parallel.h"
#include "geometry/lod/poses.h"
#include "geometry/spatial/bvh.h"

#include <diorama/memory.h>

enum { LEAF_TRIANGLES = 4, VERTICES_PER_JOB = 2048, MOST_JOBS = 16 };

/* In a tangle of long triangles every box is near every vertex. So all the searches share a budget
 * of leaves, and past it each has only a few, which can only overstate the error. */
enum { LEAVES_TO_START = 1 << 16, LEAVES_PER_VERTEX = 8, FEWEST_LEAVES = 4 };

/* A wrong attribute spoils about one triangle, so it counts as a share of that triangle's size:
 * this much for each unit of difference, and at most this much for texture coordinates. */
#define COLOR_SHARE 1.0f
#define NORMAL_SHARE 0.5f
#define MOST_UV_SHARE 0.5f

/* Flattening a bump tilts normals and slides textures by itself. This many times the deviation in
 * shape is already paid for, and is not counted again. */
#define NORMAL_ALLOWANCE 4.0f
#define UV_ALLOWANCE 1.0f

/* Even an exact simplification has this share of its longest edge as its deviation. Larger
 * triangles save no time, and a flat mesh may yet be bent. */
#define LEAST_SHARE (1.0f / 256)

typedef struct facet {
    vec3s corner, edges[2];
    float size; /* the longest edge */
    const uint32_t *vertices;
} facet;

typedef struct facet_tree {
    facet *facets;
    const vec3s *positions;
    bvh hierarchy;
} facet_tree;

static facet make_facet(const vec3s *positions, const uint32_t triangle[3]) {
    vec3s a = positions[triangle[0]], b = positions[triangle[1]], c = positions[triangle[2]];
    float longest = MAX(glms_vec3_distance2(a, b), glms_vec3_distance2(b, c));
    longest = MAX(longest, glms_vec3_distance2(c, a));
    return (facet){a, {glms_vec3_sub(b, a), glms_vec3_sub(c, a)}, sqrtf(longest), triangle};
}

static box box_of_facet(const void *context, size_t f) {
    const facet_tree *tree = context;
    box bounds = box_empty();
    for (int k = 0; k < 3; k++) box_include(&bounds, tree->positions[tree->facets[f].vertices[k]]);
    return bounds;
}

static bool build_tree(triangle_list triangles, const vec3s *positions, facet_tree *tree) {
    *tree = (facet_tree){dio_calloc(triangles.count, sizeof(facet)), positions};
    partition_item *items = dio_malloc(triangles.count * sizeof *items);
    bool ok = tree->facets && items;
    if (ok) {
        for (uint32_t t = 0; t < triangles.count; t++) {
            const uint32_t *v = &triangles.indices[3 * (size_t)t];
            items[t] = (partition_item){
                triangle_center(positions[v[0]], positions[v[1]], positions[v[2]]), t};
        }
        partition(items, triangles.count, LEAF_TRIANGLES);
        for (size_t f = 0; f < triangles.count; f++)
            tree->facets[f] = make_facet(positions, &triangles.indices[3 * (size_t)items[f].id]);
    }
    dio_free(items);
    return ok && bvh_build(triangles.count, LEAF_TRIANGLES, box_of_facet, tree, &tree->hierarchy);
}

static float distance_squared_to_box(const box *bounds, vec3s point) {
    vec3s inside = glms_vec3_minv(glms_vec3_maxv(point, bounds->low), bounds->high);
    return glms_vec3_distance2(point, inside);
}

static float share_of(float part, float whole) {
    return part <= 0 ? 0 : part >= whole ? 1 : part / whole;
}

/* The nearest point of the facet, as multiples of its two edges. */
static vec2s nearest_point(const facet *f, vec3s point) {
    vec3s p = glms_vec3_sub(point, f->corner);
    float aa = glms_vec3_norm2(f->edges[0]), bb = glms_vec3_norm2(f->edges[1]);
    float ab = glms_vec3_dot(f->edges[0], f->edges[1]);
    float ap = glms_vec3_dot(f->edges[0], p), bp = glms_vec3_dot(f->edges[1], p);
    float u = bb * ap - ab * bp, v = aa * bp - ab * ap, whole = aa * bb - ab * ab;
    if (u >= 0 && v >= 0 && u + v < whole) return (vec2s){{u / whole, v / whole}};

    float across = share_of(bp - ap + aa - ab, aa - 2 * ab + bb);
    vec2s on_edges[3] = {{{share_of(ap, aa), 0}}, {{0, share_of(bp, bb)}}, {{1 - across, across}}};
    vec2s nearest = on_edges[0];
    float least = INFINITY;
    for (int k = 0; k < 3; k++) {
        vec2s e = on_edges[k];
        float relative = e.x * (e.x * aa + 2 * (e.y * ab - ap)) + e.y * (e.y * bb - 2 * bp);
        if (relative < least) least = relative, nearest = e;
    }
    return nearest;
}

typedef struct search {
    const patch *source;
    facet_tree tree;
    const facet **found; /* for each vertex, the best so far; null if there is no guess */
    vec3s *posed;        /* as in the source, but for the simplified vertices where they now are */
    float worst;
    size_t leaves_left;
    bool unmoved; /* the simplified vertices are where the source has them */
    bool with_attributes;
    float shape_deviation; /* known once attributes are compared */
} search;

static vec4s blend(vec4s a, vec4s b, vec4s c, vec2s at) {
    vec4s along_first = glms_vec4_scale(glms_vec4_sub(b, a), at.x);
    return glms_vec4_add(glms_vec4_add(a, along_first), glms_vec4_scale(glms_vec4_sub(c, a), at.y));
}

static float attribute_deviation(const search *s, const patch_vertex *wanted, const facet *f,
                                 vec2s at) {
    const patch_vertex *a = &s->source->vertices[f->vertices[0]];
    const patch_vertex *b = &s->source->vertices[f->vertices[1]];
    const patch_vertex *c = &s->source->vertices[f->vertices[2]];
    vec3s normal = glms_vec3_scale(a->normal, 1 - at.x - at.y);
    normal = direction_of(add_scaled(add_scaled(normal, b->normal, at.x), c->normal, at.y));

    float tilt = glms_vec3_distance(wanted->normal, normal);
    float tint = glms_vec4_distance(wanted->color, blend(a->color, b->color, c->color, at));
    float slide = glms_vec4_distance(wanted->uvs, blend(a->uvs, b->uvs, c->uvs, at));
    float most_slide = MOST_UV_SHARE * f->size;

    float by_normal = NORMAL_SHARE * f->size * tilt - NORMAL_ALLOWANCE * s->shape_deviation;
    float by_color = COLOR_SHARE * f->size * MIN(tint, 1);
    float by_uv = most_slide * share_of(slide, most_slide * wanted->uv_density) -
                  UV_ALLOWANCE * s->shape_deviation;
    return MAX(MAX(by_normal, by_color), by_uv);
}

/* How far the poses take a point of the facet from the vertex that it stands for. */
static float posed_deviation(const search *s, size_t vertex, const facet *f, vec2s at) {
    size_t count = s->source->pose_count;
    float worst = 0;
    for (size_t pose = 0; pose < count; pose++) {
        vec3s point = glms_vec3_scale(s->posed[f->vertices[0] * count + pose], 1 - at.x - at.y);
        point = add_scaled(point, s->posed[f->vertices[1] * count + pose], at.x);
        point = add_scaled(point, s->posed[f->vertices[2] * count + pose], at.y);
        worst = MAX(worst, glms_vec3_distance2(point, s->source->posed[vertex * count + pose]));
    }
    return sqrtf(worst);
}

/* Lowers `least` if the facet stands for the vertex better than any before it. */
static void try_facet(search *s, size_t vertex, const facet *f, float *least) {
    vec3s point = s->source->positions[vertex];
    vec2s at = nearest_point(f, point);
    vec3s nearest = add_scaled(add_scaled(f->corner, f->edges[0], at.x), f->edges[1], at.y);
    float deviation = glms_vec3_distance(point, nearest);
    if (s->posed && deviation < *least)
        deviation = fmaxf(deviation, posed_deviation(s, vertex, f, at));
    if (s->with_attributes && deviation < *least) {
        float other = attribute_deviation(s, &s->source->vertices[vertex], f, at);
        if (other > deviation) deviation = other;
    }
    if (deviation < *least) *least = deviation, s->found[vertex] = f;
}

/* Exact only if it is above the worst so far. */
static float vertex_deviation(search *s, size_t vertex, const facet *guess) {
    vec3s point = s->source->positions[vertex];
    float least = FLT_MAX;
    if (!s->found[vertex]) s->found[vertex] = guess;
    try_facet(s, vertex, s->found[vertex], &least);

    const bvh *tree = &s->tree.hierarchy;
    bvh_node stack[PARTITION_DEPTH];
    stack[0] = bvh_root(tree);
    s->leaves_left = MAX(s->leaves_left, FEWEST_LEAVES);
    for (size_t depth = 1; depth > 0 && least > s->worst && s->leaves_left > 0;) {
        bvh_node node = stack[--depth], children[2];
        if (distance_squared_to_box(&tree->boxes[node.number], point) >= least * least) continue;
        if (bvh_is_leaf(tree, node)) {
            for (size_t f = node.items.begin; f < node.items.end && least > s->worst; f++)
                try_facet(s, vertex, &s->tree.facets[f], &least);
            s->leaves_left--;
            continue;
        }
        bvh_children(tree, node, children);
        const box *boxes = &tree->boxes[children[0].number];
        bool nearer =
            distance_squared_to_box(&boxes[1], point) < distance_squared_to_box(&boxes[0], point);
        stack[depth++] = children[!nearer];
        stack[depth++] = children[nearer];
    }
    return least;
}

static bool is_kept_in_place(const search *s, uint32_t vertex) {
    const facet *f = s->found[vertex];
    return s->unmoved && f &&
           (f->vertices[0] == vertex || f->vertices[1] == vertex || f->vertices[2] == vertex);
}

/* Each part starts from the same state, so the result does not depend on the number of cores. */
typedef struct search_parts {
    const search *start;
    size_t count;
    float worst[MOST_JOBS];
} search_parts;

static void visit_parts(void *context, size_t begin, size_t end) {
    search_parts *parts = context;
    for (size_t part = begin; part < end; part++) {
        search s = *parts->start;
        size_t first = s.source->vertex_count * part / parts->count,
               last = s.source->vertex_count * (part + 1) / parts->count;
        s.leaves_left = LEAVES_TO_START + LEAVES_PER_VERTEX * (last - first);
        for (size_t v = first; v < last; v++) {
            if (is_kept_in_place(&s, (uint32_t)v)) continue;
            float deviation = vertex_deviation(&s, v, v > first ? s.found[v - 1] : s.tree.facets);
            s.worst = MAX(s.worst, deviation);
        }
        parts->worst[part] = s.worst;
    }
}

static void visit_vertices(search *s) {
    search_parts parts = {s, MIN(1 + s->source->vertex_count / VERTICES_PER_JOB, MOST_JOBS)};
    parallel_for(parts.count, 1, visit_parts, &parts);
    for (size_t part = 0; part < parts.count; part++) s->worst = MAX(s->worst, parts.worst[part]);
}

static float worst_deviation(search *s) {
    for (const facet *f = s->tree.facets; f < s->tree.facets + s->tree.hierarchy.item_count; f++) {
        s->worst = MAX(s->worst, LEAST_SHARE * f->size);
        for (int k = 0; k < 3; k++) s->found[f->vertices[k]] = f;
    }
    visit_vertices(s);
    if (!s->source->surface->has_attributes) return s->worst;
    s->with_attributes = true;
    s->shape_deviation = s->worst;
    visit_vertices(s);
    return s->worst;
}

static bool pose_simplified(search *s, triangle_list simplified, const vec3s *positions) {
    size_t count = s->source->pose_count;
    if (count == 0) return true;
    s->posed = dio_calloc(s->source->vertex_count, count * sizeof *s->posed);
    /* Any facet will do as a first guess, which here also marks a vertex as posed. */
    for (size_t i = 0; s->posed && i < 3 * simplified.count; i++) {
        uint32_t v = simplified.indices[i];
        if (!s->found[v]) poses_place(s->source, v, positions[v], &s->posed[v * count]);
        s->found[v] = s->tree.facets;
    }
    return s->posed != NULL;
}

static void free_search(search *s) {
    dio_free((void *)s->found);
    dio_free(s->posed);
    dio_free(s->tree.facets);
    dio_free(s->tree.hierarchy.boxes);
}

/* Whether faces that meet at some place differ by over 45 degrees. */
static bool find_creases(const patch *p, bool *any) {
    vec3s *first_facing = dio_calloc(p->vertex_count, sizeof *first_facing);
    for (size_t t = 0; first_facing && !*any && t < p->triangles.count; t++) {
        const uint32_t *corners = &p->triangles.indices[3 * t];
        vec3s facing = direction_of(normal_of(p->positions, corners));
        for (size_t k = 0; k < 3 && glms_vec3_norm2(facing) > 0; k++) {
            vec3s *first = &first_facing[p->vertices[corners[k]].place];
            if (glms_vec3_norm2(*first) == 0) *first = facing;
            *any |= glms_vec3_dot(*first, facing) < GLM_SQRT1_2f;
        }
    }
    dio_free(first_facing);
    return first_facing != NULL;
}

/* A flat face that grows over a hole stays on the vertices of the rim. With no normals to tell of
 * that, the middles of the new edges are measured against the source as well. */
static bool measure_back(const patch *source, triangle_list simplified, const vec3s *positions,
                         float *worst) {
    bool has_creases = false;
    if (source->surface->has_normals) return true;
    if (!find_creases(source, &has_creases)) return false;
    if (!has_creases) return true;
    size_t count = 3 * simplified.count;
    patch middles = {.positions = dio_malloc(count * sizeof(vec3s)), .vertex_count = count};
    search s = {
        .source = &middles, .found = dio_calloc(count, sizeof(const facet *)), .worst = *worst};
    bool ok =
        middles.positions && s.found && build_tree(source->triangles, source->positions, &s.tree);
    for (size_t i = 0; ok && i < count; i++)
        middles.positions[i] =
            glms_vec3_center(positions[simplified.indices[i]],
                             positions[simplified.indices[i - i % 3 + (i + 1) % 3]]);
    if (ok) visit_vertices(&s);
    *worst = s.worst;
    dio_free(middles.positions);
    free_search(&s);
    return ok;
}

bool measure_error(const patch *source, triangle_list simplified, const vec3s *positions,
                   float *error) {
    search s = {.source = source,
                .unmoved = positions == source->positions,
                .found = dio_calloc(source->vertex_count, sizeof(const facet *))};
    bool ok = s.found && build_tree(simplified, positions, &s.tree) &&
              pose_simplified(&s, simplified, positions);
    float worst = ok ? worst_deviation(&s) : 0;
    free_search(&s);
    ok = ok && measure_back(source, simplified, positions, &worst);
    *error = worst / 2;
    return ok;
}
