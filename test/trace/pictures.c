/* Traced pictures against arithmetic, and against the brute-force ray caster. */
#include "render/support/random_scene.h"
#include "render/support/ray_caster.h"
#include "tracing.h"

enum { SIZE = 16 };

static picture draw_pixels(rig *r) {
    return draw_once(r, plain_view(SIZE, SIZE), pixel_camera(SIZE, SIZE));
}

static dio_object cover(rig *r, dio_material material, double z) {
    return add_wall(r->scene, material, (dio_point){0, 0, z}, (dio_point){SIZE, SIZE, z});
}

static dio_material film(rig *r, dio_rgba color) {
    return MATERIAL(.color = color, .alpha_mode = DIO_ALPHA_BLEND);
}

PICTURE_TEST(edges_through_pixel_centres_follow_the_top_left_rule) {
    dio_object wall = add_wall(r->scene, unlit(r->scene, 0x3080c0), (dio_point){2.5, 4.5, 7},
                               (dio_point){10.5, 12.5, 7});
    picture p = draw_pixels(r);
    assert_int_equal(pixels_showing(&p, wall), 64);
    assert_int_equal(p.ids[place_of(&p, 2, 3)], wall.index);
    assert_memory_equal(&p.color[place_of(&p, 2, 3)], (&(pixel){0x30, 0x80, 0xc0, 255}), 4);
    assert_near(p.depth[place_of(&p, 2, 3)], 93, 0);
    assert_true(isinf(p.depth[0]));
}

PICTURE_TEST(random_scenes_match_the_ray_caster) {
    for (uint64_t seed = 1; seed <= 6; seed++) {
        rig_new_scene(r);
        kit k = add_random_scene(r, seed, 25);
        dio_material_update(r->scene, k.materials[KIT_MATERIALS - 1], &(dio_material_desc){0});
        uint64_t state = seed;
        dio_camera camera = random_camera(&state);
        picture p = draw_once(r, plain_view(48, 32), camera);
        assert_true(pixels_covered(&p) > 50);
        assert_matches_rays(r, &p, camera);
    }
}

PICTURE_TEST(mirrored_and_flattened_objects_keep_their_fronts) {
    dio_mesh quad = dio_mesh_quad(r->scene, 4, 4);
    dio_object mirrored = OBJECT(quad, .position = {2, 2}, .scale = {-1, 1, 1});
    dio_object flat = OBJECT(quad, .position = {8, 2}, .scale = {0.5f, 1, 0});
    dio_object away = OBJECT(quad, .position = {2, 8}, .scale = {1, 1, -1});
    dio_object both =
        OBJECT(quad, MATERIAL(.double_sided = true), .position = {8, 8}, .scale = {1, 1, -1});
    picture p = draw_pixels(r);
    assert_int_equal(pixels_showing(&p, mirrored), 16);
    assert_int_equal(pixels_showing(&p, flat), 8);
    assert_int_equal(pixels_showing(&p, away), 0);
    assert_int_equal(pixels_showing(&p, both), 16);
}

