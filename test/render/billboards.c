/* Where billboards stand, which way they face, and that none is lost. */
#include "support/blends.h"
#include "support/marks.h"
#include "support/random_scene.h"
#include "support/ray_caster.h"

static const dio_sprite_desc UPRIGHT = {.facing = DIO_FACING_UPRIGHT};
static const dio_sprite_desc FLAT = {.facing = DIO_FACING_CAMERA};

static picture draw_against_rays(rig *r, dio_camera camera) {
    picture p = draw_once(r, plain_view(64, 48), camera);
    assert_matches_blended_rays(r, &p, camera, BLEND_LEVELS);
    return p;
}

PICTURE_TEST(each_facing_turns_as_its_rays_say) {
    uint64_t seed = 3;
    for (int i = 0; i < 18; i++) {
        rig_new_scene(r);
        dio_sprite_desc sprite = {.facing = i % 3, .pixel_size = i >= 9, .pivot = {0.25f, -0.25f}};
        float size = sprite.pixel_size ? 8 : 1;
        add_billboard(r->scene, sprite,
                      (dio_billboard_desc){.position = {1, -0.5, 0.5},
                                           .size = {2 * size, 3 * size},
                                           .axis = {2, 1, -1}});
        picture p = draw_against_rays(r, random_camera(&seed));
        assert_true(pixels_covered(&p) > 0);
    }
}

PICTURE_TEST(the_pivot_stays_at_the_position_and_roll_is_counter_clockwise) {
    dio_billboard_desc post = {dio_sprite_create(r->scene, &(dio_sprite_desc){.pivot = {0, -0.5f}}),
                               .position = {16, 16, 0}, .size = {4, 10}};
    dio_billboard billboard = dio_billboard_create(r->scene, &post);
    picture p = draw_once(r, plain_view(32, 32), pixel_camera(32, 32));
    assert_footprint(&p, 14, 6, 18, 16, 0);
    post.roll = (float)DIO_PI / 2;
    dio_billboard_update(r->scene, billboard, &post);
    p = draw_once(r, plain_view(32, 32), pixel_camera(32, 32));
    assert_footprint(&p, 6, 14, 16, 18, 0);
}

PICTURE_TEST(a_size_in_pixels_holds_at_any_distance) {
    add_billboard(r->scene, (dio_sprite_desc){.facing = DIO_FACING_CAMERA, .pixel_size = true},
                  (dio_billboard_desc){.size = {12, 6}});
    for (int power = -1; power < 6; power++) {
        double distance = pow(10, power);
        dio_camera camera = {.eye = {distance, distance, distance},
                             .ortho_height = power % 2 ? 0 : (float)distance};
        picture p = draw_once(r, plain_view(64, 48), camera);
        assert_footprint(&p, 26, 21, 38, 27, 0);
    }
}

PICTURE_TEST(upright_follows_the_up_axis_of_the_view) {
    add_billboard(r->scene, UPRIGHT, (dio_billboard_desc){.size = {4, 16}});
    dio_view_desc view = plain_view(32, 32);
    view.z_up = true;
    picture p = draw_once(r, view, (dio_camera){.eye = {30, -20, 0}, .ortho_height = 32});
    assert_footprint(&p, 14, 8, 18, 24, 0);
}

enum { TREES = 16, CROWN = 32 };

static uint8_t crown_alpha(uint32_t x, uint32_t y) {
    return (uint8_t)(255 * fmin(fmax(1.3 - hypot(x - 15.5, y - 15.5) / 10, 0), 1));
}

static dio_rgba tree_tint(uint32_t tree) {
    return dio_srgb(0x10f000 + 0x0ef10d * tree);
}

/* Each tree is a pixel to the right of the last and a metre nearer +Z, with a texel to a pixel. */
static void add_tree_row(rig *r, const uint32_t *order) {
    pixel *texels = rig_allocate(r, CROWN * CROWN, sizeof *texels);
    for (uint32_t i = 0; i < CROWN * CROWN; i++)
        texels[i] = (pixel){255, 255, 255, crown_alpha(i % CROWN, i / CROWN)};
    dio_texture crown =
        dio_texture_create(r->scene, &(dio_texture_desc){CROWN, CROWN, (uint8_t *)texels});
    dio_sprite sprite = dio_sprite_create(r->scene, &(dio_sprite_desc){crown});
    for (uint32_t i = 0; i < TREES; i++)
        dio_billboard_create(
            r->scene, &(dio_billboard_desc){sprite, .position = {order[i], 0, order[i]},
                                            .size = {CROWN, CROWN}, .tint = tree_tint(order[i])});
}

