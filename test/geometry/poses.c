/* Skins and morph targets: how they are stored, and what they do to LODs. */
#include "shapes.h"

#include <stdlib.h>

static const dio_vec3 corners[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};

TEST(influences_are_sorted_merged_and_fill_the_fewest_sets) {
    const uint16_t joints[3][8] = {{9, 3, 9, 65535, 9, 9, 3, 9}, {1, 2, 3, 4, 5}, {7, 8}};
    float weights[3][8] = {{0, 0.2f, 0, 0.6f, 0, 0, 0.2f}, {1}, {0.5f, 0.5f}};
    dio_mesh_desc mesh = {3, corners, .influences = 8, .joints = *joints, .weights = *weights};
    geometry built = build_checked(&mesh);
    const gpu_influences few[] = {{{65535 | 3 << 16, 0}, {39321 | 26214 << 16, 0}},
                                  {{1, 0}, {65535, 0}},
                                  {{8 | 7 << 16, 0}, {32768 | 32767 << 16, 0}}};
    assert_int_equal(built.influence_sets, 1);
    assert_memory_equal(built.influences.items, few, sizeof few);
    assert_int_equal(built.joint_boxes.count, 5);
    geometry_free(&built);

    for (int i = 0; i < 5; i++) weights[1][i] = (float)(i + 1) / 15;
    built = build_checked(&mesh);
    const gpu_influences many[] = {
        {{5 | 4 << 16, 3 | 2 << 16}, {21845 | 17476 << 16, 13107 | 8738 << 16}},
        {{1, 0}, {4369, 0}}};
    assert_int_equal(built.influence_sets, 2);
    assert_memory_equal(&built.influences.items[2], many, sizeof many);
    geometry_free(&built);
}

TEST(morph_offsets_are_stored_target_by_target) {
    const dio_morph_target targets[] = {
        {.normals = (dio_vec3[3]){[1] = {1, 2, -2}}, .tangents = (dio_vec3[3]){[1] = {0.5f, 0, 1}}},
        {.positions = (dio_vec3[3]){{1, 0, 0}, [2] = {0, 3, 4}}}};
    const gpu_morph_offset wanted[6] = {[1].directions = {0x40003C00, 0x3800C000, 0x3C000000},
                                        [3].position = {1, 0, 0},
                                        [5].position = {0, 3, 4}};
    for (int dynamic = 0; dynamic < 2; dynamic++) {
        geometry built = build_checked(&(dio_mesh_desc){3, corners, .target_count = 2,
                                                        .targets = targets, .dynamic = dynamic});
        assert_memory_equal(built.morph_offsets.items, wanted, sizeof wanted);
        assert_near(built.morph_reaches.items[0], 0, 0);
        assert_near(built.morph_reaches.items[1], 5, 0);
        assert_int_equal(built.influence_sets, 0);
        geometry_free(&built);
    }
}

TEST(vertices_that_a_pose_parts_stay_apart_and_keep_their_triangles) {
    enum { ALIKE, BY_NORMALS, BY_POSITIONS, BY_JOINTS, KINDS };
    const dio_vec3 positions[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 0}};
    const dio_vec3 offsets[4] = {[3] = {0, 0, 1}};
    for (int kind = ALIKE; kind < KINDS; kind++) {
        geometry built = build_checked(
            &(dio_mesh_desc){4, positions, .influences = 2,
                             .joints = (uint16_t[]){1, 5, 1, 0, 1, 0, 6, kind == BY_JOINTS ? 2 : 1},
                             .weights = (float[]){1, 0, 1, 0, 1, 0, 0, 1}, .target_count = 1,
                             .targets = &(dio_morph_target){kind == BY_POSITIONS ? offsets : NULL,
                                                            kind == BY_NORMALS ? offsets : NULL},
                             .index_count = 6, .indices = (uint32_t[]){0, 1, 2, 0, 3, 1}});
        assert_int_equal(built.vertices.count, kind == ALIKE ? 3 : 4);
        assert_int_equal(triangles_in_level(&built, 0), kind >= BY_POSITIONS ? 2 : 1);
        geometry_free(&built);
    }
}

