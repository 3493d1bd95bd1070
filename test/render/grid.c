/* The endless grid: fixed to the world, steady at any zoom, and one layer among the others. */
#include "support/blends.h"
#include "support/marks.h"
#include "support/ray_caster.h"

static dio_view_desc grid_view(uint32_t width, uint32_t height, dio_grid_style style) {
    dio_view_desc view = plain_view(width, height);
    view.grid = true;
    view.grid_style = style;
    return view;
}

static const dio_grid_style WHITE_LINES = {.color = {1, 1, 1, 1}, .no_axes = true};

/* Orthographic, with +X to the right and +Z down. */
static dio_camera from_above(double x, double height, double z, float view_height) {
    return (dio_camera){{x, height, z}, {x, 0, z}, {0, 0, -1}, .ortho_height = view_height};
}

static uint32_t darkest_row(const picture *p) {
    uint32_t darkest = 0;
    for (uint32_t y = 1; y < p->height; y++)
        if (light_in_row(p, y) < light_in_row(p, darkest)) darkest = y;
    return darkest;
}

static double light_across(const picture *p, uint32_t x, uint32_t y, uint32_t reach) {
    double sum = 0;
    for (uint32_t at = x - reach; at <= x + reach; at++) sum += light_at(p, at, y);
    return sum;
}

PICTURE_TEST(every_tenth_line_is_stronger_and_as_wide_as_asked_wherever_it_falls) {
    dio_grid_style style = WHITE_LINES;
    style.spacing = 0.25;
    for (int i = 0; i < 12; i++) {
        int phase = i / 3;
        style.width = (float)(1 + i % 3);
        picture p =
            draw_once(r, grid_view(400, 40, style), from_above(phase / 256.0, 5, 0.6, 0.625f));
        uint32_t y = darkest_row(&p);
        double first = light_across(&p, 216, y, 5), tenth = light_across(&p, 360, y, 5);
        assert_near(light_across(&p, 200, y, 5), style.width, 0.05 * style.width);
        assert_true(first > 0.1 * style.width && tenth > 1.5 * first);
        assert_near(light_across(&p, 208, y, 3), 0, 0);
    }
}

PICTURE_TEST(the_grid_far_from_the_origin_matches_its_twin_near_it) {
    dio_object cube = add_box(r->scene, unlit(r->scene, RED), (dio_point){0}, (dio_vec3){1, 1, 1});
    for (int i = 0; i < 8; i++) {
        dio_grid_style style = {.spacing = i % 2, .no_axes = true};
        picture twins[2];
        for (int far = 0; far < 2; far++) {
            vector home = {500000.0 * far, 0, 300000.0 * far},
                   slid = plus(home, (vector){0.001 * i, 0, 0});
            dio_object_set_position(r->scene, cube, plus(home, (vector){0, 0.5, 0}));
            twins[far] = draw_once(r, grid_view(96, 64, style),
                                   (dio_camera){plus(slid, (vector){1, 2, 4}), slid});
        }
        assert_true(footprint_of(&twins[0]).pixels > 2 * pixels_covered(&twins[0]));
        assert_like_picture(&twins[1], &twins[0], ((leeway){1, 1e-4}));
    }
}

/* Pixels from a place to the nearest of the lines, 20 pixels apart, with one at `line`. */
static double off_line(double place, double line) {
    return fabs(remainder(place - line, 20));
}

PICTURE_TEST(lines_are_straight_and_steady_from_a_hundred_kilometres_to_a_millimetre) {
    for (int power = 5; power >= -3; power--) {
        double height = pow(10, power), scale = 200 / height;
        picture p =
            draw_once(r, grid_view(200, 200, WHITE_LINES), from_above(3.3, 10, 7.7, (float)height));
        for (uint32_t i = 0; i < 200 * 200; i++) {
            uint32_t x = i % 200, y = i / 200;
            double away =
                fmin(off_line(x + 0.5, 100 - 3.3 * scale), off_line(y + 0.5, 100 - 7.7 * scale));
            double light = light_at(&p, x, y);
            assert_in_picture(&p, away > 1.1 ? light < 0.01 : away > 0.51 || light > 0.05,
                              "%g m: pixel %u, %u is %.2f from a line, with light %.3f", height, x,
                              y, away, light);
        }
    }
}

PICTURE_TEST(zooming_through_a_decade_makes_no_jump) {
    double before = 0;
    for (int step = 0; step <= 48; step++) {
        dio_camera camera = from_above(0, 10, 0, (float)(10 * pow(10, step / 48.0)));
        picture p = draw_once(r, grid_view(801, 41, WHITE_LINES), camera);
        double light = light_in_row(&p, darkest_row(&p));
        assert_in_picture(&p, !step || fabs(log(light / before)) < 0.25,
                          "step %d: from %.0f to %.0f", step, before, light);
        before = light;
    }
}

