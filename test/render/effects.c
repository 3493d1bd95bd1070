/* Rim light and dissolving. */
#include "support/actor.h"
#include "support/marks.h"
#include "support/picks.h"

enum { SIZE = 65 };

static const dio_material_desc BLACK = {.color = {0, 0, 0, 1}, .unlit = true, .double_sided = true};

static void set_rim(rig *r, dio_object object, dio_rim rim) {
    dio_override(r->scene, object, &(dio_override_desc){DIO_FIELD_RIM, .rim = rim});
}

static void set_dissolve(rig *r, dio_object object, dio_dissolve dissolve) {
    dio_override(r->scene, object, &(dio_override_desc){DIO_FIELD_DISSOLVE, .dissolve = dissolve});
}

/* With a copy out of sight, by which every test uses the same shaders. */
static dio_object add_shape(rig *r, dio_mesh mesh, dio_material_desc material, dio_point place) {
    dio_object_desc desc = {mesh, dio_material_create(r->scene, &material), .position = place};
    dio_object shape = dio_object_create(r->scene, &desc);
    desc.position.z = 1000;
    set_dissolve(r, dio_object_create(r->scene, &desc), (dio_dissolve){.amount = 1});
    return shape;
}

static dio_object add_card(rig *r, dio_material_desc material) {
    return add_shape(r, dio_mesh_quad(r->scene, 2, 2), material, (dio_point){0});
}

static picture draw_card(rig *r) {
    return draw_once(r, plain_view(SIZE, SIZE), swatch_camera());
}

/* From 60 degrees aside, where 1 - N.V is a half, and from so near that the card fills the view. */
static picture draw_aslant(rig *r) {
    return draw_once(r, plain_view(SIZE, SIZE),
                     (dio_camera){{5 * sqrt(3), 0, 5}, .ortho_height = 0.98f});
}

PICTURE_TEST(a_rim_follows_its_formula_and_an_override_replaces_it_whole) {
    dio_material_desc glowing = BLACK;
    glowing.rim = (dio_rim){{1, 0.5f, 0}, 0.5f, 3};
    dio_object card = add_card(r, glowing);
    picture p = draw_aslant(r);
    assert_color(&p, 20, 40, ((dio_rgb){0.75f, 0.375f, 0}), 1);
    set_rim(r, card, (dio_rim){.intensity = 2});
    float level = 2 * powf(0.5f, 1 / 0.33f);
    p = draw_aslant(r);
    assert_color(&p, 20, 40, ((dio_rgb){level, level, level}), 1);
    set_rim(r, card, (dio_rim){0});
    p = draw_aslant(r);
    assert_color(&p, 20, 40, (dio_rgb){0}, 0);
}

PICTURE_TEST(a_rim_uses_the_mapped_normal) {
    const uint8_t tilted[] = {238, 128, 191, 255}; /* 60 degrees from the face */
    dio_material_desc bumpy = {{0, 0, 0, 1}, .rim = {.width = 1, .intensity = 1}};
    bumpy.normal_map.texture =
        dio_texture_create(r->scene, &(dio_texture_desc){1, 1, tilted, true});
    dio_scene_set_daylight(r->scene, &(dio_daylight){0});
    add_card(r, bumpy);
    picture p = draw_card(r);
    assert_color(&p, 20, 40, ((dio_rgb){0.5f, 0.5f, 0.5f}), 1.5);
}

PICTURE_TEST(spheres_all_over_an_orthographic_view_have_the_same_even_ring) {
    const int centres[][2] = {{48, 48}, {12, 12}, {84, 12}, {12, 84}, {84, 84}};
    for (size_t i = 0; i < COUNT_OF(centres); i++) {
        dio_point place = {centres[i][0], 96 - centres[i][1], 0};
        set_rim(r, add_shape(r, dio_mesh_sphere(r->scene, 10), BLACK, place),
                (dio_rim){.width = 1, .intensity = 1});
    }
    picture p = draw_once(r, exact_view(96, 96), pixel_camera(96, 96));
    for (int y = -10; y < 10; y++) {
        for (int x = -10; x < 10; x++) {
            double out = hypot(x + 0.5, y + 0.5) / 10, middle = light_at(&p, 48 + x, 48 + y);
            if (out < 0.9) assert_near(middle, 1 - sqrt(1 - out * out), 0.02);
            for (size_t i = 1; i < COUNT_OF(centres); i++)
                assert_near(light_at(&p, centres[i][0] + x, centres[i][1] + y), middle, 0.01);
        }
    }
}

