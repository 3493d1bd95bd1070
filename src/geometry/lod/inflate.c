/* Two moves restore a silhouette. Pushing corners outward thickens each limb and leaf where it
 * stands. Gradient descent then evens out what differs from one side to another. */
#include "geometry/lod/inflate.h"

#include <diorama/memory.h>

#include <string.h>

enum { MOST_PUSHES = 3, MOST_CORRECTIONS = 5 };

/* Shares of the wanted area: for the mean of all views, and for any one view. */
#define GOOD_MEAN 0.005f
#define GOOD_VIEW 0.03f
#define TOLERABLE_MEAN 0.03f
#define TOLERABLE_VIEW 0.15f

/* In multiples of the reduction's error. */
#define LONGEST_PUSH 6.0f
#define LONGEST_CORRECTION 0.4f

/* The mesh's box holds every level, and a loose box is culled less often. */
#define BOX_MARGIN 0.08f

typedef struct corner_sums {
    vec3s growth, normal;
    float rim;
} corner_sums;

typedef struct inflation {
    const patch *source;
    const silhouette *wanted;
    const reduction *simplified;
    corner_sums *sums; /* for each place */
    vec3s *positions;
    silhouette measured;
} inflation;

static vec3s opposite_edge(const vec3s *positions, const uint32_t triangle[3], int corner) {
    return glms_vec3_sub(positions[triangle[(corner + 1) % 3]],
                         positions[triangle[(corner + 2) % 3]]);
}

static vec3s growth_of(const inflation *in, size_t vertex) {
    return in->sums[in->source->vertices[vertex].place].growth;
}

/* Growth is the direction in which a corner adds the most surface: outward at a border or a tip,
 * and nothing where the surface is flat. Hollows are not deepened. */
static void find_growth(const inflation *in) {
    const vec3s *positions = in->source->positions;
    triangle_list triangles = in->simplified->triangles;
    for (const uint32_t *t = triangles.indices; t < triangles.indices + 3 * triangles.count;
         t += 3) {
        vec3s normal = direction_of(normal_of(positions, t));
        for (int k = 0; k < 3; k++) {
            corner_sums *sums = &in->sums[in->source->vertices[t[k]].place];
            vec3s opposite = opposite_edge(positions, t, k);
            sums->growth = glms_vec3_add(sums->growth, glms_vec3_cross(opposite, normal));
            sums->normal = add_scaled(sums->normal, normal, glms_vec3_norm(opposite));
            sums->rim += glms_vec3_norm(opposite);
        }
    }
    for (corner_sums *sums = in->sums; sums < in->sums + in->source->vertex_count; sums++) {
        if (sums->rim == 0) continue;
        vec3s normal = direction_of(sums->normal);
        float inward = MAX(0, -glms_vec3_dot(sums->growth, normal));
        sums->growth = glms_vec3_divs(add_scaled(sums->growth, normal, inward), sums->rim);
    }
}

static void move(const inflation *in, size_t vertex, vec3s to) {
    vec3s limit = glms_vec3_adds(in->source->extent, BOX_MARGIN);
    in->positions[vertex] = glms_vec3_minv(glms_vec3_maxv(to, glms_vec3_negate(limit)), limit);
}

static void measure(inflation *in) {
    in->measured = silhouette_measure(in->simplified->triangles, in->positions);
}

/* Views that show almost nothing, such as a card's edge, count for less. */
static float shortfall(const inflation *in, size_t axis, int end) {
    float wanted = in->wanted->areas[axis][end];
    return (wanted - in->measured.areas[axis][end]) / MAX(wanted, in->wanted->mean);
}

static bool mean_is_within(const inflation *in, float share) {
    return fabsf(in->wanted->mean - in->measured.mean) <= share * in->wanted->mean;
}

static bool views_are_within(const inflation *in, float share) {
    for (size_t axis = 0; axis < SILHOUETTE_AXES; axis++)
        for (int end = 0; end < 2; end++)
            if (fabsf(shortfall(in, axis, end)) > share) return false;
    return true;
}

/* The root of the area is nearly linear in the distance pushed, so secants find it quickly. */
static void push_outward(inflation *in) {
    const patch *source = in->source;
    float longest = LONGEST_PUSH * in->simplified->error, distance = in->simplified->error;
    float start = sqrtf(in->measured.mean), needed = sqrtf(in->wanted->mean) - start;
    for (int i = 0; i < MOST_PUSHES && !mean_is_within(in, GOOD_MEAN); i++) {
        float gained = sqrtf(in->measured.mean) - start;
        if (i > 0 && gained * distance <= 0) return;
        if (i > 0) distance = glm_clamp(distance * needed / gained, -longest, longest);
        for (size_t v = 0; v < source->vertex_count; v++)
            move(in, v, add_scaled(source->positions[v], growth_of(in, v), distance));
        measure(in);
    }
}

