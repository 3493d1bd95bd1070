/* Culling in the places where it tends to go wrong. It must never change a pixel. */
#include "support/props.h"
#include "support/ray_caster.h"

static const dio_camera AHEAD = {.target = {0, 0, -10}};

static dio_point behind_pixel(dio_view_desc view, double x, double y, double depth) {
    return along(camera_ray(AHEAD, view.width, view.height, x, y), depth);
}

/* A wall that AHEAD sees between two places in the view. */
static dio_object add_wall_over(rig *r, dio_view_desc view, dio_material material, dio_vec2 from,
                                dio_vec2 to, double depth) {
    return add_wall(r->scene, material, behind_pixel(view, from.x, from.y, depth),
                    behind_pixel(view, to.x, to.y, depth));
}

PICTURE_TEST(a_copy_moved_far_away_is_seen_in_that_very_frame) {
    dio_object *cubes = add_cubes(r, 1000, (dio_point){0, 0, -20}, (dio_vec3){8, 8, 8});
    screen s = open_screen(r, plain_view(64, 48));
    draw(r, s, AHEAD);
    dio_object_set_position(r->scene, cubes[617], (dio_point){5000, 0, 0});
    dio_camera at_it = {.eye = {5000, 1, 4}, .target = {5000, 0, 0}};
    picture p = draw_against_no_culling(r, s, at_it);
    assert_int_equal(middle_id(&p), cubes[617].index);
    assert_int_equal(p.stats.objects, 1000);
    assert_int_equal(p.stats.objects_in_view, 1);
}

/* A box a little wider than the pixel, and shallow enough to stay so in the widest view. */
static dio_object add_box_behind(rig *r, dio_view_desc view, uint32_t x, uint32_t y) {
    float size = (float)(1.5 * 20 * 2 * tan(DIO_PI / 6) / view.height);
    dio_point centre = behind_pixel(view, x + 0.5, y + 0.5, 20);
    return add_box(r->scene, unlit(r->scene, RED), centre, (dio_vec3){size, size, 0.01f});
}

static void check_last_column_and_row(rig *r, uint32_t width, uint32_t height) {
    dio_view_desc view = plain_view(width, height);
    dio_vec2 wall_end = {(float)width - 1, (float)MAX(height - 1, 1)};
    add_wall_over(r, view, unlit(r->scene, GREY), (dio_vec2){-4, -4}, wall_end, 10);
    enum { STEPS = 20 };
    for (uint32_t i = 0; i < STEPS; i++) {
        uint32_t x = i * width / STEPS, y = i * height / STEPS;
        add_box_behind(r, view, width - 1, y);
        add_box_behind(r, view, x, height - 1);
        add_box_behind(r, view, x / 2, y / 2);
    }
    dio_object corner = add_box_behind(r, view, width - 1, height - 1);

    screen s = open_screen(r, view);
    picture first = draw_against_no_culling(r, s, AHEAD), second = draw(r, s, AHEAD);
    assert_same_picture(&second, &first);
    assert_color(&second, width - 1, height - 1, ((dio_rgb){1, 0, 0}), 0.5);
    if (height == 1) return;
    assert_int_equal(pixels_showing(&second, corner), 1);
    assert_in_range(second.stats.objects_drawn, 2 * STEPS, second.stats.objects_in_view - STEPS);
}

PICTURE_TEST(the_last_column_and_row_are_seen_at_odd_sizes) {
    const uint32_t sizes[][2] = {{1920, 1080}, {1023, 767}, {1025, 513}, {333, 1}, {1, 1}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        rig_new_scene(r);
        check_last_column_and_row(r, sizes[i][0], sizes[i][1]);
    }
}

/* Steps the eye sideways by a quarter of a pixel, as measured on a wall 10 m away. */
static void check_cube_seen_while_strafing(rig *r, dio_view_desc view) {
    dio_object cube =
        add_box(r->scene, unlit(r->scene, RED), (dio_point){0, 0, -60}, (dio_vec3){6, 6, 6});
    double step = behind_pixel(view, view.width / 2.0 + 0.25, 0, 10).x;
    screen s = open_screen(r, view);
    for (int i = -5; i < 5; i++) {
        double x = (i + 0.3) * step;
        picture p = draw_against_no_culling(r, s, (dio_camera){{x, 0, 0}, {x, 0, -10}});
        assert_in_picture(&p, pixels_showing(&p, cube) > 0, "no cube at step %d", i);
    }
}

