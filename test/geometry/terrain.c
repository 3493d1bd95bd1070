/* Terrain patches, read as terrain_layout.h tells shaders to read them. */
#include "check.h"

#include "geometry/spatial/vector.h"
#include "geometry/terrain/terrain.h"

#include <diorama/packet.h>

#include <stdlib.h>

typedef struct cell_point {
    int x, z;
} cell_point;

typedef struct land {
    dio_terrain_desc desc;
    cell_point last;
    geometry built;
} land;

typedef void land_check(const land *l);

static float height_at(const land *l, int x, int z) {
    return l->desc.heights[z * l->desc.columns + x];
}

static vec3s position_at(const land *l, cell_point p) {
    return (vec3s){{((float)p.x / (float)l->last.x - 0.5f) * l->desc.width, height_at(l, p.x, p.z),
                    ((float)p.z / (float)l->last.z - 0.5f) * l->desc.depth}};
}

static void check_land(uint32_t columns, uint32_t rows, float hills, float noise,
                       land_check *check) {
    uint64_t seed = columns * rows;
    float *heights = malloc(sizeof *heights * columns * rows);
    assert_non_null(heights);
    for (uint32_t z = 0; z < rows; z++)
        for (uint32_t x = 0; x < columns; x++)
            heights[z * columns + x] =
                3 + hills * sinf((float)x / 19) * cosf((float)z / 13) + noise * random_unit(&seed);
    land l = {.desc = {columns, rows, heights, 0.5f * (float)columns, 2.0f * (float)rows},
              .last = {(int)columns - 1, (int)rows - 1}};
    assert_true(geometry_build_terrain(&l.desc, &l.built));
    check(&l);
    geometry_free(&l.built);
    free(heights);
}

static void check_every_size(land_check *check) {
    static const uint32_t sizes[][2] = {{2, 2},   {3, 7},    {9, 9},     {10, 10},  {12, 31},
                                        {65, 65}, {66, 130}, {200, 171}, {2, 1100}, {1030, 3}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        check_land(sizes[i][0], sizes[i][1], 8, 0.02f, check);
        check_land(sizes[i][0], sizes[i][1], 0, 1, check);
    }
}

/* Returns twice the area seen from above, which is positive if it faces up. */
static int read_triangle(const land *l, const gpu_meshlet *meshlet, uint32_t t, cell_point p[3]) {
    int x = (int16_t)meshlet->first_corner, z = (int16_t)(meshlet->first_corner >> 16);
    int step_x = (int16_t)meshlet->patch_step, step_z = (int16_t)(meshlet->patch_step >> 16);
    for (int k = 0; k < 3; k++) {
        int byte = (int)(l->built.triangles.items[meshlet->first_triangle + t] >> 8 * k & 0xFF);
        int i = byte % 16, j = byte / 16;
        p[k] = (cell_point){MIN(x + i * step_x + j * step_z, l->last.x),
                            MIN(z + i * step_z - j * step_x, l->last.z)};
        assert_true(p[k].x >= 0 && p[k].z >= 0);
    }
    return (p[1].z - p[0].z) * (p[2].x - p[0].x) - (p[1].x - p[0].x) * (p[2].z - p[0].z);
}

static void check_full_detail(const land *l) {
    /* For each cell, a bit for each corner that one of its triangles leaves out. */
    uint8_t *left_out = calloc((size_t)l->last.x * l->last.z, 1);
    for (size_t m = 0; m < l->built.meshlets.count; m++)
        for (uint32_t t = 0; t < 64 && l->built.meshlets.items[m].made_by == NO_LOD_GROUP; t++) {
            cell_point p[3];
            int area = read_triangle(l, &l->built.meshlets.items[m], t, p);
            if (area == 0) continue;
            assert_int_equal(area, 1);
            int x = MIN(p[0].x, MIN(p[1].x, p[2].x)), z = MIN(p[0].z, MIN(p[1].z, p[2].z));
            int corners = 15;
            for (int k = 0; k < 3; k++) {
                assert_true(p[k].x - x <= 1 && p[k].z - z <= 1);
                corners -= 1 << (p[k].x - x + 2 * (p[k].z - z));
            }
            assert_false(left_out[z * l->last.x + x] & corners);
            left_out[z * l->last.x + x] |= (uint8_t)corners;
        }
    for (int z = 0; z < l->last.z; z++)
        for (int x = 0; x < l->last.x; x++)
            assert_int_equal(left_out[z * l->last.x + x],
                             dio_terrain_splits_forward(x, z) ? 2 + 4 : 1 + 8);
    free(left_out);
}

