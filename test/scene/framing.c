/* dio_camera_frame shows the whole box, and not much more. */
#include "fixture.h"
#include "scene/objects/space.h"

/* How near the furthest corner comes to the edge of the picture, which is at 1. */
static double fill_of(dio_camera camera, dio_bounds box, double aspect) {
    dio_point none = {0}, ahead = unit_or(minus(camera.target, camera.eye), none);
    dio_point right = unit_or(cross(ahead, widen(camera.up)), none), up = cross(right, ahead);
    double fill = 0;
    for (int corner = 0; corner < 8; corner++) {
        dio_point p = minus(bounds_corner(&box, corner), camera.eye);
        assert_true(dot(p, ahead) > 0);
        double half = camera.ortho_height > 0 ? camera.ortho_height / 2 : dot(p, ahead) / sqrt(3);
        fill = fmax(fill, fmax(fabs(dot(p, up)), fabs(dot(p, right)) / aspect) / half);
    }
    return fill;
}

TEST(boxes_of_any_size_fill_the_view) {
    uint64_t seed = 1;
    for (int i = 0; i < 400; i++) {
        dio_point size = {random_between(&seed, 0.2f, 1), random_between(&seed, 0.2f, 1),
                          i % 5 ? random_unit(&seed) : 0};
        dio_bounds box = {.min = {5e5, -3, 7}};
        box.max = plus(box.min, times(size, pow(10, i % 9 - 4)));
        float aspect = random_between(&seed, 0.4f, 2.5f);
        dio_camera camera = {.up = {0, i & 1 ? 1.0f : 0, i & 1 ? 0 : 1.0f},
                             .ortho_height = i & 2 ? 1.0f : 0};
        assert_near(fill_of(dio_camera_frame(camera, box, aspect), box, aspect), 0.92, 0.03);
    }
}

TEST(the_direction_is_kept_or_chosen) {
    dio_bounds box = {{-1, -1, -1}, {1, 1, 1}};
    dio_point eye = dio_camera_frame((dio_camera){0}, box, 1).eye;
    assert_true(eye.z > eye.x && eye.x > 0 && eye.y > 0);
    eye = dio_camera_frame((dio_camera){.up = {0, 0, 1}}, box, 1).eye;
    assert_true(-eye.y > eye.x && eye.x > 0 && eye.z > 0);
    eye = dio_camera_frame((dio_camera){.eye = {0, 9, 0}}, box, 1).eye;
    assert_true(eye.x == 0 && eye.z == 0 && eye.y > 1 + sqrt(3));
}

TEST(nothing_and_a_point_get_a_usable_camera) {
    dio_camera camera = dio_camera_frame((dio_camera){0}, EMPTY_BOUNDS, 0);
    assert_xyz(camera.target, 0, 0, 0);
    assert_near(length_of(camera.eye), 2, 1);
    camera = dio_camera_frame((dio_camera){0}, (dio_bounds){{1, 2, 3}, {1, 2, 3}}, 1);
    assert_xyz(camera.target, 1, 2, 3);
    assert_near(length_of(minus(camera.eye, camera.target)), 2, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(boxes_of_any_size_fill_the_view),
        cmocka_unit_test(the_direction_is_kept_or_chosen),
        cmocka_unit_test(nothing_and_a_point_get_a_usable_camera),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
