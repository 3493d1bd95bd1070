/* A binary tree of right triangles, each a patch of 64, after Cignoni and others, "BDAM: Batched
 * Dynamic Adaptive Meshes for High Performance Terrain Visualization" (2003).
 *
 * The tree covers the next power of two. Every triangle has a side along a row or a column, so
 * clamping its corners to the terrain can flatten it but never turn it over. */
#include "geometry/terrain/terrain.h"

#include "base/parallel.h"
#include "geometry/meshlets/meshlets.h"

#include <diorama/memory.h>
#include <diorama/packet.h>

#include <stdlib.h>
#include <string.h>

enum {
    PATCH_STEPS = 8,
    SECOND_SIDE = 16, /* what a step along it adds to a triangle's byte */
    CELLS_PER_JOB = 1 << 15
};

typedef struct grid_point {
    int x, z; /* column and row */
} grid_point;

typedef struct terrain_patch {
    grid_point corner, step;
} terrain_patch;

typedef struct terrain_build {
    const float *heights;
    ptrdiff_t columns;
    grid_point last;
    float spacing_x, spacing_z;
    int span; /* cells along a side of the whole tree */
    geometry *out;
    uint32_t *group_at;      /* by the middle of the long side: the group's index plus one */
    ARRAY(float) deviations; /* by meshlet */
    size_t first_to_measure;
} terrain_build;

static uint32_t pack_point(grid_point p) {
    return (uint16_t)p.x | (uint32_t)(uint16_t)p.z << 16;
}

static grid_point unpack_point(uint32_t packed) {
    return (grid_point){(int16_t)packed, (int16_t)(packed >> 16)};
}

static terrain_patch patch_of(const gpu_meshlet *meshlet) {
    return (terrain_patch){unpack_point(meshlet->first_corner), unpack_point(meshlet->patch_step)};
}

static grid_point patch_point(terrain_patch patch, int i, int j) {
    return (grid_point){patch.corner.x + i * patch.step.x + j * patch.step.z,
                        patch.corner.z + i * patch.step.z - j * patch.step.x};
}

static grid_point long_side_middle(terrain_patch patch) {
    return patch_point(patch, PATCH_STEPS / 2, PATCH_STEPS / 2);
}

static int squared_step(terrain_patch patch) {
    return patch.step.x * patch.step.x + patch.step.z * patch.step.z;
}

static grid_point clamp_point(const terrain_build *b, grid_point p) {
    return (grid_point){MIN(p.x, b->last.x), MIN(p.z, b->last.z)};
}

static const float *height_of(const terrain_build *b, grid_point p) {
    return &b->heights[p.z * b->columns + p.x];
}

static vec3s position_of(const terrain_build *b, grid_point p, float height) {
    return (vec3s){{((float)p.x - (float)b->last.x / 2) * b->spacing_x, height,
                    ((float)p.z - (float)b->last.z / 2) * b->spacing_z}};
}

/* How far a patch strays from full detail. Both are made of planes, so the most is at a height
 * inside one of the patch's triangles, or where a side of one meets a side of a cell's. */

static double full_detail_height(const terrain_build *b, double x, double z) {
    grid_point cell = {MIN((int)x, b->last.x - 1), MIN((int)z, b->last.z - 1)};
    const float *near = height_of(b, cell), *far = near + b->columns;
    double across = x - cell.x, down = z - cell.z;
    int start = dio_terrain_splits_forward(cell.x, cell.z) ? 0 : 1;
    if (start) across = 1 - across;
    double off_diagonal = across > down ? near[1 - start] : far[start];
    return near[start] * (1 - MAX(across, down)) + far[1 - start] * MIN(across, down) +
           off_diagonal * fabs(across - down);
}

/* Only clamping makes such a side. It is tried at each column, row and diagonal that it crosses. */
static double oblique_side_deviation(const terrain_build *b, grid_point from, grid_point to) {
    int dx = to.x - from.x, dz = to.z - from.z;
    int crossings[] = {abs(dx), abs(dz), abs(dx + dz), abs(dx - dz)};
    double start = *height_of(b, from), rise = *height_of(b, to) - start, most = 0;
    for (size_t kind = 0; kind < COUNT_OF(crossings); kind++)
        for (int i = 1; i < crossings[kind]; i++) {
            double t = (double)i / crossings[kind];
            double full = full_detail_height(b, from.x + t * dx, from.z + t * dz);
            most = MAX(most, fabs(start + t * rise - full));
        }
    return most;
}

