/* Glass: each surface counts once, is lit like an opaque one, and hides nothing from culling. */
#include "support/blends.h"
#include "support/marks.h"
#include "support/ray_caster.h"
#include "support/reflectance.h"

static const dio_rgba HALF_WHITE = {1, 1, 1, 0.5f};

static void check_every_pixel(const picture *p, float light) {
    for (size_t i = 0; i < pixel_count(p); i++)
        assert_color(p, (uint32_t)(i % p->width), (uint32_t)(i / p->width),
                     ((dio_rgb){light, light, light}), 1);
}

/* A square of glass `size` wide about the origin, facing +Z. */
static dio_object add_pane(rig *r, uint32_t cells, float size) {
    sheet pane = make_sheet(r, cells, cells);
    for (size_t i = 0; i < pane.mesh.vertex_count; i++)
        pane.positions[i] =
            narrow(times(minus(widen(pane.positions[i]), (vector){0.5, 0.5, 0}), size));
    return add_swatch(r->scene, pane.mesh, glass_desc(HALF_WHITE));
}

PICTURE_TEST(edges_and_vertices_on_pixel_centres_count_once) {
    const uint32_t cells[] = {1, 2, 8, 64, 128};
    dio_view_desc view = exact_view(33, 33);
    for (size_t i = 0; i < COUNT_OF(cells); i++) {
        rig_new_scene(r);
        add_pane(r, cells[i], 64);
        for (int side = -1; side <= 1; side += 2) {
            picture p =
                draw_once(r, view, (dio_camera){.eye = {0, 0, 9 * side}, .ortho_height = 33});
            check_every_pixel(&p, 0.5f);
        }
    }
}

PICTURE_TEST(a_pane_that_passes_the_eye_has_no_seams) {
    const uint32_t cells[] = {1, 7, 100};
    uint64_t seed = 1;
    for (size_t i = 0; i < COUNT_OF(cells); i++) {
        rig_new_scene(r);
        add_pane(r, cells[i], 40);
        for (int turn = 0; turn < 8; turn++) {
            vector eye = {random_between(&seed, -1, 1), 0, turn % 2 ? 0.3 : 0.05};
            dio_camera camera = {eye, plus(eye, (vector){cos(turn), sin(turn), -0.7}), {0, 0, 1}};
            picture p = draw_once(r, plain_view(64, 48), camera);
            check_every_pixel(&p, 0.5f);
        }
    }
}

PICTURE_TEST(a_ball_is_one_layer_from_inside_and_two_from_outside) {
    add_swatch(r->scene, make_ball(r, 48, 24, 0).mesh, glass_desc(HALF_WHITE));
    for (int turn = 0; turn < 6; turn++) {
        vector way = unit((vector){cos(turn), turn - 2.5, sin(turn)});
        dio_camera inside = {times(way, 0.95), {way.y, way.z, way.x}, .fov = 2};
        picture p = draw_once(r, plain_view(64, 48), inside);
        check_every_pixel(&p, 0.5f);
        p = draw_once(r, plain_view(64, 48), (dio_camera){.eye = times(way, 3), .fov = 0.3f});
        check_every_pixel(&p, 0.75f);
    }
}

PICTURE_TEST(the_near_and_far_planes_cut_glass_where_they_cut_rays) {
    dio_object pane = add_pane(r, 9, 12);
    dio_object_set_material(r->scene, pane, glass(r->scene, with_alpha(GREEN, 0.6f)));
    for (int i = 0; i < 2; i++) {
        dio_camera camera = {{1, -3, 1},     {0, 0, 0},
                             {0.2f, 0, 1},   .ortho_height = 3.0f * (float)i,
                             .near_clip = 2, .far_clip = 5};
        picture p = draw_once(r, plain_view(64, 48), camera);
        assert_in_range(pixels_covered(&p), 200, 2500);
        assert_matches_blended_rays(r, &p, camera, BLEND_LEVELS);
    }
}

PICTURE_TEST(glass_is_lit_like_an_opaque_surface) {
    lighting at = {{0, 0, 1}, {0, 0, 1}, {0.3, 0.2, 1}, {2, 1.5f, 1}};
    light_by_sun_alone(r->scene, at);
    dio_material_desc material = {
        .color = {0.8f, 0.5f, 0.3f, 0.4f}, .roughness = 0.7f, .alpha_mode = DIO_ALPHA_BLEND};
    add_swatch(r->scene, swatch_mesh(), material);
    add_wall(r->scene, unlit(r->scene, BLUE), (dio_point){-2, -2, -1}, (dio_point){2, 2, -1});
    dio_rgb lit = reflected(&material, at);
    picture p = draw_once(r, plain_view(8, 8), swatch_camera());
    assert_color(&p, 4, 4, over((dio_rgba){lit.r, lit.g, lit.b, 0.4f}, (dio_rgb){0, 0, 1}),
                 SHADING_LEVELS);
}

