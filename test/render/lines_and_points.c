/* Meshes of lines and of points. */
#include "support/blends.h"
#include "support/marks.h"
#include "support/random_scene.h"

static dio_object add_wires(rig *r, dio_topology topology, const dio_vec3 *positions,
                            size_t count) {
    dio_mesh_desc mesh = {count, positions, .topology = topology};
    return add_swatch(r->scene, mesh, (dio_material_desc){.unlit = true});
}

PICTURE_TEST(each_point_is_the_one_pixel_that_it_falls_in_and_gives_it_its_depth) {
    enum { COUNT = 300 };
    dio_vec3 points[COUNT];
    const uint32_t *places = shuffled(r, 32 * 32, 1);
    uint64_t seed = 1;
    for (int i = 0; i < COUNT; i++) {
        uint32_t row = places[i] / 32;
        points[i].x = (float)(places[i] % 32) + random_between(&seed, 0.05f, 0.95f);
        points[i].y = 32 - (float)row - random_between(&seed, 0.05f, 0.95f);
        points[i].z = (float)i / 10;
    }
    dio_object cloud = add_wires(r, DIO_TOPOLOGY_POINTS, points, COUNT);
    picture p = draw_once(r, plain_view(32, 32), pixel_camera(32, 32));
    assert_int_equal(pixels_showing(&p, cloud), COUNT);
    for (int i = 0; i < COUNT; i++) {
        assert_color(&p, places[i] % 32, places[i] / 32, ((dio_rgb){1, 1, 1}), 0.5);
        assert_near(p.depth[places[i]], 100 - points[i].z, 1e-3);
    }
}

PICTURE_TEST(a_line_is_one_pixel_wide_at_any_slope) {
    for (int i = 0; i < 8; i++) {
        rig_new_scene(r);
        float rise = 4.3f * (float)i - 14;
        bool steep = i % 2;
        dio_vec3 ends[] = {{-4, 16.2f - rise, 0}, {36, 16.2f + rise, 0}};
        for (int end = 0; steep && end < 2; end++)
            ends[end] = (dio_vec3){ends[end].y, ends[end].x, 0};
        add_wires(r, DIO_TOPOLOGY_LINES, ends, 2);
        picture p = draw_once(r, plain_view(32, 32), pixel_camera(32, 32));
        assert_near(light_in_picture(&p) / 32 / hypotf(1, rise / 20), 1, 0.03);
    }
}

/* The pixel centres within 2.5 of one are a 5 x 5 square without its corners. */
PICTURE_TEST(a_wide_point_is_a_disc_that_a_surface_through_it_does_not_cut) {
    dio_mesh_desc point = {1, &(dio_vec3){8.5f, 8.5f, 0}, .topology = DIO_TOPOLOGY_POINTS};
    dio_object own = add_swatch(r->scene, point, (dio_material_desc){.point_size = 5});
    dio_object usual = add_wires(r, DIO_TOPOLOGY_POINTS, &(dio_vec3){-0.5f, 24.5f, 0}, 1);
    add_wall(r->scene, unlit(r->scene, BLUE), (dio_point){0, 0, 0}, (dio_point){32, 32, 0});
    dio_view_desc desc = plain_view(32, 32);
    desc.point_size = 3;
    picture p = draw_against_no_culling(r, open_screen(r, desc), pixel_camera(32, 32));
    assert_int_equal(pixels_showing(&p, own), 5 * 5 - 4);
    assert_int_equal(pixels_showing(&p, usual), 3);
    assert_near(p.depth[place_of(&p, 8, 23)], 100, 1e-3);
}

PICTURE_TEST(a_wide_line_covers_its_width_in_colour_and_ids) {
    const dio_vec3 ends[] = {{-9, 16.5f, 0}, {41, 16.5f, 0}};
    dio_object line = add_swatch(r->scene, (dio_mesh_desc){2, ends, .topology = DIO_TOPOLOGY_LINES},
                                 (dio_material_desc){.unlit = true, .line_width = 7});
    picture p = draw_once(r, plain_view(32, 32), pixel_camera(32, 32));
    assert_near(light_in_picture(&p), 7 * 32, 0.5);
    assert_int_equal(pixels_showing(&p, line), 7 * 32);
    assert_near(p.depth[place_of(&p, 8, 13)], 100, 1e-3);
}

PICTURE_TEST(lines_follow_their_projections_from_any_side) {
    enum { LINES = 100 };
    dio_vec3 ends[2 * LINES];
    stroke strokes[LINES];
    uint64_t seed = 4;
    for (int i = 0; i < 2 * LINES; i++) ends[i] = narrow(times(random_recipe(&seed).position, 0.3));
    for (int i = 0; i < LINES; i++)
        strokes[i] = (stroke){widen(ends[2 * i]), widen(ends[2 * i + 1])};
    add_wires(r, DIO_TOPOLOGY_LINES, ends, COUNT_OF(ends));
    screen s = open_screen(r, plain_view(200, 150));
    for (int i = 0; i < 6; i++) {
        dio_camera camera = random_camera(&seed);
        picture p = draw_against_no_culling(r, s, camera);
        assert_strokes(&p, camera, strokes, LINES, 1);
    }
}

