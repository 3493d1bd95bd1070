/* Two moves restore a silhouette. Pushing corners outward thickens each limb and leaf where it
 * stands. Stretching the whole then evens out what differs from one side to another. */
#include "geometry/inflate.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_PUSHES = 3, MOST_STRETCHES = 3 };

/* Shares of the wanted area: for the mean of all views, and for any one view. */
#define GOOD_MEAN 0.005f
#define GOOD_VIEW 0.03f
#define TOLERABLE_MEAN 0.03f
#define TOLERABLE_VIEW 0.2f

/* In multiples of the reduction's error. */
#define LONGEST_PUSH 6.0f
#define LONGEST_STRETCH 1.0f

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
            vec3s opposite = glms_vec3_sub(positions[t[(k + 1) % 3]], positions[t[(k + 2) % 3]]);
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
static float shortfall(const inflation *in, size_t axis) {
    float wanted = in->wanted->areas[axis];
    return (wanted - in->measured.areas[axis]) / MAX(wanted, in->wanted->mean / 2);
}

static bool mean_is_within(const inflation *in, float share) {
    return fabsf(in->wanted->mean - in->measured.mean) <= share * in->wanted->mean;
}

static bool views_are_within(const inflation *in, float share) {
    for (size_t axis = 0; axis < SILHOUETTE_AXES; axis++)
        if (fabsf(shortfall(in, axis)) > share) return false;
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
            move(in, v,
                 add_scaled(source->positions[v], in->sums[source->vertices[v].place].growth,
                            distance));
        measure(in);
    }
}

/* A small symmetric strain E adds the share trace(E) - n.En to the area seen along n. For
 * shortfalls r, least squares over the sphere gives E = mean(r (3 I - 7.5 n n')). */
static mat3s find_strain(const inflation *in) {
    mat3s strain = {0};
    for (size_t axis = 0; axis < SILHOUETTE_AXES; axis++) {
        vec3s n = silhouette_axes[axis];
        float weight = shortfall(in, axis) / SILHOUETTE_AXES;
        for (int i = 0; i < 3; i++) {
            strain.col[i] = add_scaled(strain.col[i], n, -7.5f * weight * n.raw[i]);
            strain.raw[i][i] += 3 * weight;
        }
    }
    return strain;
}

static void stretch(inflation *in) {
    mat3s strain = find_strain(in);
    float farthest = 0, longest = LONGEST_STRETCH * in->simplified->error / MOST_STRETCHES;
    for (size_t v = 0; v < in->source->vertex_count; v++)
        farthest = glm_max(farthest, glms_vec3_norm(glms_mat3_mulv(strain, in->positions[v])));
    float share = farthest > longest ? longest / farthest : 1;
    for (size_t v = 0; v < in->source->vertex_count; v++)
        move(in, v, add_scaled(in->positions[v], glms_mat3_mulv(strain, in->positions[v]), share));
    measure(in);
}

static bool is_good(const inflation *in) {
    return mean_is_within(in, GOOD_MEAN) && views_are_within(in, GOOD_VIEW);
}

fit_result inflate(const patch *source, const silhouette *wanted, const reduction *simplified,
                   vec3s *positions) {
    inflation in = {source, wanted, simplified, .positions = positions};
    memcpy(positions, source->positions, source->vertex_count * sizeof *positions);
    if (wanted->mean <= 0) return FIT_IMPOSSIBLE;
    measure(&in);
    if (is_good(&in)) return FIT_NOT_NEEDED;

    in.sums = calloc(source->vertex_count, sizeof *in.sums);
    if (!in.sums) return FIT_OUT_OF_MEMORY;
    find_growth(&in);
    push_outward(&in);
    free(in.sums);
    for (int i = 0; i < MOST_STRETCHES && !is_good(&in); i++) stretch(&in);
    bool tolerable = mean_is_within(&in, TOLERABLE_MEAN) && views_are_within(&in, TOLERABLE_VIEW);
    return tolerable ? FIT_DONE : FIT_IMPOSSIBLE;
}
