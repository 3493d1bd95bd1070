/* Each round spreads every view's error over the vertices that it sees, in proportion to their
 * area, as the simultaneous iterative reconstruction technique does in tomography. */
#include "geometry/normals.h"

#include <stdlib.h>

enum { MOST_ROUNDS = 12 };

/* Distances between mean normals, averaged over the views. */
#define GOOD_DIFFERENCE 0.015f
#define TOLERABLE_DIFFERENCE 0.15f

#define OVER_RELAXATION 1.8f /* converges below 2 */

typedef struct correction {
    vec3s sum;
    float weight;
} correction;

/* Shading normalises what it interpolates, so three inner points are sampled. */
static vec3s mean_normal(const vec3s *normals, const uint32_t triangle[3]) {
    vec3s center =
        triangle_center(normals[triangle[0]], normals[triangle[1]], normals[triangle[2]]);
    vec3s samples[3];
    for (int k = 0; k < 3; k++)
        samples[k] = direction_of(glms_vec3_add(center, normals[triangle[k]]));
    return triangle_center(samples[0], samples[1], samples[2]);
}

shading normals_measure(const shaded_surface *surface) {
    shading seen = {0};
    for (size_t t = 0; t < surface->triangles.count; t++) {
        const uint32_t *triangle = &surface->triangles.indices[3 * t];
        vec3s facing = normal_of(surface->positions, triangle);
        vec3s normal = mean_normal(surface->normals, triangle);
        for (size_t axis = 0; axis < SILHOUETTE_AXES; axis++) {
            float area = glms_vec3_dot(facing, silhouette_axes[axis]);
            bool end = area < 0;
            seen.normals[axis][end] = add_scaled(seen.normals[axis][end], normal, fabsf(area));
            seen.areas[axis][end] += fabsf(area);
        }
    }
    for (size_t axis = 0; axis < SILHOUETTE_AXES; axis++)
        for (int end = 0; end < 2; end++)
            seen.normals[axis][end] =
                glms_vec3_divs(seen.normals[axis][end], MAX(seen.areas[axis][end], FLT_MIN));
    return seen;
}

/* Turns `seen` into what it lacks, and returns the average length of that. */
static float find_differences(const shading *wanted, shading *seen) {
    float difference = 0, total = 0;
    for (size_t axis = 0; axis < SILHOUETTE_AXES; axis++)
        for (int end = 0; end < 2; end++) {
            float area = MIN(wanted->areas[axis][end], seen->areas[axis][end]);
            vec3s *normal = &seen->normals[axis][end];
            *normal = area > 0 ? glms_vec3_sub(wanted->normals[axis][end], *normal) : (vec3s){0};
            difference += area * glms_vec3_norm(*normal);
            total += area;
        }
    return difference / MAX(total, FLT_MIN);
}

static void gather_corrections(const shaded_surface *surface, const shading *lacking,
                               correction *corrections) {
    for (size_t t = 0; t < surface->triangles.count; t++) {
        const uint32_t *triangle = &surface->triangles.indices[3 * t];
        vec3s facing = normal_of(surface->positions, triangle);
        correction own = {0};
        for (size_t axis = 0; axis < SILHOUETTE_AXES; axis++) {
            float area = glms_vec3_dot(facing, silhouette_axes[axis]);
            own.sum = add_scaled(own.sum, lacking->normals[axis][area < 0], fabsf(area));
            own.weight += fabsf(area);
        }
        for (int k = 0; k < 3; k++) {
            correction *to = &corrections[triangle[k]];
            *to = (correction){glms_vec3_add(to->sum, own.sum), to->weight + own.weight};
        }
    }
}

static void apply_corrections(const shaded_surface *surface, correction *corrections) {
    for (size_t i = 0; i < 3 * surface->triangles.count; i++) {
        uint32_t v = surface->triangles.indices[i];
        if (corrections[v].weight == 0) continue;
        vec3s step = glms_vec3_divs(corrections[v].sum, corrections[v].weight);
        surface->normals[v] = direction_of(add_scaled(surface->normals[v], step, OVER_RELAXATION));
        corrections[v] = (correction){0};
    }
}

fit_result normals_fit(const shaded_surface *surface, const shading *wanted) {
    shading lacking = normals_measure(surface);
    float difference = find_differences(wanted, &lacking);
    if (difference <= GOOD_DIFFERENCE) return FIT_NOT_NEEDED;

    correction *corrections = calloc(surface->vertex_count, sizeof *corrections);
    if (!corrections) return FIT_OUT_OF_MEMORY;
    for (int round = 0; round < MOST_ROUNDS && difference > GOOD_DIFFERENCE; round++) {
        gather_corrections(surface, &lacking, corrections);
        apply_corrections(surface, corrections);
        lacking = normals_measure(surface);
        difference = find_differences(wanted, &lacking);
    }
    free(corrections);
    return difference <= TOLERABLE_DIFFERENCE ? FIT_DONE : FIT_IMPOSSIBLE;
}