PICTURE_TEST(an_orthographic_grid_is_the_same_wherever_the_eye_is) {
    screen s = open_screen(r, grid_view(128, 128, WHITE_LINES));
    picture first = draw(r, s, from_above(0, 10, 0, 20));
    assert_true(light_in_picture(&first) > 2 * 128);
    const dio_camera others[] = {from_above(500, 10, 0, 20), from_above(0, 10, 0, 20),
                                 from_above(0, 1000, 0, 20)};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        picture p = draw(r, s, others[i]);
        assert_like_picture(&p, &first, (leeway){1});
    }
}

PICTURE_TEST(seen_edge_on_the_grid_is_a_line_at_most) {
    for (int i = 0; i < 4; i++) {
        dio_camera camera = {.eye = {3, 0, 10}, .ortho_height = i % 2 ? 20 : 0};
        picture p = draw_once(r, grid_view(64, i < 2 ? 48 : 49, (dio_grid_style){0}), camera);
        for (uint32_t y = 0; y < p.height; y++)
            assert_in_picture(&p, (y >= 23 && y <= 25) || light_in_row(&p, y) == 0, "row %u is lit",
                              y);
    }
}

static dio_camera orbit(vector home, int step) {
    const double elevations[] = {5, 30, 80};
    double up = elevations[step % 3] * DIO_PI / 180, around = 0.4 + step;
    vector way = {cos(up) * sin(around), sin(up), cos(up) * cos(around)};
    return (dio_camera){plus(home, times(way, step < 6 ? 8 : 90)), home,
                        .ortho_height = step % 2 ? 10 : 0};
}

static void check_black_floor_changes_no_colour(rig *r, vector home) {
    dio_object floor =
        dio_object_create(r->scene, &(dio_object_desc){dio_mesh_plane(r->scene, 200, 200),
                                                       unlit(r->scene, 0), .position = home});
    dio_object cube = add_box(r->scene, unlit(r->scene, RED), plus(home, (vector){0.3, 1, 0.3}),
                              (dio_vec3){2, 2, 2});
    for (int step = 0; step < 12; step++) {
        dio_object_set_hidden(r->scene, floor, true);
        picture bare =
            colors_of(r, draw_once(r, grid_view(96, 64, WHITE_LINES), orbit(home, step)));
        dio_object_set_hidden(r->scene, floor, false);
        picture p = draw_once(r, grid_view(96, 64, WHITE_LINES), orbit(home, step));
        /* A line may show in the one pixel where the cube meets the floor. */
        for (uint32_t i = 0; i < 96 * 63; i++)
            if (p.ids[i] == cube.index && p.ids[i + 96] == cube.index)
                assert_color(&p, i % 96, i / 96, ((dio_rgb){1, 0, 0}), 0.5);
        p = colors_of(r, p);
        assert_like_picture(&p, &bare, (leeway){1});
    }
}

PICTURE_TEST(lines_are_unbroken_on_a_floor_in_their_plane_and_stay_under_a_cube) {
    check_black_floor_changes_no_colour(r, (vector){0});
    rig_new_scene(r);
    check_black_floor_changes_no_colour(r, (vector){500000.37, 0, 300000.11});
}

static void add_level_glass(rig *r, double height, dio_rgba color) {
    dio_object_create(r->scene,
                      &(dio_object_desc){dio_mesh_plane(r->scene, 90, 70), glass(r->scene, color),
                                         .position = {0, height, 0}});
}

PICTURE_TEST(the_grid_takes_its_place_between_what_is_above_and_below_it) {
    dio_rgba layers[] = {
        with_alpha(GREEN, 0.6f), with_alpha(BLUE, 0.4f), {1, 1, 1, 0}, with_alpha(RED, 0.4f)};
    dio_camera cameras[] = {{{0.3, 6, 0}, {0.3, 0, 0}, {0, 0, -1}},
                            {{0.3, -6, 0}, {0.3, 0, 0}, {0, 0, 1}}};
    dio_view_desc view = grid_view(96, 65, WHITE_LINES);
    picture alone[] = {draw_once(r, view, cameras[0]), draw_once(r, view, cameras[1])};
    dio_debug_line(dio_scene_debug(r->scene), (dio_point){-30, -4.5, 0}, (dio_point){30, -4.5, 0},
                   &(dio_debug_style){layers[0], .width = 15, .group = 1});
    add_level_glass(r, -1, layers[1]);
    add_level_glass(r, 1, layers[3]);
    for (int side = 0; side < 2; side++) {
        picture p = draw_once(r, view, cameras[side]);
        for (uint32_t at = 96 * 27; at < 96 * 38; at++) {
            layers[2].a = (float)light_at(&alone[side], at % 96, at / 96);
            dio_rgb expected = {0};
            for (int i = 0; i < 4; i++) expected = over(layers[side ? 3 - i : i], expected);
            assert_color(&p, at % 96, at / 96, expected, 2);
        }
    }
}

