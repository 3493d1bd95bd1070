/* The HUD: layout in pixels, and colours that nothing else changes. */
#include "support/picture.h"
#include "support/props.h"

enum { WIDTH = 64, HEIGHT = 32 };

static const dio_rgb red = {1, 0, 0}, blue = {0, 0, 1}, black = {0};

static void add_panel(rig *r, dio_hud_panel_desc desc) {
    assert_true(dio_hud_panel(r->scene, &desc));
}

static picture show(rig *r) {
    return draw_once(r, plain_view(WIDTH, HEIGHT), swatch_camera());
}

static void assert_red_rectangle(const picture *p, uint32_t left, uint32_t top, uint32_t width,
                                 uint32_t height) {
    for (uint32_t y = 0; y < HEIGHT; y++)
        for (uint32_t x = 0; x < WIDTH; x++)
            assert_color(p, x, y, x - left < width && y - top < height ? red : black, 0.5);
}

PICTURE_TEST(boxes_follow_anchors_the_display_scale_and_clipping_for_one_commit) {
    dio_hud_panel_desc corner = {
        {.anchor = {1, 1}, .offset = {-2, -1}, .size = {6, 4}, .align = {1, 1}},
        .color = {1, 0, 0, 1}};
    add_panel(r, corner);
    picture p = show(r);
    assert_red_rectangle(&p, WIDTH - 8, HEIGHT - 5, 6, 4);

    assert_true(dio_hud_set_scale(r->scene, 2));
    corner.clip = (dio_hud_box){.size = {-4, 0}, .stretch = {1, 1}};
    add_panel(r, corner);
    p = show(r);
    assert_red_rectangle(&p, WIDTH - 16, HEIGHT - 10, 8, 8);

    p = show(r);
    assert_red_rectangle(&p, 0, 0, 0, 0);
}

PICTURE_TEST(order_comes_before_the_order_of_drawing) {
    add_panel(r, (dio_hud_panel_desc){{.size = {8, 8}}, .color = {1, 0, 0, 1}, .order = 1});
    add_panel(r, (dio_hud_panel_desc){{.size = {16, 8}}, .color = {0, 1, 0, 1}});
    add_panel(r, (dio_hud_panel_desc){{.size = {16, 8}}, .color = {0, 0, 1, 1}});
    picture p = show(r);
    assert_color(&p, 4, 4, red, 0.5);
    assert_color(&p, 12, 4, blue, 0.5);
}

PICTURE_TEST(a_nine_slice_panel_keeps_its_borders) {
    dio_texture_desc checks =
        make_checks(r, 6, 2, (const uint8_t[2][4]){{255, 0, 0, 255}, {0, 0, 255, 255}});
    add_panel(r, (dio_hud_panel_desc){{.stretch = {1, 1}},
                                      .texture = dio_texture_create(r->scene, &checks),
                                      .borders = {2, 2, 2, 2},
                                      .nearest = true});
    picture p = show(r);
    for (uint32_t y = 0; y < HEIGHT; y++)
        for (uint32_t x = 0; x < WIDTH; x++)
            assert_color(&p, x, y, (x - 2 < WIDTH - 4) == (y - 2 < HEIGHT - 4) ? red : blue, 0.5);
}

PICTURE_TEST(exposure_tone_mapping_and_taa_leave_it_alone) {
    dio_view_desc desc = {.width = WIDTH,
                          .height = HEIGHT,
                          .exposure = 3,
                          .bloom = 0.5f,
                          .temporal = true,
                          .no_indirect_light = true};
    screen s = open_screen(r, desc);
    for (uint32_t frame = 0; frame < 4; frame++) {
        add_panel(r, (dio_hud_panel_desc){{.offset = {(float)frame}, .size = {1, 8}},
                                          .color = {0.2f, 0.9f, 0, 1}});
        picture p = draw(r, s, (dio_camera){.eye = {frame, 1, 5}});
        assert_color(&p, frame, 4, ((dio_rgb){0.2f, 0.9f, 0}), 0.6);
    }
}

PICTURE_TEST(text_lies_within_what_it_measures_and_stays_out_of_views_with_no_hud) {
    dio_hud_text_desc desc = {{.offset = {8, 4}}, .size = 16};
    dio_vec2 size;
    assert_true(dio_hud_measure(r->scene, "HH", &desc, &size) &&
                dio_hud_text(r->scene, "HH", &desc));
    picture p = show(r);
    unsigned lit = 0;
    for (uint32_t y = 0; y < HEIGHT; y++)
        for (uint32_t x = 0; x < WIDTH; x++) {
            lit += p.color[place_of(&p, x, y)].r > 200;
            if ((float)(x - 8) >= size.x || (float)(y - 4) >= size.y)
                assert_color(&p, x, y, black, 0.5);
        }
    assert_in_range(lit, 4 * 11, 6 * 12 * 3); /* four stems of 12 pixels, and two bars */

    dio_view_desc bare = plain_view(WIDTH, HEIGHT);
    bare.no_hud = true;
    assert_true(dio_hud_text(r->scene, "HH", &desc));
    p = draw_once(r, bare, swatch_camera());
    assert_red_rectangle(&p, 0, 0, 0, 0);
}

int main(int argc, char **argv) {
    struct CMUnitTest tests[] = {
        picture_test(boxes_follow_anchors_the_display_scale_and_clipping_for_one_commit),
        picture_test(order_comes_before_the_order_of_drawing),
        picture_test(a_nine_slice_panel_keeps_its_borders),
        picture_test(exposure_tone_mapping_and_taa_leave_it_alone),
        picture_test(text_lies_within_what_it_measures_and_stays_out_of_views_with_no_hud)};
    return run_picture_tests(argc, argv, tests, COUNT_OF(tests));
}