PICTURE_TEST(a_surface_seen_head_on_gains_no_rim_from_either_side) {
    dio_material_desc grey = {{0.3f, 0.3f, 0.3f, 1}, .roughness = 1, .double_sided = true};
    const dio_mesh meshes[] = {dio_mesh_sphere(r->scene, 1), dio_mesh_quad(r->scene, 2, 2)};
    for (size_t i = 0; i < 2 * COUNT_OF(meshes); i++) {
        dio_object shape = add_shape(r, meshes[i / 2], grey, (dio_point){0});
        dio_camera camera = {{0, 0, i % 2 ? -4 : 4}};
        picture plain = draw_once(r, exact_view(SIZE, SIZE), camera);
        set_rim(r, shape, (dio_rim){.width = 1 / 2.5f, .intensity = 5});
        picture p = draw_once(r, exact_view(SIZE, SIZE), camera);
        assert_int_equal(middle_id(&p), shape.index);
        assert_color(&p, 32, 32, linear_color(plain.color[place_of(&p, 32, 32)]), 0.5);
        dio_object_destroy(r->scene, shape);
    }
}

PICTURE_TEST(rim_noise_only_takes_away_and_comes_round_again) {
    set_rim(r, add_card(r, BLACK),
            (dio_rim){.width = 1, .intensity = 2, .noise = 0.8f, .noise_scroll = {0.25f, 0.5f}});
    picture first = draw_aslant(r);
    double least = 1, most = 0, change = 0;
    r->time = 0.7;
    picture later = draw_aslant(r);
    for (uint32_t i = 0; i < SIZE * SIZE; i++) {
        double light = light_at(&first, i % SIZE, i / SIZE);
        least = fmin(least, light), most = fmax(most, light);
        change += fabs(light - light_at(&later, i % SIZE, i / SIZE)) / (SIZE * SIZE);
    }
    assert_true(least > 0.19 && least < 0.3 && most > 0.9 && change > 0.1);
    r->time = 4 * 86400;
    picture again = draw_aslant(r);
    assert_like_picture(&again, &first, (leeway){1});
}

PICTURE_TEST(a_rim_noise_texture_scrolls_at_its_rate) {
    const uint8_t colors[2][4] = {{255, 0, 0, 255}, {0, 0, 0, 255}};
    dio_texture_desc checks = make_checks(r, 32, 16, colors);
    set_rim(r, add_card(r, BLACK),
            (dio_rim){.width = 1,
                      .intensity = 1,
                      .noise = 1,
                      .noise_scroll = {0.125f, 0},
                      .noise_texture = dio_texture_create(r->scene, &checks)});
    for (int i = 0; i < 3; i++, r->time += 4) {
        picture p = draw_aslant(r);
        assert_near(light_at(&p, 16, 8), i % 2 ? 0 : 0.5, 0.01);
        assert_near(light_at(&p, 48, 8), i % 2 ? 0.5 : 0, 0.01);
    }
}

PICTURE_TEST(the_share_dissolved_is_about_the_amount_and_holes_only_grow) {
    dio_object card = add_card(r, BLACK);
    picture before = draw_card(r);
    for (int step = 0; step <= 10; step++) {
        set_dissolve(r, card, (dio_dissolve){(float)step / 10, 2});
        picture p = draw_card(r);
        double gone = 1 - (double)pixels_covered(&p) / (SIZE * SIZE);
        assert_near(gone, step / 10.0, step % 10 ? 0.08 : 0);
        for (size_t i = 0; i < pixel_count(&p); i++) assert_true(before.ids[i] || !p.ids[i]);
        before = p;
    }
}

PICTURE_TEST(small_holes_do_not_repeat_across_the_mesh) {
    set_dissolve(r, add_card(r, BLACK), (dio_dissolve){0.5f, 4});
    picture p = draw_once(r, plain_view(64, 64), swatch_camera());
    for (size_t shift = 16; shift <= 32; shift += 16) {
        size_t alike = 0;
        for (size_t i = 0; i < pixel_count(&p); i++) alike += p.ids[i] == p.ids[i ^ shift];
        assert_near(alike, 64 * 64 / 2.0, 64 * 64 / 10.0);
    }
}

