/* Projected areas are summed exactly. A tiny bitmap only estimates the share that overlaps, so a
 * convex shape has no sampling noise, however thin it is. */
#include "geometry/silhouette.h"

enum { ROWS = 32, COLUMNS = 64 };

#define HALF_VIEW 1.5f /* holds nearly all of a patch's space from any side */

typedef struct view {
    uint64_t rows[ROWS];
    size_t fragments;
    double area; /* of every triangle, in samples */
} view;

/* (0, 1, g), (0, g, 1 / g) and (1, 1, 1) for the golden ratio g, normalised, turned and mirrored.
 */
const vec3s silhouette_axes[SILHOUETTE_AXES] = {
    {{0, 0.525731f, 0.850651f}},          {{0, -0.525731f, 0.850651f}},
    {{0.850651f, 0, 0.525731f}},          {{0.850651f, 0, -0.525731f}},
    {{0.525731f, 0.850651f, 0}},          {{-0.525731f, 0.850651f, 0}},
    {{0, 0.934172f, 0.356822f}},          {{0, -0.934172f, 0.356822f}},
    {{0.356822f, 0, 0.934172f}},          {{0.356822f, 0, -0.934172f}},
    {{0.934172f, 0.356822f, 0}},          {{-0.934172f, 0.356822f, 0}},
    {{0.577350f, 0.577350f, 0.577350f}},  {{0.577350f, -0.577350f, 0.577350f}},
    {{-0.577350f, 0.577350f, 0.577350f}}, {{-0.577350f, -0.577350f, 0.577350f}},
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

static float area_along(vec3s axis, triangle_list triangles, const vec3s *positions) {
    /* Slanted, so that the edges of a box do not run along the rows. */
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
    return (float)(covered_area(&ends[0]) + covered_area(&ends[1])) * sample_area;
}

silhouette silhouette_measure(triangle_list triangles, const vec3s *positions) {
    silhouette measured = {0};
    for (size_t i = 0; i < SILHOUETTE_AXES; i++) {
        measured.areas[i] = area_along(silhouette_axes[i], triangles, positions);
        measured.mean += measured.areas[i] / SILHOUETTE_AXES;
    }
    return measured;
}