/* Both follow from the texture coordinates, which every copy of a vertex keeps. */
static float second_weight(const float uv[2]) {
    return glm_clamp_zo((uv[0] - 0.3f) * 10);
}

static float bulge(const float uv[2]) {
    return 0.5f * expf(-60 * (powf(uv[0] - 0.6f, 2) + powf(uv[1] - 0.4f, 2)));
}

enum { SKINNED = 1, MORPHED = 2 };

/* Scales the positions and offsets by `size`. Frees the shape. */
static geometry build_deformed(shape s, int how, float size) {
    size_t count = s.positions.count;
    uint16_t *joints = calloc(count, sizeof(uint16_t[2]));
    float *weights = calloc(count, sizeof(float[2]));
    dio_vec3 *offsets = calloc(count, sizeof *offsets);
    for (size_t v = 0; v < count; v++) {
        const float uv[] = {s.uvs.items[v].x, s.uvs.items[v].y};
        dio_vec3 *p = &s.positions.items[v];
        *p = (dio_vec3){p->x * size, p->y * size, p->z * size};
        joints[2 * v + 1] = 1;
        weights[2 * v] = 1 - (weights[2 * v + 1] = second_weight(uv));
        offsets[v].z = bulge(uv) * size;
    }
    const dio_morph_target target = {offsets};
    dio_mesh_desc mesh = shape_desc(&s);
    if (how & SKINNED) mesh.influences = 2, mesh.joints = joints, mesh.weights = weights;
    if (how & MORPHED) mesh.target_count = 1, mesh.targets = &target;
    geometry built = build_checked(&mesh);
    free(joints);
    free(weights);
    free(offsets);
    shape_free(&s);
    return built;
}

static float stored_weight(const geometry *built, uint32_t vertex, uint32_t joint) {
    const gpu_influences *set = &built->influences.items[vertex];
    uint32_t weight = 0;
    for (int shift = 0; shift <= 16; shift += 16)
        if ((uint16_t)(set->joints[0] >> shift) == joint)
            weight += (uint16_t)(set->weights[0] >> shift);
    return (float)weight / 65535;
}

TEST(corners_of_every_level_keep_their_deformation_and_lie_in_their_joint_boxes) {
    shape s = shape_torus(48);
    size_t given = s.positions.count;
    geometry built = build_deformed(s, SKINNED | MORPHED, 1);
    assert_true(built.vertices.count > given); /* coarse levels made copies */
    assert_int_equal(built.joint_boxes.count, 2);
    for (const gpu_corner *c = built.corners.items; c < built.corners.items + built.corners.count;
         c++) {
        const float *uv = built.vertices.items[c->vertex].uv;
        assert_near(stored_weight(&built, c->vertex, 1), second_weight(uv), 2e-5);
        assert_near(built.morph_offsets.items[c->vertex].position[2], bulge(uv), 1e-7);
        for (const gpu_joint_box *b = built.joint_boxes.items; b < built.joint_boxes.items + 2; b++)
            for (int k = 0; k < 3 && stored_weight(&built, c->vertex, b->joint) > 0; k++)
                assert_near(c->position[k], b->center[k], b->extent[k] + 1e-6f);
    }
    geometry_free(&built);
}

/* How far the plane's point leaves it: by the whole bulge, or by a bend about x = -0.3. */
static float lift(vec2s uv, int how) {
    const float angle = 0.3f;
    return how == MORPHED ? bulge(uv.raw) : second_weight(uv.raw) * (2 * uv.x - 0.7f) * sinf(angle);
}