static int strongest_channel(const picture *p, dio_camera camera, vector point) {
    vector at = place_in_view(camera, p->width, p->height, point);
    pixel c = p->color[place_of(p, (uint32_t)at.x, (uint32_t)at.y)];
    const int levels[] = {c.r, c.g, c.b};
    for (int i = 0; i < 3; i++)
        if (levels[i] > 20 + MAX(levels[(i + 1) % 3], levels[(i + 2) % 3])) return i;
    return -1;
}

PICTURE_TEST(each_plane_shows_its_own_two_axes_in_their_colours) {
    const struct {
        dio_grid_plane plane;
        bool z_up;
        int across;
    } planes[] = {{DIO_GRID_GROUND, false, 1},
                  {DIO_GRID_GROUND, true, 2},
                  {DIO_GRID_XZ, true, 1},
                  {DIO_GRID_XY, false, 2},
                  {DIO_GRID_YZ, false, 0}};
    const vector axes[] = {{1.5, 0, 0}, {0, 1.5, 0}, {0, 0, 1.5}};
    dio_camera camera = {.eye = {4, 4, 4}, .up = {0, 1, 0}};
    for (size_t i = 0; i < COUNT_OF(planes); i++) {
        dio_view_desc view = grid_view(96, 96, (dio_grid_style){planes[i].plane, .width = 3});
        view.z_up = planes[i].z_up;
        picture p = draw_once(r, view, camera);
        for (int axis = 0; axis < 3; axis++)
            assert_int_equal(strongest_channel(&p, camera, axes[axis]),
                             axis == planes[i].across ? -1 : axis);
    }
}

PICTURE_TEST(the_offset_moves_the_plane) {
    dio_grid_style raised = WHITE_LINES;
    raised.offset = 70000.25;
    picture level = draw_once(r, grid_view(96, 64, WHITE_LINES), (dio_camera){.eye = {1, 2, 4}});
    picture p = draw_once(r, grid_view(96, 64, raised),
                          (dio_camera){{1, 2 + raised.offset, 4}, {0, raised.offset, 0}});
    assert_true(light_in_picture(&level) > 50);
    assert_like_picture(&p, &level, (leeway){1});
}

PICTURE_TEST(the_grid_ignores_exposure_and_is_not_in_ids_or_depth) {
    dio_view_desc view =
        grid_view(96, 64, (dio_grid_style){.color = dio_srgb(0xe0a040), .width = 3});
    dio_camera camera = {.eye = {1, 2, 4}};
    picture plain = draw_once(r, view, camera);
    assert_true(light_in_picture(&plain) > 50);
    for (size_t i = 0; i < pixel_count(&plain); i++)
        assert_true(!plain.ids[i] && isinf(plain.depth[i]));
    view.exposure = 3;
    view.tonemap = DIO_TONEMAP_ACES;
    picture bright = draw_once(r, view, camera);
    assert_like_picture(&bright, &plain, (leeway){1});
}

PICTURE_TEST(the_grid_fades_to_nothing_before_the_far_clip_and_the_horizon) {
    for (int i = 0; i < 2; i++) {
        dio_camera camera = {{0, 2, 0}, {0, 2, -1}, .far_clip = i ? 10 : 0};
        picture p = draw_once(r, grid_view(129, 256, WHITE_LINES), camera);
        double end = place_in_view(camera, 129, 256, (vector){0, 0, i ? -10 : -1e9}).y;
        assert_true(footprint_of(&p).top >= floor(end));
        for (uint32_t x = 0; x < 129; x++) assert_near(light_at(&p, x, (uint32_t)end + 1), 0, 0.05);
        assert_true(light_at(&p, 64, 250) > 0.5);
    }
}

int main(int argc, char **argv) {
    struct CMUnitTest tests[] = {
        picture_test(every_tenth_line_is_stronger_and_as_wide_as_asked_wherever_it_falls),
        picture_test(the_grid_far_from_the_origin_matches_its_twin_near_it),
        picture_test(lines_are_straight_and_steady_from_a_hundred_kilometres_to_a_millimetre),
        picture_test(zooming_through_a_decade_makes_no_jump),
        picture_test(an_orthographic_grid_is_the_same_wherever_the_eye_is),
        picture_test(seen_edge_on_the_grid_is_a_line_at_most),
        picture_test(lines_are_unbroken_on_a_floor_in_their_plane_and_stay_under_a_cube),
        picture_test(the_grid_takes_its_place_between_what_is_above_and_below_it),
        picture_test(each_plane_shows_its_own_two_axes_in_their_colours),
        picture_test(the_offset_moves_the_plane),
        picture_test(the_grid_ignores_exposure_and_is_not_in_ids_or_depth),
        picture_test(the_grid_fades_to_nothing_before_the_far_clip_and_the_horizon),
    };
    return run_picture_tests(argc, argv, tests, COUNT_OF(tests));
}