PICTURE_TEST(dissolved_holes_are_holes_for_depth_picks_and_culling) {
    dio_material_desc eaten = BLACK;
    eaten.dissolve.amount = 0.5f;
    dio_object card = add_card(r, eaten);
    dio_object wall =
        add_wall(r->scene, unlit(r->scene, WHITE), (dio_point){-1, -1, -1}, (dio_point){1, 1, -1});
    screen s = open_screen(r, plain_view(SIZE, SIZE));
    draw(r, s, swatch_camera());
    picture p = draw_against_no_culling(r, s, swatch_camera());
    assert_in_range(pixels_showing(&p, wall), SIZE * SIZE / 3, 2 * SIZE * SIZE / 3);
    for (uint32_t i = 0; i < SIZE * SIZE; i += 53) {
        bool hole = p.color[i].r > 0;
        assert_near(p.depth[i], hole ? 6 : 5, 1e-4);
        assert_picks(s, (int)(i % SIZE), (int)(i / SIZE), hole ? wall : card);
    }
}

PICTURE_TEST(the_edge_glows_on_what_is_next_to_go) {
    dio_object card = add_card(r, BLACK);
    set_dissolve(r, card, (dio_dissolve){.amount = 0.42f});
    picture soon = draw_card(r);
    set_dissolve(r, card, (dio_dissolve){.amount = 0.5f});
    picture later = draw_card(r);
    set_dissolve(r, card, (dio_dissolve){0.4f, 0, 0.1f, {0.8f, 0.2f, 0}});
    picture p = draw_card(r);
    assert_true(pixels_covered(&p) > pixels_covered(&soon));
    for (uint32_t i = 0; i < SIZE * SIZE; i++) {
        if (later.ids[i]) assert_color(&p, i % SIZE, i / SIZE, (dio_rgb){0}, 0);
        if (p.ids[i] && !soon.ids[i])
            assert_color(&p, i % SIZE, i / SIZE, ((dio_rgb){0.8f, 0.2f}), 1);
    }
}

/* The sun comes from the side, so that the camera sees the wall's shadow and not the card. */
PICTURE_TEST(light_passes_through_holes_and_through_what_casts_no_shadow) {
    dio_daylight sun = {{-1, 0, -1}, {4, 4, 4}};
    dio_scene_set_daylight(r->scene, &sun);
    dio_object card = add_card(r, BLACK);
    add_wall(r->scene, (dio_material){0}, (dio_point){-5, -2, -3}, (dio_point){-1, 2, -3});
    dio_view_desc view = plain_view(SIZE, SIZE);
    view.no_shadows = false;
    dio_camera camera = {{-3, 0, 5}, {-3, 0, 0}, .ortho_height = 1.8f};
    picture dark = draw_once(r, view, camera);
    set_dissolve(r, card, (dio_dissolve){0.5f, 2});
    picture dappled = draw_once(r, view, camera);
    dio_override(r->scene, card, &(dio_override_desc){DIO_FIELD_NO_SHADOW, .no_shadow = true});
    picture bright = draw_once(r, view, camera);
    assert_true(light_at(&bright, 32, 32) > 0.3);
    assert_near(light_in_picture(&bright) / (SIZE * SIZE), light_at(&bright, 32, 32), 0.01);
    assert_near(light_in_picture(&dark), 0, 1);
    assert_near(light_in_picture(&dappled) / light_in_picture(&bright), 0.5, 0.12);
}

int main(int argc, char **argv) {
    struct CMUnitTest tests[] = {
        picture_test(a_rim_follows_its_formula_and_an_override_replaces_it_whole),
        picture_test(a_rim_uses_the_mapped_normal),
        picture_test(spheres_all_over_an_orthographic_view_have_the_same_even_ring),
        picture_test(a_surface_seen_head_on_gains_no_rim_from_either_side),
        picture_test(rim_noise_only_takes_away_and_comes_round_again),
        picture_test(a_rim_noise_texture_scrolls_at_its_rate),
        picture_test(the_share_dissolved_is_about_the_amount_and_holes_only_grow),
        picture_test(small_holes_do_not_repeat_across_the_mesh),
        picture_test(dissolved_holes_are_holes_for_depth_picks_and_culling),
        picture_test(the_edge_glows_on_what_is_next_to_go),
        picture_test(light_passes_through_holes_and_through_what_casts_no_shadow),
    };
    return run_picture_tests(argc, argv, tests, COUNT_OF(tests));
}