PICTURE_TEST(near_and_far_clips_bound_what_is_seen) {
    dio_object behind = cover(r, (dio_material){0}, 105), ahead = cover(r, (dio_material){0}, 50);
    const struct {
        float near_clip, far_clip;
        uint32_t id;
    } cases[] = {{0, 0, ahead.index}, {-10, 0, behind.index}, {0, 49, 0}, {51, 0, 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        dio_camera camera = pixel_camera(SIZE, SIZE);
        camera.near_clip = cases[i].near_clip, camera.far_clip = cases[i].far_clip;
        picture p = draw_once(r, plain_view(SIZE, SIZE), camera);
        assert_int_equal(middle_id(&p), cases[i].id);
    }
}

PICTURE_TEST(millimetres_hold_a_thousand_kilometres_out) {
    picture seen[2];
    for (int i = 0; i < 2; i++) {
        rig_new_scene(r);
        dio_point at = {1e6 * i, 2e5 * i, -1e6 * i};
        add_box(r->scene, unlit(r->scene, RED), at, (dio_vec3){0.002f, 0.002f, 0.002f});
        seen[i] = draw_once(r, plain_view(64, 64),
                            (dio_camera){plus(at, (vector){0.002, 0.003, 0.004}), at});
    }
    assert_true(pixels_covered(&seen[0]) > 400);
    assert_like_picture(&seen[1], &seen[0], ((leeway){.metres = 1e-8}));
}

/* The quads' diagonals pass through pixel centres, which must be blended once. */
PICTURE_TEST(many_layers_blend_in_order_of_depth) {
    enum { LAYERS = 21 };
    dio_material films[2] = {film(r, (dio_rgba){1, 0, 0, 0.1f}),
                             film(r, (dio_rgba){0, 0, 1, 0.1f})};
    for (int i = 0; i < LAYERS; i++) cover(r, films[i * 8 % LAYERS % 2], i * 8 % LAYERS);
    dio_object back = cover(r, unlit(r->scene, GREEN), -1);
    float light[3] = {0, 1, 0};
    for (int z = 0; z < LAYERS; z++)
        for (int c = 0; c < 3; c++) light[c] = 0.9f * light[c] + (c == z % 2 * 2 ? 0.1f : 0);
    picture p = draw_pixels(r);
    for (uint32_t i = 0; i < SIZE * SIZE; i++)
        assert_color(&p, i % SIZE, i / SIZE, ((dio_rgb){light[0], light[1], light[2]}), 0.6);
    assert_int_equal(pixels_showing(&p, back), SIZE * SIZE);
}

PICTURE_TEST(ids_go_by_pick_opacity_even_behind_thick_smoke) {
    dio_material smoke = film(r, (dio_rgba){1, 1, 1, 0.4f});
    dio_object nearest = {0};
    for (int z = 1; z <= 40; z++) nearest = cover(r, smoke, z);
    dio_object pane = cover(r, film(r, (dio_rgba){1, 0, 0, 0.5f}), 0);
    picture p = draw_pixels(r);
    assert_int_equal(middle_id(&p), pane.index);
    dio_view_desc keen = plain_view(SIZE, SIZE);
    keen.pick_opacity = 0.3f;
    p = draw_once(r, keen, pixel_camera(SIZE, SIZE));
    assert_int_equal(middle_id(&p), nearest.index);
}

PICTURE_TEST(colour_is_the_product_of_factor_texture_vertices_and_overrides) {
    dio_mesh_desc mesh = swatch_mesh();
    const dio_rgba tint = {1, 0.5f, 1, 1};
    mesh.colors = (dio_rgba[]){tint, tint, tint, tint};
    dio_texture halves = TEXTURE(2, 1, (uint8_t[]){255, 255, 0, 255, 0, 255, 255, 0});
    dio_object swatch =
        add_swatch(r->scene, mesh,
                   (dio_material_desc){.color = {0.5f, 1, 1, 1},
                                       .color_map = {halves, {.magnify = DIO_FILTER_NEAREST}},
                                       .alpha_mode = DIO_ALPHA_MASK});
    OVERRIDE(swatch, DIO_FIELD_MULTIPLY | DIO_FIELD_ADD | DIO_FIELD_OPACITY,
             .multiply = {0.5f, 1, 1}, .add = {0, 0, 0.2f}, .opacity = 0.75f);
    picture p = draw_once(r, plain_view(SIZE, SIZE), swatch_camera());
    assert_color(&p, 3, 8, ((dio_rgb){0.25f * 0.75f, 0.5f * 0.75f, 0.2f * 0.75f}), 0.6);
    assert_color(&p, 12, 8, (dio_rgb){0}, 0);
    assert_int_equal(pixels_showing(&p, swatch), SIZE * SIZE / 2);
}

PICTURE_TEST(layers_are_weighted_by_their_mask) {
    dio_texture mask = TEXTURE(1, 1, (uint8_t[]){50, 150, 255, 255}, true);
    cover(r,
          MATERIAL(.layer_mask.texture = mask,
                   .layers = {unlit(r->scene, RED), unlit(r->scene, BLUE)}),
          0);
    picture p = draw_pixels(r);
    assert_color(&p, 8, 8, ((dio_rgb){0.25f, 0, 0.75f}), 0.6);
}

/* Its four columns face -X-Z, +X-Z, +X+Z and -X+Z; a quarter turn takes the third to +X-Z. */
PICTURE_TEST(a_panorama_turns_about_the_up_axis) {
    const dio_rgb columns[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 1, 0}};
    dio_scene_set_environment(r->scene, &(dio_environment_desc){4, 1, columns});
    dio_view_desc desc = {1, 1, .tonemap = DIO_TONEMAP_NONE};
    for (int turns = 0; turns < 3; turns++) {
        dio_scene_set_daylight(
            r->scene, &(dio_daylight){.environment_rotation = (float)(turns * DIO_PI / 2)});
        picture p = draw_once(r, desc, (dio_camera){.target = {1, 0, -1}});
        assert_color(&p, 0, 0, columns[1 + turns], 0.5);
    }
}

PICTURE_TEST(samples_measure_coverage_against_a_transparent_background) {
    add_wall(r->scene, unlit(r->scene, RED), (dio_point){0}, (dio_point){4.22, SIZE});
    dio_view_desc desc = plain_view(SIZE, SIZE);
    desc.samples = 64, desc.background = DIO_BACKGROUND_TRANSPARENT;
    picture p = draw_once(r, desc, pixel_camera(SIZE, SIZE));
    assert_near(p.color[place_of(&p, 4, 8)].a, 0.22 * 255, 255.0 / 64);
    assert_int_equal(p.color[place_of(&p, 4, 8)].r, 255);
    assert_int_equal(p.color[place_of(&p, 5, 8)].a, 0);
}

