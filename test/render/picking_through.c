/* Picks through holes, glass, billboards and what is unpickable. */
#include "support/blends.h"
#include "support/picks.h"

static void set_unpickable(rig *r, dio_object object, bool unpickable) {
    dio_override(r->scene, object,
                 &(dio_override_desc){DIO_FIELD_UNPICKABLE, .unpickable = unpickable});
}

/* Solid on the left, and empty on the right. */
static dio_texture leaf_texture(rig *r) {
    const uint8_t texels[] = {0, 255, 0, 255, 0, 255, 0, 0};
    return dio_texture_create(r->scene, &(dio_texture_desc){2, 1, texels});
}

static dio_material leaf_material(rig *r) {
    dio_material_desc leaf = {.color_map = {leaf_texture(r), {.magnify = DIO_FILTER_NEAREST}},
                              .alpha_mode = DIO_ALPHA_MASK};
    return dio_material_create(r->scene, &leaf);
}

/* Over all of a view of 16 by 16. */
static dio_billboard add_card(rig *r, dio_sprite_desc sprite, double z) {
    sprite.nearest = true;
    return add_billboard(r->scene, sprite,
                         (dio_billboard_desc){.position = {8, 8, z}, .size = {16, 16}});
}

/* A blue wall at z = 0. Behind it is one of everything, so every test uses the same shaders. */
static dio_object add_backdrop(rig *r) {
    leaf_material(r);
    set_unpickable(r, add_strip(r, glass(r->scene, with_alpha(RED, 0.1f)), 0, 16, -5), true);
    add_card(r, (dio_sprite_desc){0}, -6);
    return add_strip(r, unlit(r->scene, BLUE), 0, 16, 0);
}

PICTURE_TEST(leaves_are_picked_and_their_holes_are_not_whatever_the_background) {
    dio_object wall = add_backdrop(r);
    for (dio_blending kind = DIO_BLENDING_ALPHA; kind <= DIO_BLENDING_CUTOUT; kind++) {
        dio_billboard leaf = add_card(r, (dio_sprite_desc){leaf_texture(r), .blending = kind}, 2);
        dio_view_desc view = plain_view(16, 16);
        for (view.background = 0; view.background <= DIO_BACKGROUND_TRANSPARENT;
             view.background++) {
            screen s = open_screen(r, view);
            draw(r, s, pixel_camera(16, 16));
            dio_pick found = pick(s, 3, 5);
            assert_true(dio_is_same(found.billboard, leaf) && dio_is_null(found.object));
            assert_at(found.position, ((vector){3.5, 10.5, 2}), 1e-3);
            assert_at(widen(found.normal), ((vector){0, 0, 1}), 1e-3);
            assert_near(found.depth, 98, 1e-3);
            assert_picks(s, 12, 5, wall);
            dio_selection all = select_box(s, 0, 0, 15, 15);
            assert_true(all.object_count == 1 && all.billboard_count == 1);
            assert_true(dio_is_same(all.billboards[0], leaf));
        }
        dio_billboard_destroy(r->scene, leaf);
    }
    dio_object leaf = add_strip(r, leaf_material(r), 0, 16, 1);
    screen s = show_pixels(r, 16, 16);
    assert_picks(s, 3, 5, leaf);
    assert_picks(s, 12, 5, wall);
}

PICTURE_TEST(glass_counts_from_the_pick_opacity) {
    dio_object wall = add_backdrop(r);
    dio_object half = add_strip(r, glass(r->scene, with_alpha(RED, 0.5f)), 0, 16, 1);
    dio_object thin = add_strip(r, glass(r->scene, with_alpha(RED, 0.3f)), 0, 16, 2);
    const float limits[] = {0.2f, 0.3f, 0, 0.51f, 1};
    const dio_object expected[] = {thin, thin, half, wall, wall};
    const double heights[] = {2, 2, 1, 0, 0};
    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        dio_view_desc view = plain_view(16, 16);
        view.pick_opacity = limits[i];
        screen s = open_screen(r, view);
        picture p = draw(r, s, pixel_camera(16, 16));
        assert_int_equal(middle_id(&p), expected[i].index);
        assert_picks(s, 8, 8, expected[i]);
        assert_at(pick(s, 8, 8).position, ((vector){8.5, 7.5, heights[i]}), 1e-3);
    }
}