static void check_tree_row(rig *r, int side) {
    dio_object cube = add_box(r->scene, unlit(r->scene, BLUE), (dio_point){0, 0, -60 * side},
                              (dio_vec3){64, 64, 64});
    picture p = draw_once(r, plain_view(CROWN, CROWN),
                          (dio_camera){.eye = {0, 0, 20 * side}, .ortho_height = CROWN});
    for (uint32_t at = 0; at < CROWN * CROWN; at++) {
        uint32_t x = at % CROWN, y = at / CROWN;
        dio_rgb expected = {0, 0, 1};
        for (uint32_t i = 0; i < TREES; i++) {
            uint32_t tree = side > 0 ? i : TREES - 1 - i, column = side > 0 ? x - tree : x + tree;
            dio_rgba color = tree_tint(tree);
            color.a = (float)crown_alpha(column, y) / 255;
            expected = over(color, expected);
        }
        assert_color(&p, x, y, expected, 2);
    }
    assert_int_equal(p.ids[0], cube.index);
    dio_object_destroy(r->scene, cube);
}

PICTURE_TEST(soft_edged_trees_blend_back_to_front_in_any_order_of_creation) {
    uint32_t rising[TREES], falling[TREES];
    for (uint32_t i = 0; i < TREES; i++) rising[i] = falling[TREES - 1 - i] = i;
    const uint32_t *orders[] = {rising, falling, shuffled(r, TREES, 1)};
    for (size_t i = 0; i < COUNT_OF(orders); i++) {
        rig_new_scene(r);
        add_tree_row(r, orders[i]);
        check_tree_row(r, 1);
        check_tree_row(r, -1);
    }
}

static void add_card(rig *r, dio_point position, uint32_t rrggbb) {
    add_billboard(r->scene, UPRIGHT,
                  (dio_billboard_desc){
                      .position = position, .size = {2, 2}, .tint = with_alpha(rrggbb, 0.6f)});
}

PICTURE_TEST(the_nearer_billboard_stays_in_front_as_the_camera_turns) {
    add_card(r, (dio_point){1, 0, -sqrt(10.2 * 10.2 - 1)}, BLUE);
    add_card(r, (dio_point){0, 0, -10}, RED);
    dio_rgb expected = over(with_alpha(RED, 0.6f), over(with_alpha(BLUE, 0.6f), (dio_rgb){0}));
    for (int i = 0; i < 15; i++) {
        int yaw = i % 5 - 2, pitch = i / 5 - 1;
        dio_camera camera = {
            .target = {tan(yaw * DIO_PI * 12.5 / 180), tan(pitch * DIO_PI * 25 / 180), -1}};
        picture p = draw_once(r, plain_view(96, 72), camera);
        vector overlap = place_in_view(camera, 96, 72, (vector){0.5, 0, -10});
        assert_color(&p, (uint32_t)overlap.x, (uint32_t)overlap.y, expected, BLEND_LEVELS);
    }
}

PICTURE_TEST(billboards_in_one_place_both_show_and_never_flicker) {
    add_card(r, (dio_point){0, 0, -10}, RED);
    add_card(r, (dio_point){0, 0, -10}, GREEN);
    screen s = open_screen(r, plain_view(32, 24));
    dio_camera camera = {.target = {0, 0, -1}};
    picture first = draw(r, s, camera);
    dio_rgb both = linear_color(first.color[place_of(&first, 16, 12)]);
    assert_near(fmaxf(both.r, both.g), 0.6, 0.01);
    assert_near(fminf(both.r, both.g), 0.6 * 0.4, 0.01);
    for (int frame = 0; frame < 30; frame++) {
        picture p = draw(r, s, camera);
        assert_same_picture(&p, &first);
    }
}

