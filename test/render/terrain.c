/* Terrain: drawn where its ground is, whole at any detail, an occluder, and painted in layers. */
#include "support/blends.h"
#include "support/ray_caster.h"
#include "support/reflectance.h"

/* Hills on a square 100 m wide, with up to `noise` metres added to each height. */
static dio_terrain_desc make_hills(rig *r, uint32_t columns, uint32_t rows, float noise) {
    float *heights = rig_allocate(r, columns * rows, sizeof *heights);
    uint64_t seed = columns;
    for (uint32_t y = 0; y < rows; y++)
        for (uint32_t x = 0; x < columns; x++)
            heights[y * columns + x] = (float)(3 * sin(11.0 * x / columns) * cos(7.0 * y / rows)) +
                                       random_between(&seed, 0, noise);
    return (dio_terrain_desc){columns, rows, heights, 100, 100};
}

static dio_object add_terrain(rig *r, dio_terrain_desc desc, dio_material material) {
    return dio_object_create(r->scene,
                             &(dio_object_desc){dio_terrain_create(r->scene, &desc), material});
}

/* Every pixel shows the terrain, within so many metres above or below its ground. */
static void check_on_ground(rig *r, const picture *p, dio_camera camera, dio_object terrain,
                            double metres) {
    for (size_t i = 0; i < pixel_count(p); i++) {
        uint32_t x = (uint32_t)(i % p->width), y = (uint32_t)(i / p->width);
        assert_in_picture(p, p->ids[i] == terrain.index, "a crack at %u, %u", x, y);
        vector seen = along(camera_ray(camera, p->width, p->height, x + 0.5, y + 0.5), p->depth[i]);
        dio_ground ground;
        assert_true(dio_terrain_ground(r->scene, terrain, seen, &ground));
        double away = length_of(minus(seen, ground.position));
        assert_in_picture(p, away <= metres, "pixel %u, %u is %g m off the ground", x, y, away);
    }
}

PICTURE_TEST(terrain_of_any_size_is_drawn_on_its_ground_out_to_its_edges) {
    const uint32_t sizes[][2] = {{2, 2}, {2, 37}, {9, 9}, {10, 3}, {65, 65}, {66, 64}, {131, 77}};
    dio_camera above = {{0, 30, 0}, {0}, {0, 0, -1}, .ortho_height = 100};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        rig_new_scene(r);
        dio_object terrain =
            add_terrain(r, make_hills(r, sizes[i][0], sizes[i][1], 1), unlit(r->scene, GREEN));
        picture p = draw_once(r, exact_view(100, 100), above);
        check_on_ground(r, &p, above, terrain, 0.01);
        p = draw_once(r, plain_view(110, 100), above);
        assert_int_equal(pixels_covered(&p), 100 * 100);
    }
}

PICTURE_TEST(a_turned_and_mirrored_terrain_far_away_is_drawn_on_its_ground) {
    dio_object terrain = add_terrain(r, make_hills(r, 90, 70, 0.3f), unlit(r->scene, GREEN));
    dio_point home = {500000, 900, 300000};
    dio_object_set_position(r->scene, terrain, home);
    dio_object_set_rotation(r->scene, terrain, dio_rotation((dio_vec3){0.1f, 1, 0}, 0.7f));
    dio_object_set_scale(r->scene, terrain, (dio_vec3){-2, 1.5f, 1});
    dio_camera camera = {plus(home, (vector){5, 20, 8}), home};
    picture p = draw_once(r, exact_view(96, 64), camera);
    check_on_ground(r, &p, camera, terrain, 0.01);
}

PICTURE_TEST(detail_levels_leave_no_cracks_and_stray_a_pixel_or_so) {
    dio_object terrain = add_terrain(r, make_hills(r, 513, 400, 0.03f), unlit(r->scene, GREEN));
    screen s = open_screen(r, plain_view(200, 150));
    for (int i = 0; i < 8; i++) {
        vector eye = {20 * sin(i), 6 + i, 20 * cos(i)};
        dio_camera camera = {eye, plus(eye, (vector){-sin(i), -1, -cos(i)}), .fov = 0.9f};
        picture p = draw(r, s, camera);
        check_on_ground(r, &p, camera, terrain, 2 * 4 * eye.y * 0.9 / 150);
        assert_true(p.stats.triangles_drawn < 2 * 512 * 399 / 8);
    }
}

/* So coarse that neighbours differ by many pixels, where any gap between them would show. */
PICTURE_TEST(very_coarse_detail_leaves_no_cracks) {
    dio_object terrain = add_terrain(r, make_hills(r, 300, 257, 0.2f), unlit(r->scene, GREEN));
    dio_view_desc view = plain_view(200, 150);
    for (int i = 0; i < 12; i++) {
        view.detail_error = (float)(2 << i % 4);
        vector eye = {20 * sin(i), 9, 20 * cos(i)};
        dio_camera camera = {eye, plus(eye, (vector){-sin(i), -1, -cos(i)}), .fov = 0.9f};
        picture p = draw_once(r, view, camera);
        check_on_ground(r, &p, camera, terrain, 4);
    }
}

PICTURE_TEST(a_ridge_hides_what_is_behind_it_until_it_is_flattened) {
    float heights[33 * 33] = {0};
    for (int i = 0; i < 33; i++) heights[20 * 33 + i] = 30;
    dio_terrain_desc desc = {33, 33, heights, 200, 100};
    dio_mesh ridge = dio_terrain_create(r->scene, &desc);
    dio_object_create(r->scene, &(dio_object_desc){ridge, unlit(r->scene, GREEN)});
    add_cubes(r, 100, (dio_point){0, 5, -20}, (dio_vec3){10, 3, 10});
    screen s = open_screen(r, plain_view(96, 64));
    dio_camera camera = {{0, 5, 45}, {0, 5, 0}};
    draw_against_no_culling(r, s, camera);
    assert_int_equal(draw(r, s, camera).stats.objects_drawn, 1);
    memset(heights, 0, sizeof heights);
    dio_terrain_update(r->scene, ridge, &desc);
    assert_true(draw_against_no_culling(r, s, camera).stats.objects_drawn > 50);
}