PICTURE_TEST(a_cube_is_seen_through_a_slit_of_one_pixel) {
    dio_view_desc view = plain_view(96, 64);
    dio_material grey = unlit(r->scene, GREY);
    add_wall_over(r, view, grey, (dio_vec2){-9, -9}, (dio_vec2){47.5f, 80}, 10);
    add_wall_over(r, view, grey, (dio_vec2){48.5f, -9}, (dio_vec2){110, 80}, 10);
    check_cube_seen_while_strafing(r, view);
}

PICTURE_TEST(a_cube_is_seen_through_a_cut_out_fence) {
    dio_view_desc view = plain_view(96, 64);
    const uint8_t solid_and_clear[2][4] = {{90, 90, 90, 255}, {90, 90, 90, 0}};
    dio_texture_desc checks = make_checks(r, 64, 1, solid_and_clear);
    dio_material_desc fence = {.color_map.texture = dio_texture_create(r->scene, &checks),
                               .alpha_mode = DIO_ALPHA_MASK};
    add_wall_over(r, view, dio_material_create(r->scene, &fence), (dio_vec2){-16, -32},
                  (dio_vec2){112, 96}, 10);
    check_cube_seen_while_strafing(r, view);
}

/* A doorway 1 m square, 4 m ahead, and beyond it a building far wider than the view. */
static dio_object add_building_behind_doorway(rig *r) {
    dio_material grey = unlit(r->scene, GREY);
    add_wall(r->scene, grey, (dio_point){-50, -50, -4}, (dio_point){-0.5, 50, -4});
    add_wall(r->scene, grey, (dio_point){0.5, -50, -4}, (dio_point){50, 50, -4});
    add_wall(r->scene, grey, (dio_point){-0.5, 0.5, -4}, (dio_point){0.5, 50, -4});
    add_wall(r->scene, grey, (dio_point){-0.5, -50, -4}, (dio_point){0.5, -0.5, -4});
    dio_material brick = dio_material_create(r->scene, &(dio_material_desc){.double_sided = true});
    return add_box(r->scene, brick, (dio_point){0, 0, -40}, (dio_vec3){400, 100, 40});
}

PICTURE_TEST(a_wide_building_is_seen_through_a_doorway_at_each_edge) {
    dio_object building = add_building_behind_doorway(r);
    dio_view_desc view = plain_view(80, 60);
    screen s = open_screen(r, view);
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            dio_camera turned = {.target = behind_pixel(view, 40 * column, 30 * row, 10)};
            draw(r, s, turned);
            picture p = draw_against_no_culling(r, s, turned);
            assert_in_picture(&p, pixels_showing(&p, building) > 0, "no building");
        }
    }
}

PICTURE_TEST(a_building_is_seen_from_inside_its_bounds) {
    dio_object building = add_building_behind_doorway(r);
    screen s = open_screen(r, plain_view(80, 60));
    for (int step = 0; step < 6; step++) {
        double z = -19.5 - step; /* in through the front wall, at z = -20 */
        picture p = draw_against_no_culling(r, s, (dio_camera){{0, 0, z}, {step, 0, z - 3}});
        assert_in_picture(&p, pixels_showing(&p, building) == pixel_count(&p), "gaps at step %d",
                          step);
    }
}

PICTURE_TEST(abutting_slabs_do_not_hide_each_other_in_orthographic_views) {
    dio_object_desc slab = {.mesh = dio_mesh_box(r->scene, (dio_vec3){5, 0.01f, 5})};
    for (int row = 0; row < 20; row++) {
        for (int column = 0; column < 20; column++) {
            slab.position = (dio_point){5 * column - 47.5, 0, 5 * row - 47.5};
            dio_object_create(r->scene, &slab);
        }
    }
    screen s = open_screen(r, plain_view(64, 64));
    const dio_point eyes[] = {{0, 2000, 0}, {900, 1200, 1300}};
    for (size_t i = 0; i < COUNT_OF(eyes); i++) {
        for (int decade = 0; decade < 4; decade++) {
            dio_camera camera = {.eye = eyes[i], .ortho_height = 2 * powf(10, (float)decade)};
            draw(r, s, camera);
            picture p = draw_against_no_culling(r, s, camera);
            assert_true(pixels_covered(&p) >= (decade < 2 ? pixel_count(&p) : 1));
        }
    }
}

typedef struct hiding_place {
    screen screen;
    dio_object wall;
} hiding_place;

