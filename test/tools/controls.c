#include "viewports.h"

static const dio_point origin, far_away = {500000, 20, -300000};

TEST(rays_and_projection_follow_the_lens) {
    dio_viewport v = front_view(origin, false);
    assert_at(dio_viewport_ray(&v, (dio_vec2){800, 300}).direction, 0.8, 0, -0.6, 1e-6);
    assert_at(dio_viewport_point(&v, (dio_vec2){500, 100}), 1, 2, 0, 1e-6);
    assert_near(pixel_of(&v, (dio_point){1, 2, -3}).x, 450, 1e-3);
    assert_near(pixel_of(&v, (dio_point){1, 2, -3}).y, 200, 1e-3);
    assert_near(dio_viewport_pixel_size(&v, (dio_point){9, 9, -3}), 0.02, 1e-8);
    assert_false(dio_viewport_project(&v, (dio_point){0, 0, 4}, &(dio_vec2){0}));

    v = front_view(origin, true);
    dio_ray ray = dio_viewport_ray(&v, (dio_vec2){500, 100});
    assert_at(ray.origin, 1, 2, 3, 1e-9);
    assert_at(ray.direction, 0, 0, -1, 1e-9);
    assert_near(pixel_of(&v, (dio_point){1, 2, 40}).x, 500, 1e-3);
}

TEST(window_points_become_pixels_at_any_scale) {
    dio_window_area area = {200, 100, 300, 200};
    for (uint32_t halves = 2; halves <= 4; halves++) {
        dio_viewport v = {.width = 150 * halves, .height = 100 * halves};
        dio_pick_desc inside = dio_pick_desc_at(dio_viewport_pixel(&v, area, 492, 106), 3);
        assert_int_equal(inside.x, 146 * halves);
        assert_int_equal(inside.y, 3 * halves);
        assert_int_equal(inside.radius, 3);
        assert_int_equal(dio_pick_desc_at(dio_viewport_pixel(&v, area, 199.9, 150), 0).x, -1);
        assert_int_equal(dio_pick_desc_at(dio_viewport_pixel(&v, area, 300, 300), 0).y, v.height);
        assert_int_equal(dio_pick_desc_at(dio_viewport_pixel(&v, (dio_window_area){0}, 0, 0), 0).x,
                         -1);
    }
    assert_int_equal(dio_pick_desc_at((dio_vec2){NAN, 1e30f}, 0).x, -1);
    assert_int_equal(dio_pick_desc_at((dio_vec2){NAN, 1e30f}, 0).y, DIO_MAX_VIEW_SIZE);
}

TEST(orbit_turns_tilts_and_stops_at_the_pole) {
    dio_viewport v = front_view(origin, false);
    dio_viewport_orbit(&v, origin, DIO_PI / 2, DIO_PI / 6);
    assert_at(v.camera.eye, 3 * cos(DIO_PI / 6), 1.5, 0, 1e-9);
    dio_viewport_orbit(&v, origin, 0, 5);
    assert_at(v.camera.eye, 0, 3, 0, 1e-9);
    assert_near(pixel_of(&v, (dio_point){0, 0, -1}).x, 500, 1e-3);
    dio_viewport_orbit(&v, origin, DIO_PI / 2, -DIO_PI / 2);
    assert_at(v.camera.eye, 0, 0, -3, 1e-6);
}

TEST(orbit_with_z_up_and_about_the_eye) {
    dio_viewport v = {{.eye = {0, -2, 0}}, 800, 600, .z_up = true};
    dio_viewport_orbit(&v, origin, DIO_PI / 2, 0);
    assert_at(v.camera.eye, 2, 0, 0, 1e-9);
    dio_viewport_orbit(&v, v.camera.eye, 0, DIO_PI / 4);
    assert_at(v.camera.eye, 2, 0, 0, 1e-9);
    assert_at(v.camera.target, 2 - sqrt(2), 0, -sqrt(2), 1e-9);
    dio_viewport_fly(&v, 1, 5, sqrt(2));
    assert_at(v.camera.eye, 1, 1, 4, 1e-6);
}

TEST(pan_and_zoom_hold_a_point_under_the_cursor) {
    for (int orthographic = 0; orthographic < 2; orthographic++) {
        dio_viewport v = front_view(far_away, orthographic);
        dio_viewport_orbit(&v, far_away, 0.7, 0.4);
        dio_point held = {far_away.x + 0.5, far_away.y - 1, far_away.z - 2};
        dio_vec2 start = pixel_of(&v, held);
        double size = dio_viewport_pixel_size(&v, held);
        dio_viewport_pan(&v, held, (dio_vec2){30, -70});
        for (int i = 0; i < 8; i++) dio_viewport_zoom(&v, held, 0.5);
        assert_near(pixel_of(&v, held).x, start.x + 30, 0.01);
        assert_near(pixel_of(&v, held).y, start.y - 70, 0.01);
        assert_near(dio_viewport_pixel_size(&v, held) * 256 / size, 1, 1e-5);
    }
}