PICTURE_TEST(an_upright_picture_ignores_the_roll_of_the_camera) {
    const pixel quarters[] = {
        {255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {255, 255, 0, 255}};
    dio_texture texture =
        dio_texture_create(r->scene, &(dio_texture_desc){2, 2, (const uint8_t *)quarters});
    add_billboard(r->scene, (dio_sprite_desc){texture, .nearest = true},
                  (dio_billboard_desc){.size = {2, 4}});
    for (int step = 0; step < 12; step++) {
        double angle = step * DIO_PI / 6;
        dio_camera camera = {.eye = {0, 0, 6}, .up = narrow((vector){sin(angle), cos(angle), 0})};
        picture p = draw_once(r, plain_view(48, 48), camera);
        assert_matches_rays(r, &p, camera);
        for (int i = 0; i < 4; i++) {
            vector at = place_in_view(camera, 48, 48, (vector){i % 2 - 0.5, i < 2 ? 1 : -1, 0});
            assert_color(&p, (uint32_t)at.x, (uint32_t)at.y, linear_color(quarters[i]), 0.5);
        }
    }
}

PICTURE_TEST(from_overhead_a_flat_billboard_keeps_its_size_and_an_upright_one_thins) {
    const double offsets[] = {-3, -0.01, 0, 1e-7, 0.01, 3};
    double side = 48 * 2 / (10 * 2 * tan(DIO_PI / 6));
    for (int i = 0; i < 12; i++) {
        rig_new_scene(r);
        add_billboard(r->scene, i % 2 ? FLAT : UPRIGHT, (dio_billboard_desc){.size = {2, 2}});
        double offset = offsets[i / 2];
        picture p = draw_once(
            r, plain_view(48, 48),
            (dio_camera){.eye = {0, sqrt(100 - offset * offset), offset}, .up = {0, 1, 0}});
        if (i % 2)
            assert_footprint(&p, 24 - side / 2, 24 - side / 2, 24 + side / 2, 24 + side / 2, 0.5);
        else
            assert_near(footprint_of(&p).pixels, side * side * fabs(offset) / 10, side);
    }
}

PICTURE_TEST(a_wide_billboard_shows_while_its_anchor_is_out_of_view) {
    screen s = open_screen(r, plain_view(64, 48));
    for (int i = 0; i < 16; i++) {
        rig_new_scene(r);
        dio_camera camera = {.target = {sin(i * DIO_PI / 4), 0, cos(i * DIO_PI / 4)}};
        dio_point anchor = along(camera_ray(camera, 64, 48, i % 2 ? -5 : 69, 24), 25);
        add_billboard(r->scene, i < 8 ? UPRIGHT : FLAT,
                      (dio_billboard_desc){.position = anchor, .size = {20, 4}});
        picture p = draw_against_no_culling(r, s, camera);
        assert_true(pixels_covered(&p) > 50);
        assert_matches_rays(r, &p, camera);
    }
}

PICTURE_TEST(billboards_behind_a_wall_are_culled_and_return_when_it_goes) {
    dio_object wall =
        add_wall(r->scene, unlit(r->scene, GREY), (dio_point){-30, -30, 5}, (dio_point){30, 30, 5});
    for (int i = 0; i < 30; i++)
        add_billboard(r->scene, (dio_sprite_desc){.blending = i % 3},
                      (dio_billboard_desc){.position = {i % 6 - 2.5, i % 5 - 2, -0.1 * i},
                                           .tint = with_alpha(RED, 0.6f)});
    screen s = open_screen(r, plain_view(64, 48));
    dio_camera camera = {.eye = {0, 0, 10}};
    draw(r, s, camera);
    assert_int_equal(draw(r, s, camera).stats.billboards_drawn, 0);
    dio_object_destroy(r->scene, wall);
    picture p = draw(r, s, camera);
    assert_int_equal(p.stats.billboards_drawn, 30);
    assert_matches_blended_rays(r, &p, camera, BLEND_LEVELS);
}

static void check_following(rig *r, dio_mesh mesh, dio_point home) {
    dio_object group = dio_object_create(r->scene, &(dio_object_desc){.position = home});
    dio_object parent = dio_object_create(
        r->scene, &(dio_object_desc){mesh, unlit(r->scene, BLUE), group, .scale = {2, 2, 2}});
    add_billboard(r->scene, (dio_sprite_desc){.facing = DIO_FACING_AXIS},
                  (dio_billboard_desc){
                      .parent = parent, .position = {3, 0, 0}, .size = {2, 6}, .axis = {1, 0, 0}});
    screen s = open_screen(r, plain_view(32, 32));
    dio_camera camera = {plus(home, (vector){0, 0, 1}), home, .ortho_height = 32};
    picture p = draw(r, s, camera);
    assert_footprint(&p, 19, 15, 25, 17, 0);

    dio_object_set_rotation(r->scene, group, dio_rotation((dio_vec3){0, 0, 1}, (float)DIO_PI / 2));
    dio_object_set_position(r->scene, group, plus(home, (vector){-4, 0, 0}));
    p = draw(r, s, camera);
    assert_footprint(&p, 11, 7, 13, 13, 0);

    for (int i = 0; i < 2; i++) {
        dio_object_set_hidden(r->scene, group, i == 0);
        p = draw(r, s, camera);
        assert_int_equal(pixels_covered(&p), 12 * i);
    }
    dio_object_destroy(r->scene, group);
    p = draw(r, s, camera);
    assert_int_equal(footprint_of(&p).pixels, 0);
}

PICTURE_TEST(a_billboard_moves_hides_and_goes_with_its_parent) {
    check_following(r, dio_mesh_quad(r->scene, 0.1f, 0.1f), (dio_point){0});
}

PICTURE_TEST(a_billboard_follows_a_parent_with_no_mesh_far_from_the_origin) {
    check_following(r, (dio_mesh){0}, (dio_point){5e8, -2e8, 3e8});
}

/* A pixel is a centimetre, and the rays allow a thirtieth of that. */
PICTURE_TEST(a_millimetre_holds_far_from_the_origin) {
    dio_point home = {500000.123, 70.456, 300000.789};
    for (int i = 0; i < 9; i++)
        add_billboard(r->scene, (dio_sprite_desc){.facing = i % 3},
                      (dio_billboard_desc){
                          .position = plus(home, (vector){0.03 * (i - 4), 0.01 * i, -0.01 * i}),
                          .size = {0.04f, 0.1f},
                          .tint = with_alpha(0x2080ff + 0x180000 * i, 0.6f)});
    picture p = draw_against_rays(r, (dio_camera){plus(home, (vector){0.1, 0.1, 0.4}), home});
    assert_true(pixels_covered(&p) > 100);
}

PICTURE_TEST(no_speck_is_lost_when_the_eye_leaps_back) {
    dio_billboard_desc speck = {dio_sprite_create(r->scene, &FLAT), .size = {0.5f, 0.5f}};
    for (int y = 0; y < 32; y++)
        for (int x = 0; x < 32; x++) {
            speck.position = (dio_point){x + 0.5, y + 0.5, x % 3};
            dio_billboard_create(r->scene, &speck);
        }
    screen s = open_screen(r, plain_view(32, 32));
    dio_camera camera = pixel_camera(32, 32);
    for (int leap = 0; leap < 3; leap++) {
        picture p = draw(r, s, camera);
        assert_int_equal(pixels_covered(&p), 32 * 32);
        camera.eye.z *= 10;
    }
}

PICTURE_TEST(edits_in_bulk_show_in_the_next_frame) {
    enum { COUNT = 32 * 32 };
    dio_point positions[COUNT];
    dio_rgba tints[COUNT];
    dio_billboard billboards[COUNT];
    dio_billboard_arrays arrays = {.positions = positions, .tints = tints};
    dio_billboard_desc shared = {dio_sprite_create(r->scene, &FLAT)};
    dio_billboard_create_many(r->scene, COUNT, &shared, NULL, billboards);
    screen s = open_screen(r, plain_view(32, 32));
    for (uint64_t round = 0, seed = 1; round < 3; round++) {
        const uint32_t *places = shuffled(r, COUNT, round);
        uint32_t left = COUNT >> round;
        for (uint32_t i = 0; i < left; i++) {
            uint32_t row = places[i] / 32;
            positions[i] = (dio_point){places[i] % 32 + 0.5, row + 0.5, 0};
            tints[i] = random_tint(&seed, 130, 255);
        }
        dio_billboard_update_many(r->scene, left, billboards, &arrays);
        picture p = draw(r, s, pixel_camera(32, 32));
        assert_int_equal(pixels_covered(&p), left);
        assert_matches_blended_rays(r, &p, pixel_camera(32, 32), BLEND_LEVELS);
        dio_billboard_destroy_many(r->scene, left / 2, billboards + left / 2);
    }
}

int main(int argc, char **argv) {
    struct CMUnitTest tests[] = {
        picture_test(each_facing_turns_as_its_rays_say),
        picture_test(the_pivot_stays_at_the_position_and_roll_is_counter_clockwise),
        picture_test(a_size_in_pixels_holds_at_any_distance),
        picture_test(upright_follows_the_up_axis_of_the_view),
        picture_test(soft_edged_trees_blend_back_to_front_in_any_order_of_creation),
        picture_test(the_nearer_billboard_stays_in_front_as_the_camera_turns),
        picture_test(billboards_in_one_place_both_show_and_never_flicker),
        picture_test(an_upright_picture_ignores_the_roll_of_the_camera),
        picture_test(from_overhead_a_flat_billboard_keeps_its_size_and_an_upright_one_thins),
        picture_test(a_wide_billboard_shows_while_its_anchor_is_out_of_view),
        picture_test(billboards_behind_a_wall_are_culled_and_return_when_it_goes),
        picture_test(a_billboard_moves_hides_and_goes_with_its_parent),
        picture_test(a_billboard_follows_a_parent_with_no_mesh_far_from_the_origin),
        picture_test(a_millimetre_holds_far_from_the_origin),
        picture_test(no_speck_is_lost_when_the_eye_leaps_back),
        picture_test(edits_in_bulk_show_in_the_next_frame),
    };
    return run_picture_tests(argc, argv, tests, COUNT_OF(tests));
}
