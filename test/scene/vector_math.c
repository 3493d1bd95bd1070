/* The public arithmetic. */
#include "fixture.h"

#include <diorama/vector_math.h>

#define V(...) ((dio_vec3){__VA_ARGS__})

TEST(vectors_and_points) {
    dio_vec3 a = {1, 2, 2}, b = {3, -1, 4};
    assert_xyz(dio_vec3_add(a, b), 4, 1, 6);
    assert_xyz(dio_vec3_subtract(a, b), -2, 3, -2);
    assert_xyz(dio_vec3_scale(a, -2), -2, -4, -4);
    assert_near(dio_vec3_dot(a, b), 9, 0);
    assert_xyz(dio_vec3_cross(a, b), 10, 2, -7);
    assert_near(dio_vec3_length(V(3e30f, 4e30f)), 5e30, 1e24);
    assert_xyz(dio_vec3_normalize(V(0, 3e-30f, 4e-30f)), 0, 0.6, 0.8);
    assert_xyz(dio_vec3_normalize(V(0)), 0, 0, 0);
    assert_xyz(dio_vec3_lerp(a, b, 1.5f), 4, -2.5, 5);
    dio_point far = {1e9, 0, -1e9}, beside = dio_point_offset(far, a);
    assert_xyz(beside, 1e9 + 1, 2, 2 - 1e9);
    assert_xyz(dio_point_subtract(beside, far), 1, 2, 2);
    assert_near(dio_point_distance(far, beside), 3, 0);
}

TEST(rotations_compose_invert_and_interpolate) {
    dio_quat about_x = quarter_turn(1, 0, 0), about_y = {0, 5, 0, 5}, none = {0};
    assert_xyz(dio_quat_rotate(about_y, V(1, 2, 3)), 3, 2, -1);
    assert_xyz(dio_quat_rotate(dio_quat_inverse(about_y), V(3, 2, -1)), 1, 2, 3);
    assert_xyz(dio_quat_rotate(dio_quat_multiply(about_y, about_x), V(0, 1, 0)), 1, 0, 0);
    assert_xyz(dio_quat_rotate(dio_quat_multiply(none, about_x), V(0, 1, 0)), 0, 0, 1);
    dio_quat third = dio_quat_slerp(none, (dio_quat){0, -1, 0, -1}, 1 / 3.0f);
    assert_xyz(dio_quat_rotate(third, V(0, 0, 2)), 1, 0, sqrt(3));
}

TEST(rotations_come_from_any_directions) {
    const dio_vec3 ways[] = {{2},        {-1},      {0, 3},       {0, -1},   {0, 0, 1},
                             {0, 0, -1}, {1, 2, 3}, {-1, -2, -3}, {1, 1e-6f}};
    for (size_t i = 0; i < sizeof ways / sizeof *ways; i++) {
        for (size_t j = 0; j < sizeof ways / sizeof *ways; j++) {
            dio_vec3 a = dio_vec3_normalize(ways[i]), b = dio_vec3_normalize(ways[j]);
            dio_quat least = dio_quat_between(ways[i], ways[j]),
                     look = dio_quat_look_along(ways[i], ways[j]);
            assert_xyz(dio_quat_rotate(least, a), b.x, b.y, b.z);
            assert_near(2 * least.w * least.w - 1, dio_vec3_dot(a, b), 1e-6);
            assert_xyz(dio_quat_rotate(look, V(0, 0, -1)), a.x, a.y, a.z);
            assert_near(dio_vec3_dot(dio_quat_rotate(look, V(0, 1, 0)), b),
                        dio_vec3_length(dio_vec3_cross(a, b)), 1e-5);
        }
    }
    assert_near(dio_quat_between(V(0), V(-1, -1, -1)).w, 1, 0);
    assert_near(dio_quat_look_along(V(0), V(0)).w, 1, 0);
}

SCENE_TEST(transforms_agree_with_objects) {
    dio_object_desc outer = {
        .position = {1e6, 2, 3}, .rotation = quarter_turn(0, 0, 1), .scale = {2, 3, -4}};
    dio_object_desc inner = {.parent = dio_object_create(scene, &outer),
                             .position = {1},
                             .rotation = {1, 2, 3, 4},
                             .scale = {1, 1, 1}};
    dio_affine parent = dio_affine_from_trs(outer.position, outer.rotation, outer.scale);
    assert_xyz(dio_affine_vector(parent, V(1, 1, 1)), -3, 2, -4);
    assert_xyz(dio_affine_point(parent, AT(1, 1, 1)), 1e6 - 3, 4, -1);
    dio_affine child = dio_affine_multiply(
        parent, dio_affine_from_trs(inner.position, inner.rotation, inner.scale));
    dio_affine world = world_of(scene, dio_object_create(scene, &inner));
    assert_xyz(dio_affine_point(dio_affine_inverse(child), dio_affine_point(world, AT(4, 5, 6))), 4,
               5, 6);
    parent.axes[1] = parent.axes[0];
    assert_xyz(dio_affine_point(dio_affine_inverse(parent), AT(1, 2, 3)), 0, 0, 0);
}

TEST(a_matrix_is_written_by_columns) {
    float matrix[16];
    const float expected[16] = {1, 2, 3, 0, 4, 5, 6, 0, 7, 8, 9, 0, 10, 11, 12, 1};
    dio_affine_to_matrix((dio_affine){{10, 11, 12}, {{1, 2, 3}, {4, 5, 6}, {7, 8, 9}}}, matrix);
    assert_memory_equal(matrix, expected, sizeof matrix);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(vectors_and_points),
        cmocka_unit_test(rotations_compose_invert_and_interpolate),
        cmocka_unit_test(rotations_come_from_any_directions),
        cmocka_unit_test(transforms_agree_with_objects),
        cmocka_unit_test(a_matrix_is_written_by_columns),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
