/* Debug lines and shapes: where they fall, how wide they are, and their colours. */
#include "support/blends.h"
#include "support/marks.h"
#include "support/ray_caster.h"

enum { SIZE = 96, RING = 64 };

/* Half the default width, and the pixel over which an edge fades. */
#define REACH 1.8

static const dio_camera OBLIQUE = {.eye = {2, 1.5, 4}};
static const dio_camera AHEAD = {.target = {0, 0, -10}};
static const dio_debug_style KEPT = {.group = 1};

static dio_debug *list_of(rig *r) {
    return dio_scene_debug(r->scene);
}

static picture draw_square(rig *r, dio_camera camera) {
    return draw_once(r, plain_view(SIZE, SIZE), camera);
}

static void check_strokes_drawn(rig *r, dio_camera camera, const stroke *strokes, size_t count) {
    picture p = draw_square(r, camera);
    assert_strokes(&p, camera, strokes, count, REACH);
}

PICTURE_TEST(a_line_is_as_wide_as_asked_at_any_slope_and_place) {
    const float widths[] = {0, 0.5f, 1, 2, 3, 8};
    for (size_t i = 0; i < 4 * COUNT_OF(widths); i++) {
        double slope = 0.3 * (double)(i % 4), shift = 0.13 * (double)i;
        dio_debug_style style = {.width = widths[i / 4]};
        dio_debug_line(list_of(r), (dio_point){-52, 48 + shift - 100 * slope, 0},
                       (dio_point){148, 48 + shift + 100 * slope, 0}, &style);
        picture p = draw_square(r, pixel_camera(SIZE, SIZE));
        double light = 0, width = style.width > 0 ? style.width : 1.5;
        for (uint32_t x = 38; x < 58; x++) light += light_in_column(&p, x) / 20;
        assert_near(light / hypot(1, slope), width, 0.05);
    }
}

PICTURE_TEST(colours_come_out_as_given_whatever_the_exposure_and_tone_map) {
    dio_rgba color = dio_srgb(0xe07820), veil = with_alpha(0x20c0ff, 0.6f);
    add_wall(r->scene, unlit(r->scene, GREY), (dio_point){0, 0, -1}, (dio_point){8, 16, -1});
    dio_debug_line(list_of(r), (dio_point){-9, 12, 0}, (dio_point){30, 12, 0},
                   &(dio_debug_style){color, .width = 5, .group = 1});
    dio_debug_line(list_of(r), (dio_point){-9, 4, 0}, (dio_point){30, 4, 0},
                   &(dio_debug_style){veil, .width = 3, .group = 1});
    for (int i = 0; i < 18; i++) {
        int stops = 4 * (i / 6 - 1);
        dio_view_desc view = {16,
                              16,
                              i % 2 ? 4 : 1,
                              .tonemap = i % 3,
                              .exposure = (float)stops,
                              .background = DIO_BACKGROUND_COLOR,
                              .background_color = dio_srgb(0x406040)};
        picture p = draw_once(r, view, pixel_camera(16, 16));
        for (uint32_t x = 3; x < 16; x += 9) {
            assert_color(&p, x, 4, over(color, (dio_rgb){0}), 0.5);
            assert_color(&p, x, 12, over(veil, linear_color(p.color[place_of(&p, x, 8)])),
                         BLEND_LEVELS);
        }
    }
}

PICTURE_TEST(only_a_shape_on_top_shows_through_and_none_is_in_ids_or_depth) {
    dio_object wall =
        add_wall(r->scene, unlit(r->scene, BLUE), (dio_point){0, 0, 0}, (dio_point){16, 16, 0});
    add_wall(r->scene, glass(r->scene, with_alpha(GREEN, 0.4f)), (dio_point){0, 0, 90},
             (dio_point){16, 16, 90});
    for (int i = 0; i < 2; i++)
        dio_debug_line(list_of(r), (dio_point){0, 4 + 8 * i, -240},
                       (dio_point){16, 4 + 8 * i, i ? 80 : -240},
                       &(dio_debug_style){dio_srgb(RED), .width = 4, .on_top = !i, .group = 1});
    screen s = open_screen(r, plain_view(16, 16));
    for (int frame = 0; frame < 2; frame++) {
        picture p = draw(r, s, pixel_camera(16, 16));
        for (uint32_t x = 1; x < 15; x++) {
            bool in_front = x >= 12;
            assert_color(&p, x, 12, ((dio_rgb){1, 0, 0}), 0.5);
            assert_color(&p, x, 4, over(with_alpha(GREEN, 0.4f), (dio_rgb){in_front, 0, !in_front}),
                         1);
        }
        assert_int_equal(pixels_showing(&p, wall), 16 * 16);
        assert_near(p.depth[place_of(&p, 14, 4)], 100, 1e-3);
    }
}

