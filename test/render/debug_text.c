/* Labels in the world and on the screen. */
#include "support/blends.h"
#include "support/marks.h"

enum { WIDTH = 128, HEIGHT = 96 };

static picture draw_text(rig *r, dio_camera camera) {
    return draw_once(r, plain_view(WIDTH, HEIGHT), camera);
}

static picture draw_screen_text(rig *r, dio_vec2 place, const char *text, dio_text_style style) {
    dio_debug_screen_text(dio_scene_debug(r->scene), place, text, &style);
    return draw_text(r, swatch_camera());
}

static const dio_vec2 CENTRE = {0.5f, 0.5f};

/* DejaVu Sans has 2048 units to the em. Its L is 929 wide and 1493 high, with a stem of 202. */
PICTURE_TEST(a_letter_has_the_size_and_shape_that_the_font_gives_it) {
    dio_rgba color = dio_srgb(0xff9020);
    picture p = draw_screen_text(
        r, CENTRE, "L", (dio_text_style){{color}, 64, .align = CENTRE, .no_outline = true});
    footprint f = footprint_of(&p);
    assert_near(f.right - f.left, 929 / 32.0, 2);
    assert_near(f.bottom - f.top, 1493 / 32.0, 2);
    assert_near(light_in_row(&p, (uint32_t)f.top + 5), 202 / 32.0, 0.7);
    assert_near(light_in_row(&p, (uint32_t)f.bottom - 3), 929 / 32.0, 0.7);
    assert_color(&p, (uint32_t)f.left + 3, (uint32_t)f.top + 5, over(color, (dio_rgb){0}), 0.5);
}

PICTURE_TEST(text_is_equally_crisp_wherever_it_falls_and_however_many_samples) {
    picture first = draw_screen_text(r, CENTRE, "Hxé→", (dio_text_style){0});
    assert_true(light_in_picture(&first) > 40);
    dio_view_desc view = plain_view(WIDTH, HEIGHT);
    for (int i = 0; i < 6; i++) {
        view.samples = i < 3 ? 1 : 8;
        dio_debug_text(dio_scene_debug(r->scene),
                       (dio_point){64 + 0.2 * (i % 3), 48 - 0.2 * (i % 3), 0}, "Hxé→", NULL);
        picture p = draw_once(r, view, pixel_camera(WIDTH, HEIGHT));
        assert_like_picture(&p, &first, (leeway){1});
    }
}

PICTURE_TEST(alignment_and_offset_place_the_box_of_the_text) {
    picture p = draw_screen_text(r, CENTRE, "HH\nHH", (dio_text_style){0});
    footprint f = footprint_of(&p);
    assert_footprint(&p, 64, 48, 64 + 24, 48 + 37, 5);
    p = draw_screen_text(r, CENTRE, "HH\nHH", (dio_text_style){.align = {1, 1}});
    assert_footprint(&p, 64 - 24, 48 - 37, 64, 48, 5);
    p = draw_screen_text(r, CENTRE, "HH\nHH", (dio_text_style){.align = CENTRE});
    assert_footprint(&p, 64 - 12, 48 - 18.5, 64 + 12, 48 + 18.5, 5);
    p = draw_screen_text(r, (dio_vec2){0, 1}, "HH\nHH", (dio_text_style){.offset = {7, -50}});
    assert_footprint(&p, f.left - 57, f.top - 2, f.right - 57, f.bottom - 2, 0);
}

PICTURE_TEST(a_label_keeps_its_size_at_any_distance_and_is_gone_behind_the_eye) {
    dio_text_style style = {{.group = 1}, .align = CENTRE};
    picture on_screen = draw_screen_text(r, CENTRE, "Far", (dio_text_style){.align = CENTRE});
    dio_point home = {500000, 20, -300000};
    dio_debug_text(dio_scene_debug(r->scene), home, "Far", &style);
    for (int power = -1; power < 6; power += 2) {
        picture p =
            draw_text(r, (dio_camera){plus(home, times((vector){1, 2, 3}, pow(10, power))), home});
        assert_like_picture(&p, &on_screen, (leeway){1});
    }
    picture away =
        draw_text(r, (dio_camera){plus(home, (vector){0, 0, 5}), plus(home, (vector){0, 0, 9})});
    assert_int_equal(footprint_of(&away).pixels, 0);
}

