/* Projected areas are summed exactly. A tiny bitmap only estimates the share that overlaps, so a
 * convex shape has no sampling noise, however thin it is. */
#include "geometry/lod/silhouette.h"

#include "base/parallel.h"

enum { ROWS = 32, COLUMNS = 64, TRIANGLES_PER_JOB = 1 << 14 };

#define HALF_VIEW 1.5f /* holds nearly all of a patch's space from any side */

typedef struct view {
    uint64_t rows[ROWS];
    size_t fragments;
    double area; /* of every triangle, in samples */
} view;

/* Turned by 1, 0.5 and 0.3 radians about X, Y and Z, so that a mesh with the symmetry of those axes
 * is seen from sixteen different angles. */
const vec3s silhouette_axes[SILHOUETTE_AXES] = {
    {{0.54071f, -0.28467f, 0.79158f}},  {{0.30336f, -0.95275f, 0.01511f}},
    {{0.97401f, -0.16177f, -0.15854f}}, {{0.45234f, 0.60299f, -0.65710f}},
    {{0.63279f, 0.67684f, 0.37612f}},   {{-0.24874f, 0.40415f, 0.88022f}},
    {{0.38791f, 0.33403f, 0.85904f}},   {{-0.03384f, -0.85309f, -0.52066f}},
    {{0.76263f, -0.58692f, 0.27188f}},  {{-0.16432f, 0.77200f, -0.61402f}},
    {{0.86374f, 0.46899f, -0.18437f}},  {{-0.70265f, -0.01555f, 0.71137f}},
    {{0.90082f, 0.09665f, 0.42331f}},   {{0.64016f, -0.63704f, -0.42939f}},
    {{-0.06727f, -0.20282f, 0.97690f}}, {{-0.32793f, -0.93650f, 0.12420f}},
};

/* How many of the samples at 0.5, 1.5 and so on lie before `position`. */
static int samples_before(float position, int limit) {
    return (int)glm_clamp(position + 0.5f, 0, (float)limit);
}

static float x_on_edge(vec2s from, vec2s to, float y) {
    return from.x + (to.x - from.x) * (y - from.y) / MAX(to.y - from.y, FLT_EPSILON);
}

static void order_by_y(vec2s *a, vec2s *b) {
    vec2s first = *a;
    if (a->y > b->y) *a = *b, *b = first;
}

static void fill_triangle(view *v, vec2s a, vec2s b, vec2s c) {
    int first_row = samples_before(MIN(MIN(a.y, b.y), c.y), ROWS);
    int end_row = samples_before(MAX(MAX(a.y, b.y), c.y), ROWS);
    if (first_row == end_row) return;
    order_by_y(&a, &b), order_by_y(&b, &c), order_by_y(&a, &b);
    for (int row = first_row; row < end_row; row++) {
        float y = (float)row + 0.5f;
        int one = samples_before(x_on_edge(a, c, y), COLUMNS - 1);
        int other = samples_before(y < b.y ? x_on_edge(a, b, y) : x_on_edge(b, c, y), COLUMNS - 1);
        v->rows[row] |= ((UINT64_C(1) << one) - 1) ^ ((UINT64_C(1) << other) - 1);
        v->fragments += (size_t)abs(one - other);
    }
}

static double covered_area(const view *v) {
    int covered = 0;
    for (int row = 0; row < ROWS; row++) covered += __builtin_popcountll(v->rows[row]);
    return v->fragments ? v->area * covered / (double)v->fragments : v->area;
}

static void measure_along(vec3s axis, triangle_list triangles, const vec3s *positions,
                          float areas[2]) {
    vec3s right = direction_of(glms_vec3_cross((vec3s){{0.3f, 0.9f, 0.1f}}, axis));
    vec3s up = glms_vec3_scale(glms_vec3_cross(axis, right), ROWS / (2 * HALF_VIEW));
    right = glms_vec3_scale(right, COLUMNS / (2 * HALF_VIEW));

    view ends[2] = {0};
    for (size_t t = 0; t < triangles.count; t++) {
        vec2s p[3];
        for (size_t k = 0; k < 3; k++) {
            vec3s position = positions[triangles.indices[3 * t + k]];
            p[k] = (vec2s){{glms_vec3_dot(position, right) + COLUMNS / 2.0f,
                            glms_vec3_dot(position, up) + ROWS / 2.0f}};
        }
        float area = glms_vec2_cross(glms_vec2_sub(p[1], p[0]), glms_vec2_sub(p[2], p[0])) / 2;
        view *facing = &ends[area < 0];
        facing->area += fabsf(area);
        fill_triangle(facing, p[0], p[1], p[2]);
    }
    float sample_area = 4 * HALF_VIEW * HALF_VIEW / (ROWS * COLUMNS);
    for (int end = 0; end < 2; end++) areas[end] = (float)covered_area(&ends[end]) * sample_area;
}

typedef struct measuring {
    triangle_list triangles;
    const vec3s *positions;
    silhouette measured;
} measuring;

static void measure_axes(void *context, size_t begin, size_t end) {
    measuring *job = context;
    for (size_t i = begin; i < end; i++)
        measure_along(silhouette_axes[i], job->triangles, job->positions, job->measured.areas[i]);
}

silhouette silhouette_measure(triangle_list triangles, const vec3s *positions) {
    measuring job = {triangles, positions};
    parallel_for(SILHOUETTE_AXES, 1 + TRIANGLES_PER_JOB / (triangles.count + 1), measure_axes,
                 &job);
    silhouette *measured = &job.measured;
    for (size_t i = 0; i < SILHOUETTE_AXES; i++)
        measured->mean += (measured->areas[i][0] + measured->areas[i][1]) / (2 * SILHOUETTE_AXES);
    return *measured;
}

silhouette silhouette_scaled(silhouette seen, float factor) {
    for (size_t i = 0; i < SILHOUETTE_AXES; i++)
        for (int end = 0; end < 2; end++) seen.areas[i][end] *= factor;
    seen.mean *= factor;
    return seen;
}