PICTURE_TEST(a_line_that_passes_the_eye_keeps_its_width_and_one_behind_is_not_drawn) {
    dio_debug_style style = {.width = 3};
    dio_debug_line(list_of(r), (dio_point){1, -1, 10000}, (dio_point){1, -1, -10000}, &style);
    dio_debug_line(list_of(r), (dio_point){-3, 1, 2}, (dio_point){3, 2, 9}, &style);
    picture p = draw_square(r, AHEAD);
    assert_strokes(&p, AHEAD, (&(stroke){{1, -1, -1}, {1, -1, -10000}}), 1, 2.5);
    for (uint32_t x = 54; x < 90; x++) assert_near(light_in_column(&p, x) / sqrt(2), 3, 0.3);
}

/* What is left of a stroke more than a centimetre in front of an eye that looks along -Z. */
static bool keep_part_ahead(stroke *s, double eye_z) {
    double limit = eye_z - 0.01;
    if (s->from.z > limit) return false;
    s->to.z = fmin(s->to.z, limit);
    return true;
}

PICTURE_TEST(every_line_of_a_huge_lattice_on_top_shows_from_inside_it) {
    for (int step = 0; step < 5; step++) {
        dio_camera camera = {{3, 7, 450.0 - 210 * step}, {3, 7, -600}};
        stroke ahead[3 * 9];
        size_t count = 0;
        for (int i = 0; i < 9; i++) {
            int row = i / 3;
            double a = 200.0 * (i % 3 - 1), b = 400.0 * (row - 1);
            stroke lines[] = {{{-500, a, b}, {500, a, b}},
                              {{a, -500, b}, {a, 500, b}},
                              {{a, b, -500}, {a, b, 500}}};
            for (int axis = 0; axis < 3; axis++) {
                dio_debug_line(list_of(r), lines[axis].from, lines[axis].to,
                               &(dio_debug_style){.on_top = true});
                if (keep_part_ahead(&lines[axis], camera.eye.z)) ahead[count++] = lines[axis];
            }
        }
        check_strokes_drawn(r, camera, ahead, count);
    }
}

static void make_ring(stroke *out, vector centre, vector first, vector second) {
    for (int i = 0; i < RING; i++) {
        double angle = 2 * DIO_PI * i / RING;
        out[i].from = plus(centre, plus(times(first, cos(angle)), times(second, sin(angle))));
        out[(i + RING - 1) % RING].to = out[i].from;
    }
}

/* The far side of the circle is 0.2 radians below the horizon; the side behind the eye would
 * ghost as far above it. */
PICTURE_TEST(from_inside_a_vast_circle_only_the_arc_ahead_is_seen) {
    stroke ring[RING];
    make_ring(ring, (vector){0, -2e7, 0}, (vector){1e8, 0, 0}, (vector){0, 0, -1e8});
    dio_debug_circle(list_of(r), (dio_point){0, -2e7, 0}, (dio_vec3){0, 1, 0}, 1e8f,
                     &(dio_debug_style){.on_top = true});
    check_strokes_drawn(r, AHEAD, ring + RING / 8, RING / 4);
}

PICTURE_TEST(a_vast_circle_is_in_its_place_beside_the_eye) {
    dio_debug_circle(list_of(r), (dio_point){-1e8 + 1, -1, 0}, (dio_vec3){0, 1, 0}, 1e8f,
                     &(dio_debug_style){.on_top = true});
    picture p = draw_square(r, AHEAD);
    assert_in_picture(&p, footprint_of(&p).top >= SIZE / 2.0 - 2, "an arc is above the horizon");
    assert_in_picture(&p, is_lit_near(&p, (vector){20, SIZE / 2.0, 0}, 1.5),
                      "the far arc is missing");
}

