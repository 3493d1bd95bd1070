/* The ways to look into a picture: view modes and frozen culling. */
#include "support/marks.h"
#include "support/picks.h"

/* With a look that the modes must ignore. */
static picture draw_in_mode(rig *r, dio_view_mode mode, dio_camera camera) {
    dio_view_desc view = plain_view(64, 16);
    view.mode = mode, view.exposure = 2, view.tonemap = DIO_TONEMAP_ACES, view.no_occlusion = true;
    return draw_once(r, view, camera);
}

static pixel color_at(const picture *p, uint32_t x) {
    return p->color[place_of(p, x, 8)];
}

PICTURE_TEST(no_mode_changes_ids_or_depth) {
    add_cubes(r, 30, (dio_point){0}, (dio_vec3){9, 2, 2});
    dio_camera camera = {{0, 1, 7}};
    picture shaded = draw_in_mode(r, DIO_MODE_SHADED, camera);
    for (dio_view_mode mode = DIO_MODE_WIREFRAME; mode <= DIO_MODE_OVERDRAW; mode++) {
        picture p = draw_in_mode(r, mode, camera);
        assert_like_picture(&p, &shaded, (leeway){.levels = 255});
    }
}

PICTURE_TEST(wireframe_darkens_the_edges_of_triangles_and_nothing_else) {
    add_strip(r, (dio_material){0}, 0.4, 15.6, 0);
    picture p = draw_in_mode(r, DIO_MODE_WIREFRAME, pixel_camera(64, 16));
    double face = light_at(&p, 3, 8), darkest = face;
    assert_near(light_at(&p, 12, 8), face, 0);
    assert_true(light_at(&p, 0, 8) < face / 4 && light_at(&p, 15, 8) < face / 4);
    for (uint32_t x = 6; x < 10; x++) darkest = fmin(darkest, light_at(&p, x, 8));
    assert_true(darkest < face / 4);
}

PICTURE_TEST(normals_are_those_of_the_world) {
    dio_object card = add_strip(r, (dio_material){0}, 0, 64, 0);
    dio_object_set_rotation(r->scene, card, dio_rotation((dio_vec3){0, 1, 0}, -0.5f));
    picture p = draw_in_mode(r, DIO_MODE_NORMALS, (dio_camera){{20, 15, 20}, {32, 8, 0}});
    assert_near(color_at(&p, 32).r, 127.5 * (1 - sin(0.5)), 1);
    assert_near(color_at(&p, 32).g, 127.5, 1);
    assert_near(color_at(&p, 32).b, 127.5 * (1 + cos(0.5)), 1);
}

PICTURE_TEST(each_object_has_one_colour_of_its_own) {
    for (int x = 0; x < 64; x += 2) add_strip(r, (dio_material){0}, x, x + 2, 0);
    picture p = draw_in_mode(r, DIO_MODE_IDS, pixel_camera(64, 16));
    for (uint32_t a = 0; a < 64; a++)
        for (uint32_t b = 0; b < 64; b++)
            assert_int_equal(memcmp(&p.color[a], &p.color[place_of(&p, b, 9)], sizeof(pixel)) == 0,
                             a / 2 == b / 2);
}

PICTURE_TEST(depth_is_a_grey_that_falls_with_distance) {
    for (int x = 0; x < 8; x++) add_strip(r, (dio_material){0}, x, x + 1, 80 - 30 * x);
    picture p = draw_in_mode(r, DIO_MODE_DEPTH, pixel_camera(64, 16));
    assert_true(color_at(&p, 0).r > 200);
    for (uint32_t x = 1; x < 8; x++) {
        pixel grey = color_at(&p, x);
        assert_true(grey.r == grey.g && grey.g == grey.b && grey.r < color_at(&p, x - 1).r);
    }
}

PICTURE_TEST(detail_goes_from_red_toward_blue_with_distance) {
    sheet ball = make_ball(r, 48, 32, 0.05);
    dio_object_create(r->scene, &(dio_object_desc){dio_mesh_create(r->scene, &ball.mesh)});
    picture near = draw_in_mode(r, DIO_MODE_DETAIL, (dio_camera){{0, 0, 5}, .ortho_height = 0.01f});
    picture far = draw_in_mode(r, DIO_MODE_DETAIL, (dio_camera){{0, 0, 5}, .ortho_height = 14});
    assert_true(color_at(&near, 32).r > 3 * MAX(color_at(&near, 32).g, color_at(&near, 32).b));
    assert_true(color_at(&far, 32).b > 3 * color_at(&far, 32).r);
}

static int brightness(pixel color) {
    return color.r + color.g + color.b;
}

PICTURE_TEST(overdraw_brightens_from_dark_blue_at_one_layer_to_white_at_sixteen) {
    for (int x = 0; x < 18; x++) add_strip(r, (dio_material){0}, x, 20, x % 2 ? x : -x);
    picture p = draw_in_mode(r, DIO_MODE_OVERDRAW, pixel_camera(64, 16));
    assert_true(color_at(&p, 0).b > 3 * color_at(&p, 0).r && color_at(&p, 0).b < 128);
    for (uint32_t x = 1; x < 16; x++)
        assert_true(brightness(color_at(&p, x)) > brightness(color_at(&p, x - 1)));
    for (uint32_t x = 15; x < 20; x++) assert_color(&p, x, 8, ((dio_rgb){1, 1, 1}), 1);
    assert_color(&p, 30, 8, (dio_rgb){0}, 0);
}

PICTURE_TEST(frozen_culling_leaves_out_what_the_earlier_camera_could_not_see) {
    dio_material grey = {0};
    dio_vec3 size = {1, 1, 1};
    add_box(r->scene, grey, (dio_point){0}, (dio_vec3){8, 8, 0.5f});
    dio_object seen = add_box(r->scene, grey, (dio_point){0, 0, 3}, size);
    dio_object hidden = add_box(r->scene, grey, (dio_point){0, 0, -3}, size);
    dio_object outside = add_box(r->scene, grey, (dio_point){9, 0, 5}, size);
    dio_view_desc view = plain_view(64, 64);
    screen s = open_screen(r, view);
    picture before = draw(r, s, (dio_camera){{0, 0, 10}});
    view.freeze_culling = true;
    dio_view_update(s.engine, s.view, &view);
    picture same = draw(r, s, (dio_camera){{0, 0, 10}});
    assert_same_picture(&same, &before);
    for (int frame = 0; frame < 3; frame++) {
        view.freeze_culling = frame < 2;
        dio_view_update(s.engine, s.view, &view);
        picture p = draw(r, s, (dio_camera){{frame, 22, 1}});
        assert_true(pixels_showing(&p, seen) > 0);
        assert_int_equal(pixels_showing(&p, hidden) == 0, view.freeze_culling);
        assert_int_equal(pixels_showing(&p, outside) == 0, view.freeze_culling);
    }
}

int main(int argc, char **argv) {
    struct CMUnitTest tests[] = {
        picture_test(no_mode_changes_ids_or_depth),
        picture_test(wireframe_darkens_the_edges_of_triangles_and_nothing_else),
        picture_test(normals_are_those_of_the_world),
        picture_test(each_object_has_one_colour_of_its_own),
        picture_test(depth_is_a_grey_that_falls_with_distance),
        picture_test(detail_goes_from_red_toward_blue_with_distance),
        picture_test(overdraw_brightens_from_dark_blue_at_one_layer_to_white_at_sixteen),
        picture_test(frozen_culling_leaves_out_what_the_earlier_camera_could_not_see),
    };
    return run_picture_tests(argc, argv, tests, COUNT_OF(tests));
}