static inline double side_deviation(const terrain_build *b, grid_point from, grid_point to) {
    int dx = to.x - from.x, dz = to.z - from.z, length = MAX(abs(dx), abs(dz));
    if (dx && dz && abs(dx) != abs(dz)) return oblique_side_deviation(b, from, to);
    if (length == 0) return 0;

    int right = (dx > 0) - (dx < 0), down = (dz > 0) - (dz < 0);
    const float *height = height_of(b, from);
    ptrdiff_t stride = down * b->columns + right;
    double start = *height, slope = (*height_of(b, to) - start) / length, most = 0;
    for (int i = 1; i < length; i++) most = MAX(most, fabs(start + slope * i - height[i * stride]));
    if (!dx || !dz) return most;

    grid_point cell = {from.x - (dx < 0), from.z - (dz < 0)};
    for (int i = 0; i < length; i++, height += stride, cell.x += right, cell.z += down) {
        if (dio_terrain_splits_forward(cell.x, cell.z) == (right == down)) continue;
        double middle = ((double)height[right] + height[stride - right]) / 2;
        most = MAX(most, fabs(start + slope * (i + 0.5) - middle));
    }
    return most;
}

/* Sizes order as their bits do, and compilers vectorise the maximum of integers, not floats. */
static float row_deviation(const float *heights, int count, float start, float slope) {
    int32_t most = 0;
    for (int i = 0; i < count; i++) {
        float off = fabsf(heights[i] - start - slope * (float)i);
        int32_t bits;
        memcpy(&bits, &off, sizeof bits);
        most = MAX(most, bits);
    }
    float deviation;
    memcpy(&deviation, &most, sizeof deviation);
    return deviation < FLT_MAX ? deviation : FLT_MAX;
}

static void order_by_row(grid_point *first, grid_point *second) {
    if (first->z <= second->z) return;
    grid_point lower = *first;
    *first = *second;
    *second = lower;
}

static double column_on_side(grid_point from, grid_point to, int row) {
    return from.x + (double)((to.x - from.x) * (row - from.z)) / (to.z - from.z);
}

static float inner_deviation(const terrain_build *b, grid_point p, grid_point q, grid_point r) {
    order_by_row(&p, &q);
    order_by_row(&q, &r);
    order_by_row(&p, &q);
    int area = (q.x - p.x) * (r.z - p.z) - (r.x - p.x) * (q.z - p.z);
    if (area == 0) return 0;

    double start = *height_of(b, p);
    double to_q = *height_of(b, q) - start, to_r = *height_of(b, r) - start;
    double slope_x = (to_q * (r.z - p.z) - to_r * (q.z - p.z)) / area;
    double slope_z = (to_r * (q.x - p.x) - to_q * (r.x - p.x)) / area;
    float most = 0;
    for (int z = p.z + 1; z < r.z; z++) {
        double one = column_on_side(p, r, z);
        double other = z < q.z ? column_on_side(p, q, z) : column_on_side(q, r, z);
        grid_point first = {(int)MIN(one, other) + 1, z};
        double plane = start + slope_x * (first.x - p.x) + slope_z * (z - p.z);
        float off = row_deviation(height_of(b, first), (int)MAX(one, other) - first.x + 1,
                                  (float)plane, (float)slope_x);
        most = MAX(most, off);
    }
    return most;
}

typedef grid_point patch_points[PATCH_STEPS + 1][PATCH_STEPS + 1];

/* The triangles that point the same way as the patch have every side between them, once. */
static float patch_deviation(const terrain_build *b, patch_points points, bool has_inner_heights) {
    double most = 0;
    for (int j = 0; j < PATCH_STEPS; j++)
        for (int i = 0; i + j < PATCH_STEPS; i++) {
            grid_point p = points[j][i], q = points[j][i + 1], r = points[j + 1][i];
            double found[5] = {side_deviation(b, p, q), side_deviation(b, p, r),
                               side_deviation(b, q, r)};
            if (has_inner_heights) found[3] = inner_deviation(b, p, q, r);
            if (has_inner_heights && i + j + 1 < PATCH_STEPS)
                found[4] = inner_deviation(b, q, r, points[j + 1][i + 1]);
            for (size_t k = 0; k < COUNT_OF(found); k++) most = MAX(most, found[k]);
        }
    return (float)MIN(most, FLT_MAX);
}

static void measure_patch(const terrain_build *b, size_t index) {
    gpu_meshlet *meshlet = &b->out->meshlets.items[index];
    terrain_patch patch = patch_of(meshlet);
    patch_points points;
    float low = FLT_MAX, high = -FLT_MAX;
    for (int j = 0; j <= PATCH_STEPS; j++)
        for (int i = 0; i + j <= PATCH_STEPS; i++) {
            points[j][i] = clamp_point(b, patch_point(patch, i, j));
            float height = *height_of(b, points[j][i]);
            low = MIN(low, height);
            high = MAX(high, height);
        }

    box bounds = box_empty();
    box_include(&bounds, position_of(b, points[0][0], low));
    box_include(&bounds, position_of(b, points[0][PATCH_STEPS], high));
    box_include(&bounds, position_of(b, points[PATCH_STEPS][0], high));
    glm_vec3_copy(box_center(bounds).raw, meshlet->center);
    glm_vec3_copy(box_extent(bounds).raw, meshlet->extent);
    if (meshlet->made_by != NO_LOD_GROUP)
        b->deviations.items[index] = patch_deviation(b, points, squared_step(patch) > 4);
}