PICTURE_TEST(lines_are_cut_at_the_near_plane_and_points_behind_the_eye_are_not_drawn) {
    add_wires(r, DIO_TOPOLOGY_LINES,
              (dio_vec3[]){{1, -0.7f, 1000}, {1, -0.7f, -1000}, {-3, 1, 2}, {3, 2, 9}}, 4);
    add_wires(r, DIO_TOPOLOGY_POINTS, (dio_vec3[]){{1, 1, 5}, {0, 0, 0}}, 2);
    dio_camera camera = {.target = {0, 0, -10}};
    picture p = draw_once(r, plain_view(64, 64), camera);
    assert_strokes(&p, camera, (&(stroke){{1, -0.7, -1}, {1, -0.7, -1000}}), 1, 1);
}

PICTURE_TEST(a_line_blends_its_vertex_colours_and_passes_behind_a_wall) {
    const dio_vec3 ends[] = {{0, 2.5f, -80}, {16, 2.5f, 80}};
    const dio_rgba colors[] = {{1, 0, 0, 1}, {0, 1, 0, 1}};
    add_swatch(r->scene, (dio_mesh_desc){2, ends, .colors = colors, .topology = DIO_TOPOLOGY_LINES},
               (dio_material_desc){.unlit = true});
    add_wall(r->scene, unlit(r->scene, BLUE), (dio_point){0, 0, -40}, (dio_point){16, 4, -40});
    picture p = draw_once(r, plain_view(16, 4), pixel_camera(16, 4));
    for (uint32_t x = 0; x < 16; x++) {
        float share = ((float)x + 0.5f) / 16;
        assert_color(&p, x, 1, x < 4 ? ((dio_rgb){0, 0, 1}) : ((dio_rgb){1 - share, share, 0}), 1);
    }
}

PICTURE_TEST(lines_and_points_of_a_blended_material_are_see_through) {
    const dio_vec3 ends[] = {{0.5f, 2.5f, 0}, {15.5f, 2.5f, 0}};
    dio_rgba tint = with_alpha(RED, 0.4f);
    add_swatch(r->scene, (dio_mesh_desc){2, ends, .topology = DIO_TOPOLOGY_LINES},
               glass_desc(tint));
    add_swatch(r->scene,
               (dio_mesh_desc){1, &(dio_vec3){3.5f, 0.5f, 0}, .topology = DIO_TOPOLOGY_POINTS},
               glass_desc(tint));
    add_wall(r->scene, unlit(r->scene, BLUE), (dio_point){0, 0, -4}, (dio_point){16, 4, -4});
    picture p = draw_once(r, plain_view(16, 4), pixel_camera(16, 4));
    assert_color(&p, 8, 1, over(tint, (dio_rgb){0, 0, 1}), 1);
    assert_color(&p, 3, 3, over(tint, (dio_rgb){0, 0, 1}), 1);
}

/* As the glTF specification recommends: the sum of the base colour and the emission. */
PICTURE_TEST(lines_with_no_normals_are_not_lit) {
    const dio_vec3 ends[] = {{0, 2.5f, 0}, {16, 2.5f, 0}};
    add_swatch(r->scene, (dio_mesh_desc){2, ends, .topology = DIO_TOPOLOGY_LINES},
               (dio_material_desc){.color = {0.5f, 0.2f, 0, 1}, .emissive = {0, 0.2f, 0.1f}});
    picture p = draw_once(r, plain_view(16, 4), pixel_camera(16, 4));
    assert_color(&p, 8, 1, ((dio_rgb){0.5f, 0.4f, 0.1f}), 1);
}

int main(int argc, char **argv) {
    struct CMUnitTest tests[] = {
        picture_test(each_point_is_the_one_pixel_that_it_falls_in_and_gives_it_its_depth),
        picture_test(a_line_is_one_pixel_wide_at_any_slope),
        picture_test(a_wide_point_is_a_disc_that_a_surface_through_it_does_not_cut),
        picture_test(a_wide_line_covers_its_width_in_colour_and_ids),
        picture_test(lines_follow_their_projections_from_any_side),
        picture_test(lines_are_cut_at_the_near_plane_and_points_behind_the_eye_are_not_drawn),
        picture_test(a_line_blends_its_vertex_colours_and_passes_behind_a_wall),
        picture_test(lines_and_points_of_a_blended_material_are_see_through),
        picture_test(lines_with_no_normals_are_not_lit),
    };
    return run_picture_tests(argc, argv, tests, COUNT_OF(tests));
}