typedef struct viewer {
    vec3s eye;
    float pixel; /* its size at a distance of one */
    const gpu_level *level;
} viewer;

static float pixel_at(const viewer *v, const float *center, float radius) {
    return v->pixel * fmaxf(glms_vec3_distance(v->eye, vector_of(center)) - radius, 0);
}

static bool is_fine_enough(const land *l, const viewer *v, uint32_t index) {
    const gpu_lod_group *group = &l->built.groups.items[index];
    return group->error <= fmaxf(v->level->error, pixel_at(v, group->center, group->radius));
}

static bool is_drawn(const land *l, const viewer *v, const gpu_meshlet *meshlet) {
    return (meshlet->made_by == NO_LOD_GROUP || is_fine_enough(l, v, meshlet->made_by)) &&
           (meshlet->replaced_by == NO_LOD_GROUP || !is_fine_enough(l, v, meshlet->replaced_by));
}

/* A number that differs for every side, changes sign with its direction, and is zero on the rim. */
static uint64_t side_mark(const land *l, cell_point from, cell_point to) {
    if (from.x == to.x && (from.x == 0 || from.x == l->last.x)) return 0;
    if (from.z == to.z && (from.z == 0 || from.z == l->last.z)) return 0;
    uint64_t a = (uint64_t)from.x << 16 | from.z, b = (uint64_t)to.x << 16 | to.z;
    uint64_t mark = (MIN(a, b) << 32 | MAX(a, b)) * 0x9E3779B97F4A7C15u;
    mark = (mark ^ mark >> 31) * 0x9E3779B97F4A7C15u;
    return a < b ? mark : -mark;
}

static void check_cut(const land *l, const viewer *v) {
    uint64_t open_sides = 0;
    int total_area = 0;
    for (uint32_t m = 0; m < v->level->meshlet_count; m++) {
        const gpu_meshlet *meshlet = &l->built.meshlets.items[v->level->first_meshlet + m];
        if (!is_drawn(l, v, meshlet)) continue;
        for (uint32_t t = 0; t < meshlet->triangle_count; t++) {
            cell_point p[3];
            int area = read_triangle(l, meshlet, t, p);
            assert_true(area >= 0);
            total_area += area;
            for (int k = 0; k < 3; k++) open_sides += side_mark(l, p[k], p[(k + 1) % 3]);
        }
    }
    assert_int_equal(open_sides, 0);
    assert_int_equal(total_area, 2 * l->last.x * l->last.z);
}

static void check_cuts(const land *l) {
    uint64_t seed = 5;
    const gpu_level *levels = l->built.levels.items;
    float radius = glms_vec3_norm(vector_of(l->built.extent));
    for (size_t k = 0; k < l->built.levels.count; k++) check_cut(l, &(viewer){.level = &levels[k]});
    for (int i = 0; i < 60; i++) {
        viewer v = {
            .eye = {{random_between(&seed, -1, 1) * l->desc.width, random_between(&seed, 0, 30),
                     random_between(&seed, -1, 1) * l->desc.depth}},
            .pixel = powf(10, random_between(&seed, -3.5f, -1)),
            .level = &levels[l->built.levels.count - 1]};
        while (v.level->error > pixel_at(&v, l->built.center, radius)) v.level--;
        check_cut(l, &v);
    }
}

/* At a place given in quarters of a cell. */
static double true_height(const land *l, int x4, int z4) {
    int x = MIN(x4 / 4, l->last.x - 1), z = MIN(z4 / 4, l->last.z - 1);
    double u = x4 / 4.0 - x, v = z4 / 4.0 - z;
    double a = height_at(l, x, z), b = height_at(l, x + 1, z);
    double c = height_at(l, x, z + 1), d = height_at(l, x + 1, z + 1);
    if (dio_terrain_splits_forward(x, z))
        return u > v ? a + u * (b - a) + v * (d - b) : a + v * (c - a) + u * (d - c);
    return u + v < 1 ? a + u * (b - a) + v * (c - a) : d + (1 - u) * (c - d) + (1 - v) * (b - d);
}

static double sampled_deviation(const land *l, const cell_point p[3], int area) {
    double most = 0;
    for (int z = 4 * MIN(p[0].z, MIN(p[1].z, p[2].z)); z <= 4 * MAX(p[0].z, MAX(p[1].z, p[2].z));
         z++)
        for (int x = 4 * MIN(p[0].x, MIN(p[1].x, p[2].x));
             x <= 4 * MAX(p[0].x, MAX(p[1].x, p[2].x)); x++) {
            double height = 0;
            int least = 0;
            for (int k = 0; k < 3; k++) {
                cell_point q = p[(k + 1) % 3], r = p[(k + 2) % 3];
                int weight = (r.z - q.z) * (x - 4 * q.x) - (r.x - q.x) * (z - 4 * q.z);
                least = MIN(least, weight);
                height += height_at(l, p[k].x, p[k].z) * (weight / (4.0 * area));
            }
            if (least == 0) most = fmax(most, fabs(height - true_height(l, x, z)));
        }
    return most;
}

