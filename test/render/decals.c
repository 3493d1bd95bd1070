/* Decals: where they land, how they mix, and how long they last. */
#include "support/picks.h"

enum { WIDTH = 32, HEIGHT = 16 };

static const dio_rgb red = {1, 0, 0}, blue = {0, 0, 1};

static dio_decal_desc red_square(double x, double z) {
    return (dio_decal_desc){
        .position = {x, 8, z}, .normal = {0, 0, 1}, .size = {4, 4}, .color = {1, 0, 0, 1}};
}

static dio_decal add(rig *r, dio_decal_desc desc) {
    return dio_decal_create(r->scene, &desc);
}

static picture show(rig *r) {
    return draw_once(r, plain_view(WIDTH, HEIGHT), pixel_camera(WIDTH, HEIGHT));
}

PICTURE_TEST(it_marks_just_what_is_in_its_box_and_on_its_layers) {
    add_strip(r, unlit(r->scene, BLUE), 0, WIDTH, 0);
    add(r, red_square(4, 0));
    add(r, red_square(12, 1.1));
    dio_decal_desc elsewhere = red_square(20, 0), from_behind = red_square(28, 0);
    elsewhere.layers = 2, from_behind.normal.z = -1;
    add(r, elsewhere), add(r, from_behind);
    picture p = show(r);
    for (uint32_t y = 0; y < HEIGHT; y++)
        for (uint32_t x = 0; x < WIDTH; x++)
            assert_color(&p, x, y, x >= 2 && x < 6 && y >= 6 && y < 10 ? red : blue, 0.5);
}

PICTURE_TEST(later_ones_lie_on_top_and_textures_stand_upright) {
    add_strip(r, unlit(r->scene, BLUE), 0, WIDTH, 0);
    dio_decal_desc over = red_square(4, 0), checked = red_square(20, 0);
    add(r, over);
    over.color = (dio_rgba){0, 1, 0, 0.5f};
    add(r, over);
    dio_texture_desc checks =
        make_checks(r, 16, 8, (const uint8_t[2][4]){{255, 255, 255, 255}, {0}});
    checked.texture = dio_texture_create(r->scene, &checks), checked.size = (dio_vec2){16, 16};
    add(r, checked);
    picture p = show(r);
    assert_color(&p, 4, 8, ((dio_rgb){0.5f, 0.5f, 0}), 1);
    assert_color(&p, 16, 4, red, 0.5);
    assert_color(&p, 24, 4, blue, 0.5);
}

PICTURE_TEST(it_follows_its_parent_then_fades_and_goes) {
    add_strip(r, unlit(r->scene, BLUE), 0, WIDTH, 0);
    dio_decal_desc desc = red_square(4, 0);
    desc.parent = dio_object_create(r->scene, &(dio_object_desc){0});
    desc.lifetime = 4, desc.fade = 2;
    dio_decal decal = add(r, desc);
    screen s = show_pixels(r, WIDTH, HEIGHT);
    dio_object_set_position(r->scene, desc.parent, (dio_point){16});
    r->time = 3;
    picture p = draw(r, s, pixel_camera(WIDTH, HEIGHT));
    assert_color(&p, 4, 8, blue, 0.5);
    assert_color(&p, 20, 8, ((dio_rgb){0.5f, 0, 0.5f}), 1);
    r->time = 4.1;
    p = draw(r, s, pixel_camera(WIDTH, HEIGHT));
    assert_color(&p, 20, 8, blue, 0.5);
    assert_false(dio_decal_exists(r->scene, decal));
}

PICTURE_TEST(it_is_lit_as_a_material_with_its_colour_roughness_and_normal_map) {
    dio_texture_desc tilted =
        make_checks(r, 4, 4, (const uint8_t[2][4]){{180, 200, 220, 255}, {0}});
    tilted.linear = true;
    dio_texture map = dio_texture_create(r->scene, &tilted);
    dio_object swatch = add_swatch(
        r->scene, swatch_mesh(),
        (dio_material_desc){.color = {1, 0.5f, 0, 1}, .roughness = 0.3f, .normal_map = {map}});
    picture expected = draw_once(r, plain_view(8, 8), swatch_camera());
    dio_object_set_material(r->scene, swatch, (dio_material){0});
    add(r, (dio_decal_desc){.normal = {0, 0, 1},
                            .size = {4, 4},
                            .color = {1, 0.5f, 0, 1},
                            .roughness = 0.3f,
                            .normal_map = map});
    picture marked = draw_once(r, plain_view(8, 8), swatch_camera());
    assert_like_picture(&marked, &expected, ((leeway){.levels = 2}));
}

PICTURE_TEST(thousands_in_one_place_all_count) {
    enum { COUNT = 3000 };
    add_strip(r, unlit(r->scene, BLUE), 0, WIDTH, 0);
    dio_decal_desc faint = red_square(4, 0);
    faint.color.a = 1.0f / COUNT;
    for (int i = 0; i < COUNT; i++) add(r, faint);
    picture p = show(r);
    assert_color(&p, 4, 8, ((dio_rgb){1 - expf(-1), 0, expf(-1)}), 2);
}

int main(int argc, char **argv) {
    struct CMUnitTest tests[] = {
        picture_test(it_marks_just_what_is_in_its_box_and_on_its_layers),
        picture_test(later_ones_lie_on_top_and_textures_stand_upright),
        picture_test(it_follows_its_parent_then_fades_and_goes),
        picture_test(it_is_lit_as_a_material_with_its_colour_roughness_and_normal_map),
        picture_test(thousands_in_one_place_all_count)};
    return run_picture_tests(argc, argv, tests, COUNT_OF(tests));
}