/* Infinite if the face does not cover that point of the plane. */
static float lift_missed(const geometry *built, const face *f, vec2s uv, int how) {
    vec2s at[3];
    for (int k = 0; k < 3; k++) glm_vec2_copy(built->vertices.items[f->vertices[k]].uv, at[k].raw);
    float whole = glms_vec2_cross(glms_vec2_sub(at[1], at[0]), glms_vec2_sub(at[2], at[0])),
          drawn = 0;
    for (int k = 0; k < 3; k++) {
        float part =
            glms_vec2_cross(glms_vec2_sub(at[(k + 1) % 3], uv), glms_vec2_sub(at[(k + 2) % 3], uv));
        if (whole <= 0 || part < -1e-7f) return INFINITY;
        drawn += lift(at[k], how) * part / whole;
    }
    return fabsf(drawn - lift(uv, how));
}

/* Samples the middle of the plane, at vertices of its finest level. */
static float worst_lift_missed(const geometry *built, size_t level, int how) {
    enum { STEPS = 20, MARGIN = 4 };
    face_list faces = level_faces(built, level);
    float worst = 0;
    for (int y = MARGIN; y <= STEPS - MARGIN; y++)
        for (int x = MARGIN; x <= STEPS - MARGIN; x++) {
            vec2s uv = {{(float)x / STEPS, (float)y / STEPS}};
            float least = INFINITY;
            for (size_t f = 0; f < faces.count; f++)
                least = fminf(least, lift_missed(built, &faces.items[f], uv, how));
            worst = fmaxf(worst, least);
        }
    free(faces.items);
    return worst;
}

TEST(a_flat_grid_keeps_the_detail_that_its_poses_need_and_owns_up_to_the_rest) {
    const uint32_t sizes[] = {40, 100}; /* the second has groups */
    for (size_t i = 0; i < 2 * COUNT_OF(sizes); i++) {
        int how = i % 2 ? MORPHED : SKINNED;
        geometry built = build_deformed(shape_plane(sizes[i / 2]), how, 1);
        for (size_t l = 1; l < built.levels.count; l++) {
            float error = built.levels.items[l].error;
            assert_near(worst_lift_missed(&built, l, how), 0, DEVIATION_PER_ERROR * error);
            /* Two hundred triangles can follow either shape to a tenth of its height. */
            if (triangles_in_level(&built, l) > 200) assert_near(error, 0, 0.05 / 2);
        }
        assert_in_range(triangles_in_level(&built, built.levels.count - 1), 4, 32);
        geometry_free(&built);
    }
}

TEST(huge_and_tiny_deformed_meshes_get_finite_levels) {
    const float sizes[] = {0x1p-120f, FLT_MAX};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        geometry built = build_deformed(shape_sphere(32), SKINNED | MORPHED, sizes[i]);
        assert_true(built.levels.count > 1);
        geometry_free(&built);
    }
}

TEST(a_mesh_that_grows_from_a_point_keeps_its_triangles) {
    shape s = shape_plane(100);
    dio_vec3 *at_rest = calloc(s.positions.count, sizeof *at_rest);
    dio_mesh_desc mesh = shape_desc(&s);
    const dio_morph_target target = {mesh.positions};
    mesh.positions = at_rest, mesh.target_count = 1, mesh.targets = &target;
    geometry built = build_checked(&mesh);
    assert_int_equal(triangles_in_level(&built, 0), 20000);
    geometry_free(&built);
    free(at_rest);
    shape_free(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(influences_are_sorted_merged_and_fill_the_fewest_sets),
        cmocka_unit_test(morph_offsets_are_stored_target_by_target),
        cmocka_unit_test(vertices_that_a_pose_parts_stay_apart_and_keep_their_triangles),
        cmocka_unit_test(
            corners_of_every_level_keep_their_deformation_and_lie_in_their_joint_boxes),
        cmocka_unit_test(a_flat_grid_keeps_the_detail_that_its_poses_need_and_owns_up_to_the_rest),
        cmocka_unit_test(huge_and_tiny_deformed_meshes_get_finite_levels),
        cmocka_unit_test(a_mesh_that_grows_from_a_point_keeps_its_triangles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