PICTURE_TEST(a_circle_lies_across_its_normal) {
    stroke ring[RING];
    make_ring(ring, (vector){0.2, 0, 0}, (vector){1.5, 0, 0}, (vector){0, 0.9, -1.2});
    dio_debug_circle(list_of(r), (dio_point){0.2, 0, 0}, (dio_vec3){0, 4, 3}, 1.5f, NULL);
    check_strokes_drawn(r, OBLIQUE, ring, RING);
}

PICTURE_TEST(a_polyline_is_open_or_closed) {
    const dio_point points[] = {{-1, -1, 0}, {1.5, -1, 0}, {0, 1.5, -1}};
    const stroke sides[] = {{points[0], points[1]}, {points[1], points[2]}, {points[2], points[0]}};
    for (size_t closed = 0; closed < 2; closed++) {
        dio_debug_polyline(list_of(r), 3, points, closed, NULL);
        check_strokes_drawn(r, OBLIQUE, sides, 2 + closed);
    }
}

PICTURE_TEST(a_cross_spans_its_size_along_each_axis) {
    const stroke arms[] = {
        {{-1, 0, 0}, {1, 0, 0}}, {{0, -1, 0}, {0, 1, 0}}, {{0, 0, -1}, {0, 0, 1}}};
    dio_debug_cross(list_of(r), (dio_point){0}, 2, NULL);
    check_strokes_drawn(r, OBLIQUE, arms, COUNT_OF(arms));
}

/* Corners are numbered by a bit for each axis. */
static void check_edges_drawn(rig *r, const vector corners[8]) {
    stroke edges[12];
    size_t count = 0;
    for (int corner = 0; corner < 8; corner++)
        for (int bit = 1; bit < 8; bit *= 2)
            if (corner & bit) edges[count++] = (stroke){corners[corner - bit], corners[corner]};
    check_strokes_drawn(r, OBLIQUE, edges, count);
}

static void check_box_drawn(rig *r, dio_affine box) {
    vector corners[8];
    for (int i = 0; i < 8; i++) {
        corners[i] = box.origin;
        for (int axis = 0; axis < 3; axis++)
            corners[i] = plus(corners[i], times(widen(box.axes[axis]), (i >> axis & 1) - 0.5));
    }
    check_edges_drawn(r, corners);
}

PICTURE_TEST(boxes_and_bounds_have_their_twelve_edges) {
    dio_affine sheared = {{0.2, 0, 0}, {{2, 0.5f, 0}, {0.4f, -1.5f, 0}, {0, 0.3f, 1}}};
    dio_debug_affine_box(list_of(r), &sheared, NULL);
    check_box_drawn(r, sheared);

    dio_debug_box(list_of(r), (dio_point){0, 0.3, 0},
                  dio_rotation((dio_vec3){0, 0, 1}, atan2f(3, 4)), (dio_vec3){2.5f, 1, 2}, NULL);
    check_box_drawn(r, (dio_affine){{0, 0.3, 0}, {{2, 1.5f, 0}, {-0.6f, 0.8f, 0}, {0, 0, 2}}});

    dio_object object =
        add_box(r->scene, unlit(r->scene, 0), (dio_point){0.5, 0, 0}, (dio_vec3){1, 2, 1.5f});
    dio_debug_bounds(r->scene, object, &(dio_debug_style){.on_top = true});
    check_box_drawn(r, (dio_affine){{0.5, 0, 0}, {{1, 0, 0}, {0, 2, 0}, {0, 0, 1.5f}}});
}

PICTURE_TEST(a_frustum_joins_the_corners_of_its_camera) {
    dio_camera shown = {{-1.5, 0, 0}, {1, 0, 0}, .fov = 0.6f, .near_clip = 0.1f, .far_clip = 2.5f};
    vector corners[8];
    for (int i = 0; i < 8; i++)
        corners[i] = along(camera_ray(shown, 3, 2, 3 * (i & 1), i & 2), i & 4 ? 2.5 : 0.1);
    dio_debug_frustum(list_of(r), &shown, 1.5f, NULL);
    check_edges_drawn(r, corners);
}