/* Leaves a view that has long seen only a wall, with a thousand cubes behind it. */
static hiding_place face_a_wall(rig *r) {
    add_cubes(r, 1000, (dio_point){0, 0, -40}, (dio_vec3){40, 10, 8});
    hiding_place place = {open_screen(r, plain_view(64, 64)),
                          add_wall(r->scene, unlit(r->scene, GREY), (dio_point){-7, -7, -10},
                                   (dio_point){7, 7, -10})};
    for (int frame = 0; frame < 9; frame++) draw(r, place.screen, AHEAD);
    picture p = draw(r, place.screen, AHEAD);
    assert_int_equal(pixels_showing(&p, place.wall), pixel_count(&p));
    assert_true(p.stats.objects_in_view > 300);
    assert_int_equal(p.stats.objects_drawn, 1);
    return place;
}

static void check_cubes_appear_at_once(rig *r, hiding_place place, dio_camera camera) {
    picture p = draw_against_no_culling(r, place.screen, camera);
    assert_in_picture(&p, pixels_covered(&p) > pixels_showing(&p, place.wall) + 100, "no cubes");
}

PICTURE_TEST(the_frame_after_a_teleport_is_complete) {
    check_cubes_appear_at_once(r, face_a_wall(r), (dio_camera){{0, 0, -12}, {0, 0, -40}});
}

PICTURE_TEST(the_frame_after_an_occluder_is_destroyed_is_complete) {
    hiding_place place = face_a_wall(r);
    dio_object_destroy(r->scene, place.wall);
    check_cubes_appear_at_once(r, place, AHEAD);
}

PICTURE_TEST(the_frame_after_an_occluder_moves_is_complete) {
    hiding_place place = face_a_wall(r);
    dio_object_set_position(r->scene, place.wall, (dio_point){7, 0, -10});
    check_cubes_appear_at_once(r, place, AHEAD);
}

PICTURE_TEST(the_frame_after_a_resize_is_complete) {
    hiding_place place = face_a_wall(r);
    dio_view_desc wider = plain_view(151, 63);
    assert_true(dio_view_update(r->engine, place.screen.view, &wider));
    check_cubes_appear_at_once(r, place, AHEAD);
}

PICTURE_TEST(views_on_opposite_sides_of_a_wall_keep_their_own_culling) {
    add_box(r->scene, unlit(r->scene, GREY), (dio_point){0}, (dio_vec3){60, 60, 0.2f});
    add_cubes(r, 100, (dio_point){0, 0, 6}, (dio_vec3){5, 5, 2});
    add_cubes(r, 101, (dio_point){0, 0, -6}, (dio_vec3){5, 5, 2});
    const dio_view_desc views[] = {plain_view(96, 64), plain_view(53, 71)};
    const dio_camera cameras[] = {{.eye = {0, 0, 20}}, {.eye = {0, 0, -20}}};
    picture alone[2];
    screen screens[2];
    for (int i = 0; i < 2; i++) alone[i] = draw_once(r, views[i], cameras[i]);
    for (int i = 0; i < 2; i++) screens[i] = open_screen(r, views[i]);

    for (int frame = 0; frame < 4; frame++) {
        /* Both draws start before either is read. */
        for (int i = frame; i < frame + 2; i++)
            assert_true(dio_view_draw(r->engine, screens[i % 2].view, &cameras[i % 2]));
        for (int i = 0; i < 2; i++) {
            picture p = read_screen(r, screens[i]);
            assert_same_picture(&p, &alone[i]);
            if (frame > 0) assert_in_range(p.stats.objects_drawn, 2, 102);
        }
    }
}

int main(int argc, char **argv) {
    struct CMUnitTest tests[] = {
        picture_test(a_copy_moved_far_away_is_seen_in_that_very_frame),
        picture_test(the_last_column_and_row_are_seen_at_odd_sizes),
        picture_test(a_cube_is_seen_through_a_slit_of_one_pixel),
        picture_test(a_cube_is_seen_through_a_cut_out_fence),
        picture_test(a_wide_building_is_seen_through_a_doorway_at_each_edge),
        picture_test(a_building_is_seen_from_inside_its_bounds),
        picture_test(abutting_slabs_do_not_hide_each_other_in_orthographic_views),
        picture_test(the_frame_after_a_teleport_is_complete),
        picture_test(the_frame_after_an_occluder_is_destroyed_is_complete),
        picture_test(the_frame_after_an_occluder_moves_is_complete),
        picture_test(the_frame_after_a_resize_is_complete),
        picture_test(views_on_opposite_sides_of_a_wall_keep_their_own_culling),
    };
    return run_picture_tests(argc, argv, tests, COUNT_OF(tests));
}