static const dio_camera OVER_FIELD = {{0, 30, 0}, {0}, {0, 0, -1}, .ortho_height = 2};

PICTURE_TEST(a_slope_is_lit_by_its_normal) {
    float heights[25];
    for (int i = 0; i < 25; i++) {
        int row = i / 5;
        heights[i] = 0.1f * (float)(i % 5) - 0.05f * (float)row;
    }
    dio_material_desc soil = {.color = {0.6f, 0.4f, 0.2f, 1}, .roughness = 1};
    add_terrain(r, (dio_terrain_desc){5, 5, heights, 2, 2}, dio_material_create(r->scene, &soil));
    lighting at = {{-0.2, 1, 0.1}, {0, 1, 0}, {0.2, 1, -0.1}, {3, 3, 3}};
    light_by_sun_alone(r->scene, at);
    picture p = draw_once(r, plain_view(8, 8), OVER_FIELD);
    for (uint32_t i = 0; i < 64; i++)
        assert_color(&p, i % 8, i / 8, reflected(&soil, at), SHADING_LEVELS);
}

/* The mask has a texel for each pixel of a view three wide and two high. */
static void check_layers(rig *r, const dio_rgb glows[4], size_t layer_count) {
    const uint8_t mask[6][4] = {{255, 0, 0, 0}, {0, 255, 0, 0},   {0, 0, 255, 0},
                                {0, 0, 0, 255}, {20, 40, 60, 80}, {0, 0, 0, 0}};
    dio_material_desc painted = {.layer_mask.texture = dio_texture_create(
                                     r->scene, &(dio_texture_desc){3, 2, mask[0], .linear = true})};
    for (size_t i = 0; i < layer_count; i++)
        painted.layers[i] =
            dio_material_create(r->scene, &(dio_material_desc){.emissive = glows[i]});
    dio_object field = add_terrain(r, (dio_terrain_desc){2, 2, (float[4]){0}, 3, 2},
                                   dio_material_create(r->scene, &painted));
    picture p = draw_once(r, plain_view(3, 2), OVER_FIELD);
    for (uint32_t at = 0; at < 6; at++) {
        float total = 0;
        for (size_t i = 0; i < layer_count; i++) total += mask[at][i];
        dio_rgb expected = total > 0 ? (dio_rgb){0} : glows[0];
        for (size_t i = 0; i < layer_count && total > 0; i++)
            expected = added((dio_rgba){glows[i].r, glows[i].g, glows[i].b, mask[at][i] / total},
                             expected);
        assert_color(&p, at % 3, at / 3, expected, BLEND_LEVELS);
    }
    dio_object_destroy(r->scene, field);
}

PICTURE_TEST(up_to_four_layers_are_weighted_by_the_mask) {
    const dio_rgb glows[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0.5f, 0.5f, 0.5f}};
    dio_scene_set_daylight(r->scene, &(dio_daylight){0});
    check_layers(r, glows, 4);
    check_layers(r, glows, 2);
}

PICTURE_TEST(layers_bring_their_own_tiled_maps_and_the_material_tints_them) {
    const uint8_t colors[2][4] = {{255, 255, 255, 255}, {0, 0, 0, 255}};
    dio_texture_desc checks = make_checks(r, 2, 1, colors);
    dio_material_desc tiled = {.color_map = {dio_texture_create(r->scene, &checks),
                                             {.magnify = DIO_FILTER_NEAREST},
                                             .scale = {2, 2}}};
    dio_material_desc painted = {
        .color = {1, 0.5f, 1, 1},
        .unlit = true,
        .layer_mask.texture = dio_texture_create(
            r->scene, &(dio_texture_desc){1, 1, (uint8_t[]){60, 180, 0, 0}, .linear = true}),
        .layers = {unlit(r->scene, RED), dio_material_create(r->scene, &tiled)}};
    add_terrain(r, (dio_terrain_desc){2, 2, (float[4]){0}, 2, 2},
                dio_material_create(r->scene, &painted));
    picture p = draw_once(r, plain_view(16, 16), OVER_FIELD);
    for (uint32_t i = 0; i < 256; i++) {
        float white = (i % 16 / 4 + i / 64) % 2 ? 0 : 0.75f;
        assert_color(&p, i % 16, i / 16, ((dio_rgb){0.25f + white, white / 2, white}),
                     BLEND_LEVELS);
    }
}

int main(int argc, char **argv) {
    struct CMUnitTest tests[] = {
        picture_test(terrain_of_any_size_is_drawn_on_its_ground_out_to_its_edges),
        picture_test(a_turned_and_mirrored_terrain_far_away_is_drawn_on_its_ground),
        picture_test(detail_levels_leave_no_cracks_and_stray_a_pixel_or_so),
        picture_test(very_coarse_detail_leaves_no_cracks),
        picture_test(a_ridge_hides_what_is_behind_it_until_it_is_flattened),
        picture_test(a_slope_is_lit_by_its_normal),
        picture_test(up_to_four_layers_are_weighted_by_the_mask),
        picture_test(layers_bring_their_own_tiled_maps_and_the_material_tints_them),
    };
    return run_picture_tests(argc, argv, tests, COUNT_OF(tests));
}
