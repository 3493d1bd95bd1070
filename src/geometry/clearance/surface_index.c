/* Samples a mesh's finest level, evenly by area but with at least one sample for each meshlet, so
 * that a small, detailed part is not missed. */
#include "geometry/clearance/clearance.h"
#include "geometry/meshlets/meshlets.h"

#include <diorama/memory.h>

enum { FEWEST_SAMPLES = 128, MOST_SAMPLED_MESHLETS = 1 << 15 };

/* The plastic number's powers spread points evenly over a square: Roberts's R2 sequence. */
#define R2_FIRST 0.7548776662466927
#define R2_SECOND 0.5698402909980532

static dio_point area_vector(const dio_point corners[3]) {
    return times(cross(minus(corners[1], corners[0]), minus(corners[2], corners[0])), 0.5);
}

/* Writes the area up to and including each triangle, and returns the sum of their area vectors. */
static dio_point sum_areas(const geometry *mesh, const gpu_meshlet *meshlet, double *running) {
    dio_point sum = {0}, corners[3];
    for (size_t t = 0; t < meshlet->triangle_count; t++) {
        meshlet_triangle(mesh, meshlet, t, corners);
        dio_point area = area_vector(corners);
        sum = plus(sum, area);
        running[t] = (t > 0 ? running[t - 1] : 0) + length_of(area);
    }
    return sum;
}

static void measure_area(surface_index *index, size_t stride) {
    dio_point facing = {0};
    double running[MESHLET_TRIANGLES] = {0}, area = 0;
    for (size_t m = 0; m < index->meshlets.item_count; m += stride) {
        const gpu_meshlet *meshlet = &index->mesh->meshlets.items[m];
        facing = plus(facing, sum_areas(index->mesh, meshlet, running));
        area += running[meshlet->triangle_count - 1];
    }
    index->is_sheet = length_of(facing) > area / 2;
    index->area = area * (double)stride;
}

static surface_sample sample_triangle(const dio_point corners[3], size_t number) {
    double u = fmod(0.3 + R2_FIRST * (double)number, 1),
           v = fmod(0.3 + R2_SECOND * (double)number, 1);
    if (u + v > 1) u = 1 - u, v = 1 - v;
    dio_point position = step_along(corners[0], minus(corners[1], corners[0]), u);
    position = step_along(position, minus(corners[2], corners[0]), v);
    return (surface_sample){position, narrow(unit(area_vector(corners)))};
}

/* The first meshlet's samples stand for the whole run. */
static bool sample_meshlets(surface_index *index, span run) {
    const gpu_meshlet *meshlet = &index->mesh->meshlets.items[run.begin];
    double running[MESHLET_TRIANGLES] = {0};
    sum_areas(index->mesh, meshlet, running);
    double area = running[meshlet->triangle_count - 1];
    if (!(area > 0)) return true;

    box bounds = box_empty();
    for (size_t m = run.begin; m < run.end; m++)
        box_merge(&bounds, meshlet_box(&index->mesh->meshlets.items[m]));
    double count = ceil(FEWEST_SAMPLES * area / index->area);
    float radius = 2 * safe_length(box_extent(bounds)) / sqrtf((float)count);
    for (size_t i = 0, t = 0; i < (size_t)count; i++) {
        while (running[t] < area * ((double)i + 0.5) / count) t++;
        dio_point corners[3];
        meshlet_triangle(index->mesh, meshlet, t, corners);
        surface_sample sample = sample_triangle(corners, index->samples.count);
        sample.radius = radius;
        sample.share = (float)(area * (double)(run.end - run.begin) / count / index->area);
        if (!ARRAY_PUSH(&index->samples, sample)) return false;
    }
    return true;
}

static box box_of_meshlet(const void *meshlets, size_t m) {
    return meshlet_box((const gpu_meshlet *)meshlets + m);
}

bool surface_index_build(const geometry *mesh, surface_index *out) {
    *out = (surface_index){mesh};
    size_t count = geometry_finest_meshlets(mesh), stride = DIVIDE_UP(count, MOST_SAMPLED_MESHLETS);
    bool ok = bvh_build(count, 1, box_of_meshlet, mesh->meshlets.items, &out->meshlets);
    if (ok) measure_area(out, stride);
    for (size_t m = 0; ok && m < count; m += stride)
        ok = sample_meshlets(out, (span){m, MIN(m + stride, count)});
    if (!ok) surface_index_free(out);
    return ok;
}

void surface_index_free(surface_index *index) {
    dio_free(index->meshlets.boxes);
    dio_free(index->samples.items);
    *index = (surface_index){0};
}