/* Where the wires are a matter of taste: they reach as far as they should, and are hollow. */
static picture draw_outline(rig *r, footprint expected) {
    picture p = draw_square(r, pixel_camera(SIZE, SIZE));
    assert_footprint(&p, expected.left, expected.top, expected.right, expected.bottom, REACH);
    assert_true((double)footprint_of(&p).pixels <
                0.4 * (expected.right - expected.left) * (expected.bottom - expected.top));
    return p;
}

PICTURE_TEST(wire_spheres_capsules_and_cones_have_their_size) {
    dio_debug_wire_sphere(list_of(r), (dio_point){48, 48, 0}, 30, NULL);
    picture p = draw_outline(r, (footprint){18, 18, 78, 78});
    assert_true(is_lit_near(&p, (vector){48 + 18, 48 + 24, 0}, 1.2));

    dio_debug_capsule(list_of(r), (dio_point){30, 48, 0}, (dio_point){66, 48, 0}, 20, NULL);
    p = draw_outline(r, (footprint){10, 28, 86, 68});
    assert_true(is_lit_near(&p, (vector){48, 28, 0}, 1.2) &&
                is_lit_near(&p, (vector){78, 64, 0}, 1.2));

    dio_debug_cone(list_of(r), (dio_point){48, 86, 0}, (dio_point){48, 16, 0}, 30, NULL);
    p = draw_outline(r, (footprint){18, 10, 78, 80});
    assert_true(is_lit_near(&p, (vector){33, 45, 0}, 1.2) && light_in_row(&p, 79) > 30);
}

PICTURE_TEST(an_arrow_has_its_head_at_its_end) {
    dio_debug_arrow(list_of(r), (dio_point){10, 48, 0}, (dio_point){86, 48, 0}, NULL);
    picture p = draw_square(r, pixel_camera(SIZE, SIZE));
    footprint f = footprint_of(&p);
    assert_footprint(&p, 10, f.top, 86, SIZE - f.top, REACH);
    assert_true(f.top < 45);
    for (uint32_t x = 12; x < 48; x++) assert_near(light_in_column(&p, x), 1.5, 0.05);
}

PICTURE_TEST(axes_are_red_green_and_blue) {
    dio_affine turned = {{48, 48, 0}, {{0, 1, 0}, {-1, 0, 0}, {0.5f, -0.5f, 0.7f}}};
    dio_debug_axes(list_of(r), &turned, 40, &(dio_debug_style){.width = 3});
    picture p = draw_square(r, pixel_camera(SIZE, SIZE));
    pixel x = p.color[place_of(&p, 48, 28)], y = p.color[place_of(&p, 28, 48)],
          z = p.color[place_of(&p, 58, 58)];
    assert_true(x.r > 60 + MAX(x.g, x.b) && y.g > 60 + MAX(y.r, y.b) && z.b > 60 + MAX(z.r, z.g));
    assert_near(footprint_of(&p).left, 8, 3);
}

PICTURE_TEST(a_bubble_is_clear_in_the_middle_and_solid_at_its_outline) {
    dio_debug_sphere(list_of(r), (dio_point){0, 0, -5}, 2, &KEPT);
    for (int ortho = 0; ortho < 2; ortho++) {
        dio_camera camera = {.target = {0, 0, -5}, .ortho_height = ortho ? 5 : 0};
        double radius = 48 * (ortho ? 2 / 2.5 : tan(asin(0.4)) / tan(DIO_PI / 6));
        picture p = draw_square(r, camera);
        assert_footprint(&p, 48 - radius, 48 - radius, 48 + radius, 48 + radius, REACH);
        assert_near(light_at(&p, 48, 48), 0, 0.05);
        double strongest = 0;
        for (uint32_t x = 49; x < 48 + radius; x++) {
            assert_true(x + 2 > 48 + radius || light_at(&p, x, 48) >= light_at(&p, x - 1, 48));
            strongest = fmax(strongest, light_at(&p, x, 48));
        }
        assert_near(strongest, 1, 0.15);
    }
}