PICTURE_TEST(billboards_have_their_size_pivot_and_frame) {
    dio_texture sheet_of_two = TEXTURE(2, 1, (uint8_t[]){255, 0, 0, 255, 0, 0, 255, 255});
    dio_sprite book = SPRITE(sheet_of_two, .facing = DIO_FACING_CAMERA, .pixel_size = true,
                             .pivot = {0, -0.5f}, .columns = 2, .frames_per_second = 2);
    dio_billboard far_off = BILLBOARD(book, .position = {0, 0, -5000}, .size = {6, 4});
    for (int frame = 0; frame < 3; frame++) {
        r->time = frame * 0.5;
        picture p = draw_once(r, plain_view(SIZE, SIZE), (dio_camera){.target = {0, 0, -1}});
        assert_int_equal(pixels_covered(&p), 24);
        assert_int_equal(p.ids[place_of(&p, 5, 4)], DIO_ID_BILLBOARD | far_off.index);
        assert_color(&p, 5, 4, ((dio_rgb){frame != 1, 0, frame == 1}), 0.5);
    }
}

PICTURE_TEST(lines_and_points_are_a_pixel_wide_and_show_on_surfaces) {
    cover(r, unlit(r->scene, GREY), 0);
    const dio_vec3 ends[] = {{2.5f, 3.5f}, {11.5f, 3.5f}};
    dio_object line = OBJECT(MESH(2, ends, .topology = DIO_TOPOLOGY_LINES));
    dio_object points =
        OBJECT(MESH(2, ends, .topology = DIO_TOPOLOGY_POINTS), .position = {0.3, 5.3});
    picture p = draw_pixels(r);
    assert_int_equal(pixels_showing(&p, line), 10);
    assert_int_equal(pixels_showing(&p, points), 2);
    assert_near(p.depth[place_of(&p, 5, 12)], 100, 1e-4);
}

PICTURE_TEST(picks_pass_unpickable_things_and_reach_thin_ones) {
    dio_object wall =
        add_wall(r->scene, (dio_material){0}, (dio_point){4, 4, 1}, (dio_point){8, 8, 1});
    OVERRIDE(cover(r, (dio_material){0}, 9), DIO_FIELD_UNPICKABLE, .unpickable = true);
    screen s = open_screen(r, plain_view(SIZE, SIZE));
    draw(r, s, pixel_camera(SIZE, SIZE));
    dio_pick pick;
    assert_true(dio_view_pick(s.engine, s.view, &(dio_pick_desc){10, 9}, &pick) && !pick.hit);
    assert_true(dio_view_pick(s.engine, s.view, &(dio_pick_desc){10, 9, 4}, &pick));
    assert_true(dio_is_same(pick.object, wall) && pick.x == 7 && pick.y == 9);
    assert_near(length_of(minus(pick.position, (vector){7.5, 6.5, 1})), 0, 1e-9);
    assert_true(pick.normal.z == 1 && pick.depth == 99);
    dio_selection all;
    assert_true(dio_view_pick_rectangle(s.engine, s.view, 0, 0, SIZE, SIZE, &all));
    assert_true(all.object_count == 1 && dio_is_same(all.objects[0], wall));
}

/* A few edits a frame keep things in the index's small tree, and many frames merge it. */
PICTURE_TEST(an_edited_scene_equals_its_snapshot) {
    enum { CUBES = 400 };
    dio_object *cubes = add_cubes(r, CUBES, (dio_point){0}, (dio_vec3){8, 8, 8});
    screen edited = open_screen(r, plain_view(48, 48));
    dio_engine *fresh = add_tracer(r);
    screen whole = open_screen_on(r, fresh, plain_view(48, 48));
    uint64_t seed = 5;
    for (int frame = 0; frame < 40; frame++) {
        for (int i = 0; i < 6; i++) {
            dio_object cube = cubes[random_below(&seed, CUBES)];
            dio_object_set_position(r->scene, cube, times(random_recipe(&seed).position, 2));
            dio_object_set_hidden(r->scene, cube, i == 0);
        }
        dio_camera camera = random_camera(&seed);
        picture p = draw(r, edited, camera);
        assert_true(dio_engine_apply(fresh, dio_scene_snapshot(r->scene)));
        picture expected = draw(r, whole, camera);
        assert_same_picture(&p, &expected);
    }
}

int main(int argc, char **argv) {
    struct CMUnitTest tests[] = {
        picture_test(edges_through_pixel_centres_follow_the_top_left_rule),
        picture_test(random_scenes_match_the_ray_caster),
        picture_test(mirrored_and_flattened_objects_keep_their_fronts),
        picture_test(near_and_far_clips_bound_what_is_seen),
        picture_test(millimetres_hold_a_thousand_kilometres_out),
        picture_test(many_layers_blend_in_order_of_depth),
        picture_test(ids_go_by_pick_opacity_even_behind_thick_smoke),
        picture_test(colour_is_the_product_of_factor_texture_vertices_and_overrides),
        picture_test(layers_are_weighted_by_their_mask),
        picture_test(a_panorama_turns_about_the_up_axis),
        picture_test(samples_measure_coverage_against_a_transparent_background),
        picture_test(billboards_have_their_size_pivot_and_frame),
        picture_test(lines_and_points_are_a_pixel_wide_and_show_on_surfaces),
        picture_test(picks_pass_unpickable_things_and_reach_thin_ones),
        picture_test(an_edited_scene_equals_its_snapshot),
    };
    return run_trace_tests(argc, argv, tests, COUNT_OF(tests));
}