/* Returns the most that any level's error is above what sampling it and the finer ones finds. */
static double check_errors_and_find_slack(const land *l) {
    double most = 0, slack = 0;
    size_t m = l->built.levels.count > 1 ? l->built.levels.items[1].first_meshlet : 0;
    assert_true(l->built.levels.items[0].error == 0);
    for (size_t k = 1; k < l->built.levels.count; k++) {
        const gpu_level *level = &l->built.levels.items[k];
        size_t end =
            k + 1 < l->built.levels.count ? level[1].first_meshlet : l->built.meshlets.count;
        for (; m < end; m++) {
            const gpu_meshlet *meshlet = &l->built.meshlets.items[m];
            float error = l->built.groups.items[meshlet->made_by].error;
            assert_true(error <= level->error);
            for (uint32_t t = 0; t < meshlet->triangle_count; t++) {
                cell_point p[3];
                int area = read_triangle(l, meshlet, t, p);
                double deviation = area ? sampled_deviation(l, p, area) : 0;
                assert_true(deviation <= error + 1e-5);
                most = fmax(most, deviation);
            }
        }
        assert_true(level->error >= level[-1].error);
        slack = fmax(slack, level->error - most);
    }
    return slack;
}

static void check_errors_bound(const land *l) {
    check_errors_and_find_slack(l);
}

static void check_errors_exact(const land *l) {
    assert_near(check_errors_and_find_slack(l), 0, 1e-5);
}

static void assert_in_box(vec3s point, const float *center, const float *extent) {
    for (int axis = 0; axis < 3; axis++)
        assert_near(point.raw[axis], center[axis], extent[axis] + 1e-3);
}

static void check_bounds(const land *l) {
    for (size_t m = 0; m < l->built.meshlets.count; m++) {
        const gpu_meshlet *meshlet = &l->built.meshlets.items[m];
        for (uint32_t t = 0; t < meshlet->triangle_count; t++) {
            cell_point p[3];
            read_triangle(l, meshlet, t, p);
            for (int k = 0; k < 3; k++) {
                assert_in_box(position_at(l, p[k]), meshlet->center, meshlet->extent);
                assert_in_box(position_at(l, p[k]), l->built.center, l->built.extent);
            }
        }
        if (meshlet->made_by == NO_LOD_GROUP || meshlet->replaced_by == NO_LOD_GROUP) continue;
        const gpu_lod_group *inner = &l->built.groups.items[meshlet->made_by];
        const gpu_lod_group *outer = &l->built.groups.items[meshlet->replaced_by];
        float apart = glms_vec3_distance(vector_of(inner->center), vector_of(outer->center));
        assert_true(inner->error <= outer->error && apart + inner->radius <= outer->radius);
    }
}

static void check_two_patches_suffice(const land *l) {
    const gpu_level *coarsest = &l->built.levels.items[l->built.levels.count - 1];
    assert_true(coarsest->error == 0);
    assert_int_equal(coarsest->meshlet_count, 2);
}

TEST(full_detail_is_the_cells_triangles) {
    check_every_size(check_full_detail);
}

TEST(every_cut_covers_the_rectangle_once_with_no_crack) {
    check_every_size(check_cuts);
    check_land(DIO_MAX_TERRAIN_SIZE, 2, 8, 0.1f, check_cuts);
}

TEST(errors_bound_the_deviation) {
    check_every_size(check_errors_bound);
}

TEST(errors_are_exact_where_samples_meet_every_crossing) {
    check_land(129, 129, 8, 0.02f, check_errors_exact);
    check_land(65, 65, 0, 1, check_errors_exact);
}

TEST(boxes_hold_their_points_and_groups_nest) {
    check_every_size(check_bounds);
}

TEST(flat_ground_needs_two_patches) {
    check_land(100, 77, 0, 0, check_two_patches_suffice);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(full_detail_is_the_cells_triangles),
        cmocka_unit_test(every_cut_covers_the_rectangle_once_with_no_crack),
        cmocka_unit_test(errors_bound_the_deviation),
        cmocka_unit_test(errors_are_exact_where_samples_meet_every_crossing),
        cmocka_unit_test(boxes_hold_their_points_and_groups_nest),
        cmocka_unit_test(flat_ground_needs_two_patches),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
