/* Selection outlines. */
#include "support/blends.h"
#include "support/marks.h"
#include "support/picks.h"

enum { SIZE = 48 };

static const dio_rgba ORANGE = {1, 0.4f, 0, 1};
static const dio_rgb SHOWN = {1, 0.4f, 0};

static void set_outline(rig *r, dio_object object, dio_rgba color) {
    glass(r->scene, color); /* so that every test uses the same shaders */
    dio_override(r->scene, object, &(dio_override_desc){DIO_FIELD_OUTLINE, .outline = color});
}

/* Over pixels 14 to 29 each way. */
static dio_object add_selected(rig *r, dio_material material) {
    dio_object square = add_wall(r->scene, material, (dio_point){14, 18}, (dio_point){30, 34});
    set_outline(r, square, ORANGE);
    return square;
}

static picture draw_pixels(rig *r) {
    return draw_once(r, plain_view(SIZE, SIZE), pixel_camera(SIZE, SIZE));
}

PICTURE_TEST(an_outline_lies_outside_its_object_at_the_width_and_colour_given) {
    dio_object square = add_selected(r, unlit(r->scene, 0));
    const float widths[] = {0, 1, 2.5f, 8};
    for (size_t i = 0; i < COUNT_OF(widths); i++) {
        dio_view_desc view = plain_view(SIZE, SIZE);
        view.outline_width = widths[i], view.exposure = -2, view.tonemap = DIO_TONEMAP_ACES;
        picture p = draw_once(r, view, pixel_camera(SIZE, SIZE));
        double width = i ? widths[i] : 2, reach = ceil(width);
        assert_near(light_in_row(&p, 20), 2 * width, 0.02);
        assert_near(light_in_column(&p, 20), 2 * width, 0.02);
        assert_footprint(&p, 14 - reach, 14 - reach, 30 + reach, 30 + reach, 0.01);
        assert_color(&p, 13, 20, SHOWN, 1);
        assert_color(&p, 14, 20, (dio_rgb){0}, 0);
        assert_int_equal(pixels_showing(&p, square), 16 * 16);
        assert_int_equal(pixels_covered(&p), 16 * 16);
    }
    dio_override_clear(r->scene, square, DIO_FIELD_OUTLINE);
    set_outline(r, add_strip(r, (dio_material){0}, 99, 100, 0), ORANGE);
    picture p = draw_pixels(r);
    assert_near(light_in_picture(&p), 0, 0);
}

PICTURE_TEST(its_width_is_the_same_at_any_distance) {
    set_outline(r, add_box(r->scene, unlit(r->scene, 0), (dio_point){0}, (dio_vec3){2, 2, 2}),
                ORANGE);
    for (int metres = 4; metres <= 32; metres *= 2) {
        picture p = draw_once(r, plain_view(SIZE, SIZE), (dio_camera){{0, 0, metres}});
        assert_near(light_in_row(&p, SIZE / 2), 4, 0.02);
    }
}

static void check_half_hidden(rig *r, dio_material selected, dio_material cover) {
    add_selected(r, selected);
    add_wall(r->scene, cover, (dio_point){22, 0, 1}, (dio_point){SIZE, SIZE, 1});
    picture p = draw_pixels(r);
    assert_color(&p, 12, 20, SHOWN, 1);
    assert_in_range(100 * light_at(&p, 31, 20), 20, 60);
    assert_near(light_at(&p, 22, 20) + light_at(&p, 32, 20), 0, 0);
}

PICTURE_TEST(it_is_dimmer_where_its_object_is_hidden) {
    check_half_hidden(r, unlit(r->scene, 0), unlit(r->scene, 0));
}

PICTURE_TEST(a_blended_object_has_one_too) {
    check_half_hidden(r, glass(r->scene, with_alpha(0, 0.3f)), unlit(r->scene, 0));
}

PICTURE_TEST(a_wholly_hidden_object_keeps_its_outline_in_every_frame) {
    add_wall(r->scene, unlit(r->scene, 0), (dio_point){0, 0, 1}, (dio_point){SIZE, SIZE, 1});
    const dio_material materials[] = {unlit(r->scene, GREEN),
                                      glass(r->scene, with_alpha(RED, 0.5f))};
    screen s = open_screen(r, plain_view(SIZE, SIZE));
    dio_object square = add_selected(r, materials[0]);
    for (int frame = 0; frame < 4; frame++) {
        dio_object_set_material(r->scene, square, materials[frame / 2]);
        picture p = draw_against_no_culling(r, s, pixel_camera(SIZE, SIZE));
        assert_footprint(&p, 12, 12, 32, 32, 0.01);
        assert_in_range(100 * light_at(&p, 12, 20), 20, 60);
        assert_near(light_at(&p, 20, 20), 0, 0);
    }
}

PICTURE_TEST(a_group_has_one_outline_and_others_have_their_own_colours) {
    dio_object group = dio_object_create(r->scene, NULL);
    dio_material black = unlit(r->scene, 0);
    for (int left = 4; left <= 10; left += 6)
        dio_object_set_parent(r->scene, add_strip(r, black, left, left + 6, 0), group,
                              DIO_KEEP_LOCAL);
    set_outline(r, group, ORANGE);
    set_outline(r, add_strip(r, black, 30, SIZE + 9, 0), with_alpha(BLUE, 0.5f));
    picture p = draw_pixels(r);
    assert_color(&p, 17, 40, SHOWN, 1);
    assert_color(&p, 29, 40, ((dio_rgb){0, 0, 0.5f}), 1);
    assert_near(light_in_row(&p, 40), 2 + 2 + 1, 0.02);
}

PICTURE_TEST(an_unpickable_object_has_one_and_dims_those_behind_it) {
    dio_object square = add_selected(r, unlit(r->scene, 0));
    dio_object cover =
        add_wall(r->scene, unlit(r->scene, 0), (dio_point){22, 0, 1}, (dio_point){SIZE, SIZE, 1});
    dio_override_many(r->scene, 2, (dio_object[]){square, cover},
                      &(dio_override_desc){DIO_FIELD_UNPICKABLE, .unpickable = true}, NULL);
    picture p = draw_pixels(r);
    assert_color(&p, 12, 20, SHOWN, 1);
    assert_in_range(100 * light_at(&p, 31, 20), 20, 60);
}

int main(int argc, char **argv) {
    struct CMUnitTest tests[] = {
        picture_test(an_outline_lies_outside_its_object_at_the_width_and_colour_given),
        picture_test(its_width_is_the_same_at_any_distance),
        picture_test(it_is_dimmer_where_its_object_is_hidden),
        picture_test(a_blended_object_has_one_too),
        picture_test(a_wholly_hidden_object_keeps_its_outline_in_every_frame),
        picture_test(a_group_has_one_outline_and_others_have_their_own_colours),
        picture_test(an_unpickable_object_has_one_and_dims_those_behind_it),
    };
    return run_picture_tests(argc, argv, tests, COUNT_OF(tests));
}