TEST(axis_views_put_the_axes_where_a_drawing_does) {
    static const struct {
        dio_side side;
        bool z_up;
        dio_point eye, right;
    } cases[] = {{DIO_SIDE_FRONT, false, {0, 0, 3}, {1, 0, 0}},
                 {DIO_SIDE_BACK, false, {0, 0, -3}, {-1, 0, 0}},
                 {DIO_SIDE_RIGHT, false, {3, 0, 0}, {0, 0, -1}},
                 {DIO_SIDE_TOP, false, {0, 3, 0}, {1, 0, 0}},
                 {DIO_SIDE_BOTTOM, false, {0, -3, 0}, {1, 0, 0}},
                 {DIO_SIDE_FRONT, true, {0, -3, 0}, {1, 0, 0}},
                 {DIO_SIDE_LEFT, true, {-3, 0, 0}, {0, -1, 0}},
                 {DIO_SIDE_TOP, true, {0, 0, 3}, {1, 0, 0}}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        dio_viewport v = front_view(origin, false);
        v.z_up = cases[i].z_up;
        dio_viewport_look_from(&v, cases[i].side);
        dio_viewport_set_orthographic(&v, true);
        assert_at(v.camera.eye, cases[i].eye.x, cases[i].eye.y, cases[i].eye.z, 1e-9);
        assert_near(pixel_of(&v, cases[i].right).x, 500, 1e-3);
    }
}

TEST(a_change_of_projection_keeps_the_size_at_the_target) {
    dio_viewport v = front_view(origin, true);
    dio_viewport_zoom(&v, origin, 4);
    dio_viewport_set_orthographic(&v, false);
    assert_at(v.camera.eye, 0, 0, 12, 1e-5);
    assert_near(v.camera.ortho_height, 0, 0);
}

TEST(impossible_moves_do_nothing) {
    dio_viewport v = front_view(origin, false), before = v;
    dio_viewport_orbit(&v, origin, NAN, 0);
    dio_viewport_orbit(&v, origin, 0, NAN);
    dio_viewport_pan(&v, origin, (dio_vec2){INFINITY, 0});
    dio_viewport_fly(&v, 0, 1e300, 0);
    dio_viewport_look_from(&v, (dio_side)6);
    double factors[] = {0, -1, NAN, 1e-7, 1e9};
    for (int i = 0; i < 5; i++) dio_viewport_zoom(&v, origin, factors[i]);
    assert_memory_equal(&v.camera, &before.camera, sizeof v.camera);
}

/* The engine is the independent judge of where a point shows. */
TEST(a_small_target_is_picked_in_an_offset_view_at_every_scale) {
    dio_scene *scene = dio_scene_create(NULL);
    dio_engine *engine = dio_vulkan_create(&(dio_vulkan_desc){.validate = VALIDATES});
    assert_non_null(engine);
    dio_window_area area = {200, 100, 80, 60};
    /* Ten points to a metre, so it is four points wide and five from the top right corner. */
    dio_object_desc desc = {dio_mesh_quad(scene, 0.4f, 0.4f), .position = {3.5, 2.5, 0}};
    dio_object target = dio_object_create(scene, &desc);
    assert_true(dio_engine_apply(engine, dio_scene_commit(scene, 0)));
    dio_view view = dio_view_create(engine, NULL);
    dio_viewport v = front_view(origin, false);
    for (uint32_t halves = 2; halves <= 4; halves++) {
        v.width = 40 * halves, v.height = 30 * halves;
        dio_view_desc look = {v.width, v.height, .no_shadows = true, .no_ambient_occlusion = true,
                              .no_indirect_light = true};
        assert_true(dio_view_update(engine, view, &look) && dio_view_draw(engine, view, &v.camera));
        double points[][2] = {{275, 105}, {271, 105}, {199, 99}, {280, 160}};
        for (int i = 0; i < 4; i++) {
            dio_pick_desc at =
                dio_pick_desc_at(dio_viewport_pixel(&v, area, points[i][0], points[i][1]), 0);
            dio_pick found;
            assert_true(dio_view_pick(engine, view, &at, &found));
            assert_int_equal(found.object.index, i == 0 ? target.index : 0);
            if (found.hit) assert_near(pixel_of(&v, found.position).x, at.x + 0.5, 0.01);
        }
    }
    assert_int_equal(dio_engine_status(engine), DIO_OK);
    dio_engine_destroy(engine);
    dio_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rays_and_projection_follow_the_lens),
        cmocka_unit_test(window_points_become_pixels_at_any_scale),
        cmocka_unit_test(orbit_turns_tilts_and_stops_at_the_pole),
        cmocka_unit_test(orbit_with_z_up_and_about_the_eye),
        cmocka_unit_test(pan_and_zoom_hold_a_point_under_the_cursor),
        cmocka_unit_test(axis_views_put_the_axes_where_a_drawing_does),
        cmocka_unit_test(a_change_of_projection_keeps_the_size_at_the_target),
        cmocka_unit_test(impossible_moves_do_nothing),
        cmocka_unit_test(a_small_target_is_picked_in_an_offset_view_at_every_scale),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