PICTURE_TEST(a_bubble_is_hidden_by_a_wall_and_does_not_blind_an_eye_inside_it) {
    dio_debug_sphere(list_of(r), (dio_point){0, 0, -5}, 2, &KEPT);
    add_wall(r->scene, unlit(r->scene, 0), (dio_point){0, -9, -2}, (dio_point){9, 9, -2});
    picture p = draw_square(r, AHEAD);
    assert_near(footprint_of(&p).right, 48, 0);
    p = draw_square(r, (dio_camera){{0, 0, -5}, {0, 0, -9}});
    assert_near(light_in_picture(&p) / (SIZE * SIZE), 0, 0.1);
}

PICTURE_TEST(shapes_far_from_the_origin_match_their_twins_near_it) {
    picture twins[2];
    for (int far = 0; far < 2; far++) {
        vector home = times((vector){500000.123, 800.5, 300000.789}, far);
        dio_debug_line(list_of(r), home, plus(home, (vector){0.01, 0.02, 0}), NULL);
        dio_debug_box(list_of(r), home, (dio_quat){0}, (dio_vec3){0.02f, 0.02f, 0.02f}, NULL);
        dio_debug_sphere(list_of(r), home, 0.02f, NULL);
        twins[far] = draw_square(r, (dio_camera){plus(home, times(OBLIQUE.eye, 0.01)), home});
    }
    assert_true(light_in_picture(&twins[0]) > 300);
    assert_like_picture(&twins[1], &twins[0], (leeway){2});
}

PICTURE_TEST(a_million_lines_are_all_drawn_and_one_past_the_limit_is_refused) {
    enum { SIDE = 1024, LINES = SIDE * SIDE, TOO_MANY = DIO_MAX_DEBUG_SHAPES - LINES + 1 };
    for (uint32_t i = 0; i < LINES; i++) {
        uint32_t row = i / SIDE;
        dio_point from = {i % SIDE + 0.1, row + 0.5, 0};
        dio_debug_line(list_of(r), from, plus(from, (vector){0.8, 0, 0}),
                       &(dio_debug_style){.width = 1});
    }
    dio_point *points = rig_allocate(r, TOO_MANY + 1, sizeof *points);
    assert_refused(r, dio_debug_polyline(list_of(r), TOO_MANY + 1, points, false, NULL),
                   DIO_ERROR_LIMIT);
    picture p = draw_once(r, plain_view(SIDE, SIDE), pixel_camera(SIDE, SIDE));
    assert_int_equal(p.stats.debug_shapes_drawn, LINES);
    for (size_t i = 0; i < LINES; i++) assert_true(p.color[i].r > 200);
}

int main(int argc, char **argv) {
    struct CMUnitTest tests[] = {
        picture_test(a_line_is_as_wide_as_asked_at_any_slope_and_place),
        picture_test(colours_come_out_as_given_whatever_the_exposure_and_tone_map),
        picture_test(only_a_shape_on_top_shows_through_and_none_is_in_ids_or_depth),
        picture_test(a_line_that_passes_the_eye_keeps_its_width_and_one_behind_is_not_drawn),
        picture_test(every_line_of_a_huge_lattice_on_top_shows_from_inside_it),
        picture_test(from_inside_a_vast_circle_only_the_arc_ahead_is_seen),
        picture_test(a_vast_circle_is_in_its_place_beside_the_eye),
        picture_test(a_circle_lies_across_its_normal),
        picture_test(a_polyline_is_open_or_closed),
        picture_test(a_cross_spans_its_size_along_each_axis),
        picture_test(boxes_and_bounds_have_their_twelve_edges),
        picture_test(a_frustum_joins_the_corners_of_its_camera),
        picture_test(wire_spheres_capsules_and_cones_have_their_size),
        picture_test(an_arrow_has_its_head_at_its_end),
        picture_test(axes_are_red_green_and_blue),
        picture_test(a_bubble_is_clear_in_the_middle_and_solid_at_its_outline),
        picture_test(a_bubble_is_hidden_by_a_wall_and_does_not_blind_an_eye_inside_it),
        picture_test(shapes_far_from_the_origin_match_their_twins_near_it),
        picture_test(a_million_lines_are_all_drawn_and_one_past_the_limit_is_refused),
    };
    return run_picture_tests(argc, argv, tests, COUNT_OF(tests));
}