static void measure_patches(void *context, size_t begin, size_t end) {
    const terrain_build *b = context;
    for (size_t i = begin; i < end; i++) measure_patch(b, b->first_to_measure + i);
}

/* The tree. */

/* A patch that only passes the far corner still counts: clamping can draw it over that corner. */
static bool reaches_terrain(const terrain_build *b, terrain_patch patch) {
    grid_point p = patch.corner, q = patch_point(patch, PATCH_STEPS, 0);
    grid_point r = patch_point(patch, 0, PATCH_STEPS);
    return MIN(p.x, MIN(q.x, r.x)) < b->last.x && MIN(p.z, MIN(q.z, r.z)) < b->last.z;
}

static size_t group_slot(const terrain_build *b, grid_point middle) {
    return (size_t)(middle.z / PATCH_STEPS) * (b->span / PATCH_STEPS + 1) + middle.x / PATCH_STEPS;
}

static bool join_group(terrain_build *b, terrain_patch patch, uint32_t *group) {
    grid_point middle = long_side_middle(patch), inside = clamp_point(b, middle);
    uint32_t *slot = &b->group_at[group_slot(b, middle)];
    if (!*slot) {
        vec3s center = position_of(b, inside, *height_of(b, inside));
        gpu_lod_group added = {.center = {center.x, center.y, center.z}};
        if (!ARRAY_PUSH(&b->out->groups, added)) return false;
        *slot = (uint32_t)b->out->groups.count;
    }
    *group = *slot - 1;
    return true;
}

static bool add_patch(terrain_build *b, terrain_patch patch, uint32_t replaced_by) {
    if (!reaches_terrain(b, patch)) return true;
    gpu_meshlet meshlet = {
        .first_corner = pack_point(patch.corner),
        .patch_step = pack_point(patch.step),
        .triangle_count = MESHLET_TRIANGLES,
        .made_by = NO_LOD_GROUP,
        .replaced_by = replaced_by,
    };
    if (squared_step(patch) > 1 && !join_group(b, patch, &meshlet.made_by)) return false;
    return ARRAY_PUSH(&b->out->meshlets, meshlet);
}

static bool add_halves(terrain_build *b, gpu_meshlet whole) {
    if (whole.made_by == NO_LOD_GROUP) return true;
    terrain_patch patch = patch_of(&whole);
    grid_point middle = long_side_middle(patch);
    grid_point inward = {-(patch.step.x + patch.step.z) / 2, (patch.step.x - patch.step.z) / 2};
    return add_patch(b, (terrain_patch){middle, inward}, whole.made_by) &&
           add_patch(b, (terrain_patch){middle, {-inward.z, inward.x}}, whole.made_by);
}

/* Breadth first and then reversed, which puts the finest level first and keeps neighbours close. */
static bool add_patches(terrain_build *b) {
    int step = b->span / PATCH_STEPS;
    if (!add_patch(b, (terrain_patch){{0, b->span}, {step, 0}}, NO_LOD_GROUP) ||
        !add_patch(b, (terrain_patch){{b->span, 0}, {-step, 0}}, NO_LOD_GROUP))
        return false;
    for (size_t m = 0; m < b->out->meshlets.count; m++)
        if (!add_halves(b, b->out->meshlets.items[m])) return false;

    gpu_meshlet *first = b->out->meshlets.items, *last = first + b->out->meshlets.count - 1;
    for (; first < last; first++, last--) {
        gpu_meshlet coarser = *first;
        *first = *last;
        *last = coarser;
    }
    return true;
}

/* The margin keeps spheres nested through rounding. */
static void hold_sphere(gpu_lod_group *group, const float *center, double radius) {
    double squared = 0;
    for (int axis = 0; axis < 3; axis++)
        squared += pow((double)center[axis] - group->center[axis], 2);
    double needed = (sqrt(squared) + radius) * (1 + 1e-5);
    group->radius = MAX(group->radius, (float)MIN(needed, FLT_MAX));
}

static void hold_meshlet(gpu_lod_group *group, const gpu_meshlet *meshlet) {
    hold_sphere(group, meshlet->center, glms_vec3_norm(vector_of(meshlet->extent)));
}

/* Completes the groups that made these meshlets, and returns their largest error. */
static float finish_groups(const terrain_build *b, size_t begin, size_t end) {
    float largest = 0;
    for (size_t m = begin; m < end; m++) {
        const gpu_meshlet *meshlet = &b->out->meshlets.items[m];
        if (meshlet->made_by == NO_LOD_GROUP) continue;
        gpu_lod_group *group = &b->out->groups.items[meshlet->made_by];
        hold_meshlet(group, meshlet);
        group->error = MAX(group->error, b->deviations.items[m]);
        largest = MAX(largest, group->error);
    }
    return largest;
}