/* Makes growth the steepest way to lessen the squares of the views' shortfalls. */
static void find_correction(const inflation *in) {
    float shortfalls[SILHOUETTE_AXES][2];
    for (size_t axis = 0; axis < SILHOUETTE_AXES; axis++)
        for (int end = 0; end < 2; end++) shortfalls[axis][end] = shortfall(in, axis, end);

    memset(in->sums, 0, in->source->vertex_count * sizeof *in->sums);
    triangle_list triangles = in->simplified->triangles;
    for (size_t t = 0; t < triangles.count; t++) {
        const uint32_t *v = &triangles.indices[3 * t];
        vec3s normal = normal_of(in->positions, v), pull = {0};
        for (size_t axis = 0; axis < SILHOUETTE_AXES; axis++) {
            bool end = glms_vec3_dot(normal, silhouette_axes[axis]) < 0;
            pull = add_scaled(pull, silhouette_axes[axis],
                              (end ? -1.0f : 1.0f) * shortfalls[axis][end]);
        }
        for (int k = 0; k < 3; k++) {
            vec3s *growth = &in->sums[in->source->vertices[v[k]].place].growth;
            *growth =
                glms_vec3_add(*growth, glms_vec3_cross(opposite_edge(in->positions, v, k), pull));
        }
    }
}

/* How far along the growth the shortfalls would be least, if areas changed linearly. */
static float find_best_step(const inflation *in) {
    float areas[SILHOUETTE_AXES][2] = {0}, gains[SILHOUETTE_AXES][2] = {0};
    triangle_list triangles = in->simplified->triangles;
    for (size_t t = 0; t < triangles.count; t++) {
        const uint32_t *v = &triangles.indices[3 * t];
        vec3s normal = normal_of(in->positions, v), change = {0};
        for (int k = 0; k < 3; k++)
            change = glms_vec3_add(
                change, glms_vec3_cross(growth_of(in, v[k]), opposite_edge(in->positions, v, k)));
        for (size_t axis = 0; axis < SILHOUETTE_AXES; axis++) {
            float area = glms_vec3_dot(normal, silhouette_axes[axis]);
            areas[axis][area < 0] += fabsf(area);
            gains[axis][area < 0] +=
                copysignf(1, area) * glms_vec3_dot(change, silhouette_axes[axis]);
        }
    }
    float along = 0, squares = FLT_MIN;
    for (size_t axis = 0; axis < SILHOUETTE_AXES; axis++)
        for (int end = 0; end < 2; end++) {
            float share = gains[axis][end] / MAX(areas[axis][end], in->wanted->mean);
            along += share * shortfall(in, axis, end);
            squares += share * share;
        }
    return along / squares;
}

static void even_out(inflation *in) {
    find_correction(in);
    float step = find_best_step(in), longest = LONGEST_CORRECTION * in->simplified->error;
    for (size_t v = 0; v < in->source->vertex_count; v++) {
        vec3s growth = growth_of(in, v);
        float limit = longest / (glms_vec3_norm(growth) + FLT_EPSILON);
        move(in, v, add_scaled(in->positions[v], growth, glm_clamp(step, 0, limit)));
    }
    measure(in);
}

static bool is_good(const inflation *in) {
    return mean_is_within(in, GOOD_MEAN) && views_are_within(in, GOOD_VIEW);
}

fit_result inflate_level(const patch *source, const silhouette *wanted, const reduction *simplified,
                         vec3s *positions) {
    inflation in = {source, wanted, simplified, .positions = positions};
    memcpy(positions, source->positions, source->vertex_count * sizeof *positions);
    if (wanted->mean <= 0) return FIT_IMPOSSIBLE;
    measure(&in);
    if (is_good(&in)) return FIT_NOT_NEEDED;

    in.sums = dio_calloc(source->vertex_count, sizeof *in.sums);
    if (!in.sums) return FIT_OUT_OF_MEMORY;
    find_growth(&in);
    push_outward(&in);
    for (int i = 0; i < MOST_CORRECTIONS && !is_good(&in); i++) even_out(&in);
    dio_free(in.sums);
    bool tolerable = mean_is_within(&in, TOLERABLE_MEAN) && views_are_within(&in, TOLERABLE_VIEW);
    return tolerable ? FIT_DONE : FIT_IMPOSSIBLE;
}