PICTURE_TEST(alpha_is_the_product_of_factor_texture_and_vertex_colour) {
    const dio_rgba colors[] = {{1, 1, 1, 0}, {1, 1, 1, 0}, {1, 1, 1, 1}, {1, 1, 1, 1}};
    dio_mesh_desc mesh = swatch_mesh();
    mesh.colors = colors;
    dio_material_desc material = glass_desc(with_alpha(WHITE, 0.8f));
    material.color_map.texture = one_texel(r->scene, (uint8_t[]){0, 255, 0, 153});
    add_swatch(r->scene, mesh, material);
    picture p = draw_once(r, plain_view(16, 16), swatch_camera());
    for (uint32_t x = 0; x < 16; x++)
        assert_color(&p, x, 5, ((dio_rgb){0, 0.8f * 0.6f * ((float)x + 0.5f) / 16, 0}),
                     BLEND_LEVELS);
}

PICTURE_TEST(a_material_turns_to_glass_and_back_in_one_frame) {
    dio_material material = unlit(r->scene, WHITE);
    add_wall(r->scene, material, (dio_point){-2, -2, 0}, (dio_point){2, 2, 0});
    add_wall(r->scene, unlit(r->scene, RED), (dio_point){-0.5, -0.5, -3},
             (dio_point){0.5, 0.5, -3});
    screen s = open_screen(r, plain_view(32, 32));
    for (int frame = 0; frame < 6; frame++) {
        dio_material_desc desc = glass_desc(HALF_WHITE);
        bool clear = frame % 3 == 2;
        desc.alpha_mode = clear ? DIO_ALPHA_BLEND : DIO_ALPHA_OPAQUE;
        dio_material_update(r->scene, material, &desc);
        picture p = draw(r, s, swatch_camera());
        assert_color(&p, 16, 16, over((dio_rgba){1, 1, 1, clear ? 0.5f : 1}, (dio_rgb){1, 0, 0}),
                     1);
    }
}

/* The walls leave a slit one pixel wide, which the eye strafes past in fractions of a pixel. */
static void check_red_through_slit(rig *r) {
    dio_rgba tint = with_alpha(BLUE, 0.8f);
    double pixel_width = 10 * 2 * tan(DIO_PI / 6) / 48;
    dio_material black = unlit(r->scene, 0);
    add_wall(r->scene, black, (dio_point){-20, -20, -10}, (dio_point){0, 20, -10});
    add_wall(r->scene, black, (dio_point){pixel_width, -20, -10}, (dio_point){20, 20, -10});
    add_wall(r->scene, glass(r->scene, tint), (dio_point){-20, -20, -5}, (dio_point){20, 20, -5});
    screen s = open_screen(r, plain_view(64, 48));
    for (int step = 0; step < 5; step++) {
        double x = pixel_width * (step - 2.1) / 5;
        picture p = draw_against_no_culling(r, s, (dio_camera){{x, 0, 0}, {x, 0, -10}});
        assert_color(&p, 32, 24, over(tint, (dio_rgb){1, 0, 0}), BLEND_LEVELS);
    }
}

PICTURE_TEST(a_cube_is_seen_through_glass_and_a_slit) {
    add_box(r->scene, unlit(r->scene, RED), (dio_point){0, 0, -60}, (dio_vec3){6, 6, 6});
    check_red_through_slit(r);
}

PICTURE_TEST(a_billboard_is_seen_through_glass_and_a_slit) {
    add_billboard(
        r->scene, (dio_sprite_desc){0},
        (dio_billboard_desc){.position = {0, 0, -60}, .size = {6, 6}, .tint = dio_srgb(RED)});
    check_red_through_slit(r);
}

PICTURE_TEST(a_debug_line_is_seen_through_glass_and_a_slit) {
    dio_debug_line(dio_scene_debug(r->scene), (dio_point){-3, 0, -60}, (dio_point){3, 0, -60},
                   &(dio_debug_style){dio_srgb(RED), .width = 4, .group = 1});
    check_red_through_slit(r);
}

int main(int argc, char **argv) {
    struct CMUnitTest tests[] = {
        picture_test(edges_and_vertices_on_pixel_centres_count_once),
        picture_test(a_pane_that_passes_the_eye_has_no_seams),
        picture_test(a_ball_is_one_layer_from_inside_and_two_from_outside),
        picture_test(the_near_and_far_planes_cut_glass_where_they_cut_rays),
        picture_test(glass_is_lit_like_an_opaque_surface),
        picture_test(alpha_is_the_product_of_factor_texture_and_vertex_colour),
        picture_test(a_material_turns_to_glass_and_back_in_one_frame),
        picture_test(a_cube_is_seen_through_glass_and_a_slit),
        picture_test(a_billboard_is_seen_through_glass_and_a_slit),
        picture_test(a_debug_line_is_seen_through_glass_and_a_slit),
    };
    return run_picture_tests(argc, argv, tests, COUNT_OF(tests));
}