static void nest_in_coarser_group(geometry *out, const gpu_meshlet *meshlet) {
    if (meshlet->replaced_by == NO_LOD_GROUP) return;
    gpu_lod_group *coarser = &out->groups.items[meshlet->replaced_by];
    if (meshlet->made_by == NO_LOD_GROUP) {
        hold_meshlet(coarser, meshlet);
        return;
    }
    const gpu_lod_group *finer = &out->groups.items[meshlet->made_by];
    hold_sphere(coarser, finer->center, finer->radius);
    coarser->error = MAX(coarser->error, finer->error);
}

static bool add_levels(terrain_build *b) {
    const gpu_meshlet *meshlets = b->out->meshlets.items;
    size_t count = b->out->meshlets.count;
    if (!ARRAY_EXTEND(&b->deviations, count)) return false;
    box bounds = box_empty();
    for (size_t begin = 0, end = 0; begin < count; begin = end) {
        int size = squared_step(patch_of(&meshlets[begin]));
        while (end < count && squared_step(patch_of(&meshlets[end])) == size) end++;
        b->first_to_measure = begin;
        parallel_for(end - begin, DIVIDE_UP(CELLS_PER_JOB / (MESHLET_TRIANGLES / 2), (size_t)size),
                     measure_patches, b);

        gpu_level level = {finish_groups(b, begin, end), (uint32_t)begin,
                           (uint32_t)(count - begin)};
        if (!ARRAY_PUSH(&b->out->levels, level)) return false;
        for (size_t m = begin; m < end; m++) {
            nest_in_coarser_group(b->out, &meshlets[m]);
            box_merge(&bounds, meshlet_box(&meshlets[m]));
        }
    }
    glm_vec3_copy(box_center(bounds).raw, b->out->center);
    glm_vec3_copy(box_extent(bounds).raw, b->out->extent);
    glm_vec3_copy(b->out->center, b->out->own_center);
    b->out->own_size = 2 * glm_vec3_max(b->out->extent);
    return true;
}

static bool add_shared_triangles(geometry *out) {
    if (!ARRAY_RESERVE(&out->triangles, MESHLET_TRIANGLES)) return false;
    for (uint32_t j = 0; j < PATCH_STEPS; j++)
        for (uint32_t i = 0; i + j < PATCH_STEPS; i++) {
            uint32_t p = i + SECOND_SIDE * j, q = p + 1, r = p + SECOND_SIDE;
            out->triangles.items[out->triangles.count++] = p | q << 8 | r << 16;
            if (i + j + 1 < PATCH_STEPS)
                out->triangles.items[out->triangles.count++] = q | (r + 1) << 8 | r << 16;
        }
    return true;
}

static terrain_build grid_of(const geometry *terrain) {
    grid_point last = {terrain->terrain.last[0], terrain->terrain.last[1]};
    return (terrain_build){.heights = terrain->heights.items,
                           .columns = last.x + 1,
                           .last = last,
                           .spacing_x = terrain->terrain.spacing[0],
                           .spacing_z = terrain->terrain.spacing[1]};
}

bool geometry_build_terrain(const dio_terrain_desc *terrain, geometry *out) {
    grid_point last = {(int)terrain->columns - 1, (int)terrain->rows - 1};
    *out =
        (geometry){.terrain = {{last.x, last.z},
                               {terrain->width / (float)last.x, terrain->depth / (float)last.z}}};
    size_t count = (size_t)terrain->columns * terrain->rows;
    if (!ARRAY_RESERVE(&out->heights, count)) return false;
    out->heights.count = count;
    parallel_copy(out->heights.items, terrain->heights, count * sizeof(float));

    terrain_build b = grid_of(out);
    b.out = out;
    for (b.span = PATCH_STEPS; b.span < MAX(last.x, last.z);) b.span *= 2;
    b.group_at = dio_calloc(group_slot(&b, (grid_point){b.span, b.span}) + 1, sizeof *b.group_at);
    bool ok = b.group_at && add_shared_triangles(out) && add_patches(&b) && add_levels(&b);
    dio_free(b.group_at);
    dio_free(b.deviations.items);
    if (!ok) geometry_free(out);
    return ok;
}

vec3s terrain_corner(const geometry *terrain, const gpu_meshlet *patch, uint32_t corner) {
    terrain_build b = grid_of(terrain);
    grid_point at =
        patch_point(patch_of(patch), (int)corner % SECOND_SIDE, (int)corner / SECOND_SIDE);
    at = clamp_point(&b, at);
    return position_of(&b, at, *height_of(&b, at));
}
