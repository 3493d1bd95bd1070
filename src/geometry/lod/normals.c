/* Each round spreads every view's error over the triangles that it sees, in proportion to their
 * area, as the simultaneous iterative reconstruction technique does in tomography. */
#include "geometry/lod/normals.h"

enum { MOST_ROUNDS = 12 };

/* Distances between mean normals, averaged over the views. */
#define NOTICEABLE_DIFFERENCE 0.03f
#define GOOD_DIFFERENCE 0.015f

#define OVER_RELAXATION 1.8f /* converges below 2 */

/* Shading normalises what it interpolates, so three inner points are sampled. */
static vec3s mean_normal(const vec3s corners[3]) {
    vec3s center = triangle_center(corners[0], corners[1], corners[2]), samples[3];
    for (int k = 0; k < 3; k++) samples[k] = direction_of(glms_vec3_add(center, corners[k]));
    return triangle_center(samples[0], samples[1], samples[2]);
}

shading normals_measure(triangle_list triangles, const vec3s *positions, const vec3s *normals) {
    shading seen = {0};
    for (size_t t = 0; t < triangles.count; t++) {
        vec3s facing = normal_of(positions, &triangles.indices[3 * t]);
        vec3s normal = mean_normal(&normals[3 * t]);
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

static void turn_corners(vec3s corners[3], vec3s facing, const shading *lacking) {
    vec3s sum = {0};
    float weight = FLT_MIN;
    for (size_t axis = 0; axis < SILHOUETTE_AXES; axis++) {
        float area = glms_vec3_dot(facing, silhouette_axes[axis]);
        sum = add_scaled(sum, lacking->normals[axis][area < 0], fabsf(area));
        weight += fabsf(area);
    }
    for (int k = 0; k < 3; k++)
        corners[k] = direction_of(add_scaled(corners[k], sum, OVER_RELAXATION / weight));
}

bool normals_fit(triangle_list triangles, const vec3s *positions, const shading *wanted,
                 vec3s *normals) {
    for (int round = 0; round < MOST_ROUNDS; round++) {
        shading lacking = normals_measure(triangles, positions, normals);
        float allowed = round == 0 ? NOTICEABLE_DIFFERENCE : GOOD_DIFFERENCE;
        if (find_differences(wanted, &lacking) <= allowed) return round > 0;
        for (size_t t = 0; t < triangles.count; t++)
            turn_corners(&normals[3 * t], normal_of(positions, &triangles.indices[3 * t]),
                         &lacking);
    }
    return true;
}