PICTURE_TEST(a_wall_hides_a_label_unless_it_is_on_top_or_on_the_screen) {
    picture bare = colors_of(r, draw_screen_text(r, CENTRE, "Hid", (dio_text_style){0}));
    add_wall(r->scene, unlit(r->scene, 0), (dio_point){-9, -9, 1}, (dio_point){9, 9, 1});
    dio_debug_text(dio_scene_debug(r->scene), (dio_point){0}, "Hid", NULL);
    picture p = draw_text(r, swatch_camera());
    assert_int_equal(footprint_of(&p).pixels, 0);
    dio_debug_text(dio_scene_debug(r->scene), (dio_point){0}, "Hid",
                   &(dio_text_style){{.on_top = true}});
    p = colors_of(r, draw_text(r, swatch_camera()));
    assert_same_picture(&p, &bare);
    p = colors_of(r, draw_screen_text(r, CENTRE, "Hid", (dio_text_style){0}));
    assert_same_picture(&p, &bare);
}

PICTURE_TEST(screen_text_is_over_shapes_on_top) {
    dio_text_style style = {.size = 64, .align = CENTRE};
    picture bare = draw_screen_text(r, CENTRE, "L", style);
    dio_debug_screen_text(dio_scene_debug(r->scene), CENTRE, "L", &style);
    dio_debug_line(dio_scene_debug(r->scene), (dio_point){-2, 0, 4.99}, (dio_point){2, 0, 4.99},
                   &(dio_debug_style){dio_srgb(RED), .width = 9, .on_top = true});
    picture p = draw_text(r, swatch_camera());
    assert_color(&p, (uint32_t)footprint_of(&bare).left + 3, 48, ((dio_rgb){1, 1, 1}), 0.5);
}

PICTURE_TEST(the_outline_keeps_white_text_legible_on_white) {
    add_wall(r->scene, unlit(r->scene, WHITE), (dio_point){-9, -9, 0}, (dio_point){9, 9, 0});
    picture p = draw_screen_text(r, CENTRE, "Pale", (dio_text_style){.no_outline = true});
    assert_near(light_in_picture(&p), WIDTH * HEIGHT, 0.5);
    p = draw_screen_text(r, CENTRE, "Pale", (dio_text_style){0});
    assert_true(light_in_picture(&p) < WIDTH * HEIGHT - 50);
}

PICTURE_TEST(letters_drawn_earlier_survive_many_new_ones) {
    dio_debug_screen_text(dio_scene_debug(r->scene), CENTRE, "Kept",
                          &(dio_text_style){{.group = 1}});
    picture before = draw_text(r, swatch_camera());
    for (int size = 100; size <= 250; size += 50) {
        picture p = draw_screen_text(r, (dio_vec2){1, 1},
                                     "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz",
                                     (dio_text_style){.size = (float)size, .offset = {40, 40}});
        assert_same_picture(&p, &before);
    }
}

int main(int argc, char **argv) {
    struct CMUnitTest tests[] = {
        picture_test(a_letter_has_the_size_and_shape_that_the_font_gives_it),
        picture_test(text_is_equally_crisp_wherever_it_falls_and_however_many_samples),
        picture_test(alignment_and_offset_place_the_box_of_the_text),
        picture_test(a_label_keeps_its_size_at_any_distance_and_is_gone_behind_the_eye),
        picture_test(a_wall_hides_a_label_unless_it_is_on_top_or_on_the_screen),
        picture_test(screen_text_is_over_shapes_on_top),
        picture_test(the_outline_keeps_white_text_legible_on_white),
        picture_test(letters_drawn_earlier_survive_many_new_ones),
    };
    return run_picture_tests(argc, argv, tests, COUNT_OF(tests));
}