PICTURE_TEST(an_unpickable_object_is_drawn_but_picks_find_what_it_hides) {
    add_backdrop(r);
    dio_object small = add_strip(r, unlit(r->scene, GREEN), 2, 4, 1);
    dio_object pane = add_strip(r, glass(r->scene, with_alpha(GREEN, 0.8f)), 6, 8, 1);
    dio_object cover = add_strip(r, unlit(r->scene, RED), 0, 16, 2);
    set_unpickable(r, cover, true);
    screen s = show_pixels(r, 16, 16);
    picture p = draw(r, s, pixel_camera(16, 16));
    assert_int_equal(pixels_showing(&p, cover), 16 * 16);
    assert_color(&p, 6, 8, ((dio_rgb){1, 0, 0}), 0.5);
    assert_near(p.depth[0], 98, 1e-3);
    assert_picks(s, 2, 8, small);
    assert_picks(s, 6, 8, pane);
    assert_int_equal(select_box(s, 0, 0, 15, 15).object_count, 3);
    set_unpickable(r, cover, false);
    rig_commit(r);
    assert_picks(s, 2, 8, cover);
}

PICTURE_TEST(unpickable_sprites_and_glass_let_picks_through_however_solid) {
    dio_object wall = add_backdrop(r);
    dio_billboard leaf = add_card(r, (dio_sprite_desc){leaf_texture(r)}, 1);
    for (int i = 0; i < 6; i++) {
        add_card(r, (dio_sprite_desc){.blending = i % 2, .unpickable = true}, 2 + i);
        set_unpickable(r, add_strip(r, glass(r->scene, with_alpha(RED, 1)), 0, 16, 2.5 + i), true);
        screen s = show_pixels(r, 16, 16);
        assert_true(dio_is_same(pick(s, 3, 8).billboard, leaf));
        assert_picks(s, 12, 8, wall);
    }
}

PICTURE_TEST(picks_go_through_many_thin_panes_to_the_first_that_counts) {
    add_backdrop(r);
    dio_object pane = add_strip(r, glass(r->scene, with_alpha(GREEN, 0.9f)), 0, 16, 1);
    for (int i = 0; i < 6; i++) add_strip(r, glass(r->scene, with_alpha(RED, 0.3f)), 0, 16, 2 + i);
    add_card(r, (dio_sprite_desc){.blending = DIO_BLENDING_ADDITIVE}, 9);
    assert_picks(show_pixels(r, 16, 16), 8, 8, pane);
}

PICTURE_TEST(a_pending_pick_never_names_a_billboard_that_came_later) {
    add_backdrop(r);
    dio_billboard old = add_card(r, (dio_sprite_desc){0}, 1);
    screen s = show_pixels(r, 16, 16);
    dio_pick_request request = dio_view_request_pick(s.engine, s.view, &(dio_pick_desc){4, 4});
    dio_billboard_destroy(r->scene, old);
    rig_commit(r);
    dio_billboard replacement = add_card(r, (dio_sprite_desc){0}, 1);
    assert_int_equal(replacement.index, old.index);
    rig_commit(r);
    assert_true(dio_is_same(pick(s, 4, 4).billboard, replacement));
    dio_pick found = collect(s, request);
    assert_true(found.hit && !dio_is_same(found.billboard, replacement));
}

PICTURE_TEST(a_mesh_of_lines_is_picked_within_a_radius) {
    add_backdrop(r);
    const dio_vec3 ends[] = {{5.5f, 0, 3}, {5.5f, 16, 3}};
    dio_object_desc wire = {
        dio_mesh_create(r->scene, &(dio_mesh_desc){2, ends, .topology = DIO_TOPOLOGY_LINES})};
    dio_object line = dio_object_create(r->scene, &wire);
    dio_pick found = pick_within(show_pixels(r, 16, 16), 8, 7, 4);
    assert_true(dio_is_same(found.object, line));
    assert_at(found.position, ((vector){5.5, 8.5, 3}), 1e-3);
}

int main(int argc, char **argv) {
    struct CMUnitTest tests[] = {
        picture_test(leaves_are_picked_and_their_holes_are_not_whatever_the_background),
        picture_test(glass_counts_from_the_pick_opacity),
        picture_test(an_unpickable_object_is_drawn_but_picks_find_what_it_hides),
        picture_test(unpickable_sprites_and_glass_let_picks_through_however_solid),
        picture_test(picks_go_through_many_thin_panes_to_the_first_that_counts),
        picture_test(a_pending_pick_never_names_a_billboard_that_came_later),
        picture_test(a_mesh_of_lines_is_picked_within_a_radius),
    };
    return run_picture_tests(argc, argv, tests, COUNT_OF(tests));
}
