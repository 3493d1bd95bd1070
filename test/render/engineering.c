/* Section planes, edges and colour maps, against arithmetic. The views look along -Z from z = 100,
 * with a metre to a pixel. */
#include "support/picture.h"
#include "support/props.h"

enum { SIZE = 32 };

static dio_view_desc cut_at(double z) {
    dio_view_desc desc = plain_view(SIZE, SIZE);
    desc.section = (dio_section_style){{{{0, 0, z}, {0, 0, 3}}}, .no_hatching = true};
    return desc;
}

static picture draw_flat(rig *r, dio_view_desc desc) {
    return draw_once(r, desc, pixel_camera(SIZE, SIZE));
}

static dio_object add_block(rig *r, uint32_t color, double x, double z, float side) {
    return add_box(r->scene, unlit(r->scene, color), (dio_point){x, 16, z},
                   (dio_vec3){side, side, side});
}

static void assert_shows(const picture *p, dio_object object, size_t pixels, double depth) {
    assert_int_equal(pixels_showing(p, object), pixels);
    for (size_t i = 0; i < pixel_count(p); i++)
        if (p->ids && p->ids[i] == object.index) assert_near(p->depth[i], depth, 1e-3);
}

static dio_pick pick_at(screen s, int32_t x, int32_t y) {
    dio_pick found;
    assert_true(dio_view_pick(s.engine, s.view, &(dio_pick_desc){x, y}, &found));
    return found;
}

PICTURE_TEST(a_cut_solid_is_capped_in_its_own_colour_with_its_id) {
    dio_object block = add_block(r, RED, 16, 0, 16);
    screen s = open_screen(r, cut_at(3));
    picture p = draw(r, s, pixel_camera(SIZE, SIZE));
    assert_shows(&p, block, 16 * 16, 97);
    assert_color(&p, 16, 16, ((dio_rgb){1, 0, 0}), 0.5);
    dio_pick found = pick_at(s, 10, 12);
    assert_true(found.on_cap && dio_is_same(found.object, block) && found.normal.z == 1);
    assert_near(dio_point_distance(found.position, (dio_point){10.5, 19.5, 3}), 0, 1e-3);

    dio_view_desc desc = cut_at(3);
    desc.section.cap_color = dio_srgb(GREEN);
    p = draw_flat(r, desc);
    assert_color(&p, 16, 16, ((dio_rgb){0, 1, 0}), 0.5);
    desc.section.no_caps = true;
    p = draw_flat(r, desc);
    assert_shows(&p, block, 16 * 16, 108);
    desc.section.uncut_layers = DIO_DEFAULT_LAYER;
    p = draw_flat(r, desc);
    assert_shows(&p, block, 16 * 16, 92);
}

PICTURE_TEST(a_face_in_the_plane_is_cut_cleanly) {
    dio_object kept = add_block(r, RED, 8, -4, 8), gone = add_block(r, BLUE, 24, 4, 8);
    picture p = draw_flat(r, cut_at(0));
    assert_shows(&p, kept, 8 * 8, 100);
    assert_shows(&p, gone, 0, 0);
}

PICTURE_TEST(a_cap_belongs_to_the_solid_that_holds_it) {
    dio_object pin = add_block(r, BLUE, 10, 0, 4), block = add_block(r, RED, 16, 0, 24);
    dio_object buried = add_block(r, GREEN, 20, -6, 4), touching = add_block(r, GREEN, 16, -16, 8);
    dio_object wall = add_wall(r->scene, unlit(r->scene, GREY), (dio_point){0, 0, -30},
                               (dio_point){SIZE, SIZE, -30});
    dio_object_set_scale(r->scene, pin, (dio_vec3){-1, 1, 10});
    picture p = draw_flat(r, cut_at(0));
    assert_shows(&p, pin, 4 * 4, 100);
    assert_shows(&p, block, 24 * 24 - 4 * 4, 100);
    assert_shows(&p, wall, SIZE * SIZE - 24 * 24, 130);
    assert_int_equal(pixels_showing(&p, buried) + pixels_showing(&p, touching), 0);
}

PICTURE_TEST(caps_do_not_depend_on_the_clips) {
    dio_object block = add_block(r, RED, 16, 0, 16);
    dio_camera inside = pixel_camera(SIZE, SIZE);
    inside.near_clip = 98, inside.far_clip = 102;
    picture p = draw_once(r, cut_at(0), inside);
    assert_shows(&p, block, 16 * 16, 100);
}

PICTURE_TEST(open_meshes_are_capped_only_where_they_close_a_solid_between_them) {
    dio_material both_sides =
        dio_material_create(r->scene, &(dio_material_desc){.unlit = true, .double_sided = true});
    dio_object front = add_wall(r->scene, both_sides, (dio_point){0, 0, 5}, (dio_point){8, 8, 5});
    dio_object back = dio_object_create(
        r->scene,
        &(dio_object_desc){dio_mesh_quad(r->scene, 16, 8), both_sides, .position = {8, 4, -5},
                           .rotation = dio_rotation((dio_vec3){0, 1, 0}, (float)DIO_PI)});
    picture p = draw_flat(r, cut_at(0));
    assert_int_equal(pixels_showing(&p, front), 0);
    assert_int_equal(pixels_showing(&p, back), 16 * 8);
    assert_near(p.depth[place_of(&p, 4, 28)], 100, 1e-3);
    assert_near(p.depth[place_of(&p, 12, 28)], 105, 1e-3);
}

PICTURE_TEST(planes_keep_what_is_behind_all_and_a_cutaway_what_is_behind_any) {
    dio_object block = add_block(r, RED, 16, 0, 16);
    dio_view_desc desc = cut_at(0);
    desc.section.planes[4] = (dio_section_plane){{20, 0, 0}, {1, 0, 0}};
    picture p = draw_flat(r, desc);
    assert_shows(&p, block, 12 * 16, 100);
    desc.section.cutaway = true;
    p = draw_flat(r, desc);
    for (uint32_t x = 8; x < 24; x++)
        assert_near(p.depth[place_of(&p, x, 16)], x < 20 ? 92 : 100, 1e-3);
}

PICTURE_TEST(a_batch_cuts_each_world_as_a_view_does) {
    dio_camera cameras[] = {pixel_camera(SIZE, SIZE), pixel_camera(SIZE, SIZE)};
    dio_object blocks[] = {add_block(r, RED, 16, 0, 8), add_block(r, RED, 16, 0, 12)},
               common = add_block(r, BLUE, 2, 0, 4);
    for (uint32_t i = 0; i < 2; i++)
        dio_object_set_world_index(r->scene, blocks[i], cameras[i].world = 2 - i);
    rig_commit(r);
    dio_batch batch = dio_batch_create(
        r->engine, &(dio_batch_desc){cut_at(1), DIO_OUTPUT_DEPTH | DIO_OUTPUT_IDS});
    dio_batch_pictures got = {0};
    assert_true(dio_batch_draw(r->engine, batch, 2, cameras) &&
                dio_batch_read(r->engine, batch, &got));
    for (size_t i = 0; i < 2; i++) {
        picture p = {r, SIZE, SIZE, .ids = (uint32_t *)got.ids + i * SIZE * SIZE,
                     .depth = (float *)got.depth + i * SIZE * SIZE};
        assert_shows(&p, blocks[i], i ? 12 * 12 : 8 * 8, 99);
        assert_shows(&p, common, 4 * 4, 99);
    }
    dio_batch_destroy(r->engine, batch);
}

/* The sun comes at 45 degrees, so what is at z shades the wall z metres to its right. */
PICTURE_TEST(what_is_cut_away_casts_no_shadow) {
    dio_scene_set_daylight(r->scene,
                           &(dio_daylight){.sun_direction = {1, 0, -1}, .sun = {4, 4, 4}});
    add_wall(r->scene, (dio_material){0}, (dio_point){0, 0, 0}, (dio_point){SIZE, SIZE, 0});
    add_box(r->scene, (dio_material){0}, (dio_point){2, 16, 12}, (dio_vec3){2, 16, 24});
    dio_view_desc desc = cut_at(0);
    desc.no_shadows = false;
    screen s = open_screen(r, desc);
    for (uint32_t z = 20; z >= 10; z -= 10) {
        desc.section.planes[0].point.z = z;
        dio_view_update(s.engine, s.view, &desc);
        picture p = draw(r, s, pixel_camera(SIZE, SIZE));
        assert_int_equal(p.color[place_of(&p, z - 4, 16)].r, 0);
        assert_int_equal(p.color[place_of(&p, z + 5, 16)].r, p.color[place_of(&p, 30, 1)].r);
        assert_true(p.color[place_of(&p, 30, 1)].r > 100);
    }
}

static dio_view_desc drawing(dio_edges kind, dio_hidden_lines hidden) {
    dio_view_desc desc = cut_at(1000); /* which cuts nothing, and saves compiling pipelines */
    desc.mode = DIO_MODE_DRAWING;
    desc.edges = (dio_edge_style){kind, hidden, .width = 1};
    return desc;
}

/* On black, ink is white. So this is the length of the lines times their width. */
static double ink_of(rig *r, dio_view_desc desc) {
    picture p = draw_flat(r, desc);
    double sum = 0;
    for (size_t i = 0; i < pixel_count(&p); i++) sum += linear_light(p.color[i].g);
    return sum;
}

/* Its edges run through pixels' centres. */
static dio_object add_square_block(rig *r, double z, float side) {
    return add_box(r->scene, (dio_material){0}, (dio_point){16.5, 16.5, z},
                   (dio_vec3){side, side, 2});
}

PICTURE_TEST(feature_edges_are_creases_and_a_wireframe_adds_the_diagonals) {
    dio_object block = add_square_block(r, 0, 20);
    dio_view_desc desc = drawing(DIO_EDGES_NONE, DIO_HIDDEN_REMOVED);
    assert_near(ink_of(r, desc), 4 * 20, 0.5);
    desc.edges.width = 3;
    assert_near(ink_of(r, desc), 3 * 4 * 20, 2);
    dio_object_set_scale(r->scene, block, (dio_vec3){1, 1, 5});
    assert_near(ink_of(r, drawing(DIO_EDGES_ALL, DIO_HIDDEN_REMOVED)), 4 * 20 + 20 * sqrt(2), 4);
}

PICTURE_TEST(hidden_lines_are_removed_dashed_or_solid) {
    add_square_block(r, 0, 28);
    add_square_block(r, -10, 18);
    assert_near(ink_of(r, drawing(DIO_EDGES_FEATURE, DIO_HIDDEN_REMOVED)), 4 * 28, 0.5);
    assert_near(ink_of(r, drawing(DIO_EDGES_FEATURE, DIO_HIDDEN_SOLID)), 4 * 28 + 4 * 18, 0.5);
    /* Five pixels in nine, at three quarters of the strength. */
    assert_near(ink_of(r, drawing(DIO_EDGES_FEATURE, DIO_HIDDEN_DASHED)), 4 * 28 + 4 * 10 * 0.75,
                3);
}

PICTURE_TEST(a_ball_has_only_its_silhouette_and_a_section_its_outline) {
    dio_object_create(r->scene,
                      &(dio_object_desc){dio_mesh_sphere(r->scene, 13), .position = {16, 16, 0}});
    dio_view_desc desc = drawing(DIO_EDGES_FEATURE, DIO_HIDDEN_SOLID);
    assert_near(ink_of(r, desc), 2 * DIO_PI * 13, 3);
    desc.section.planes[0].point.z = -12;
    assert_near(ink_of(r, desc), 2 * DIO_PI * 5, 2);
}

PICTURE_TEST(edges_follow_a_mesh_that_changes) {
    sheet cloth = make_sheet(r, 4, 4);
    cloth.mesh.dynamic = true;
    dio_mesh mesh = dio_mesh_create(r->scene, &cloth.mesh);
    dio_object_create(r->scene,
                      &(dio_object_desc){mesh, .position = {4.5, 4.5, 0}, .scale = {20, 20, 20}});
    dio_view_desc desc = drawing(DIO_EDGES_FEATURE, DIO_HIDDEN_REMOVED);
    assert_near(ink_of(r, desc), 4 * 20, 0.5);
    for (size_t i = 0; i < cloth.mesh.vertex_count; i++)
        cloth.positions[i].z = -fabsf(cloth.positions[i].x - 0.5f);
    dio_mesh_update(r->scene, mesh, &cloth.mesh);
    assert_near(ink_of(r, desc), 4 * 20 + 19, 0.5);
    cloth.mesh.index_count /= 2;
    dio_mesh_update(r->scene, mesh, &cloth.mesh);
    assert_near(ink_of(r, desc), 2 * 20 + 2 * 10 + 9, 0.5);
}

/* From 10 at its left to 1000 at its right. */
static dio_object add_gradient(rig *r) {
    dio_mesh_desc mesh = swatch_mesh();
    mesh.scalars = (float[]){10, 10, 1000, 1000};
    return add_swatch(r->scene, mesh, (dio_material_desc){.color = {1, 0, 0, 1}});
}

static dio_view_desc in_grey(dio_scalar_style style) {
    dio_view_desc desc = plain_view(SIZE, SIZE);
    desc.scalars = style;
    desc.scalars.map = DIO_COLOR_MAP_GREY;
    desc.scalars.unlit = true;
    return desc;
}

PICTURE_TEST(scalars_are_interpolated_and_then_mapped) {
    dio_object plate = add_gradient(r);
    dio_override(r->scene, plate, &(dio_override_desc){DIO_FIELD_MULTIPLY, {1, 1, 1}});
    screen s = open_screen(r, in_grey((dio_scalar_style){.low = 800, .high = 200}));
    picture reversed = draw(r, s, swatch_camera());
    picture banded = draw_once(r, in_grey((dio_scalar_style){.low = 10, .high = 1000, .bands = 4}),
                               swatch_camera());
    picture curved =
        draw_once(r, in_grey((dio_scalar_style){.low = 10, .high = 1000, .logarithmic = true}),
                  swatch_camera());
    for (uint32_t x = 0; x < SIZE; x++) {
        double value = 10 + 990 * (x + 0.5) / SIZE;
        assert_near(reversed.color[x].g, 255 * fmin(fmax((800 - value) / 600, 0), 1), 1.1);
        assert_near(banded.color[x].g, 85 * floor(x / 8.0), 1.1);
        assert_near(curved.color[x].g, 255 * log10(value / 10) / 2, 1.1);
    }
    dio_pick found = pick_at(s, 7, 20);
    assert_true(found.has_scalar && !found.on_cap);
    assert_near(found.scalar, 10 + 990 * 7.5 / SIZE, 0.01);

    dio_override_many(r->scene, 1, &plate, NULL, &(dio_override_arrays){.scalars = &(float){680}});
    picture whole = draw(r, s, swatch_camera());
    for (uint32_t x = 0; x < SIZE; x++) assert_near(whole.color[x].g, 255 * 0.2, 0.6);
    assert_near(pick_at(s, 7, 20).scalar, 680, 0);
}

/* The colours are those of Matplotlib's viridis at 0, a half and 1. */
PICTURE_TEST(the_legend_shows_the_colours_of_the_fitted_range) {
    dio_scalar_style style = {DIO_COLOR_MAP_VIRIDIS, .bands = 3};
    assert_false(dio_scene_fit_scalars(r->scene, &style));
    dio_object plate = add_gradient(r);
    dio_override(r->scene, plate, &(dio_override_desc){DIO_FIELD_SCALAR, .scalar = -5});
    assert_true(dio_scene_fit_scalars(r->scene, &style) && style.low == -5 && style.high == 1000);
    dio_object_destroy(r->scene, plate);
    assert_true(
        dio_hud_legend(r->scene, &style, &(dio_legend_desc){.box.offset = {1, 1}, .height = 60}));
    picture p = draw_once(r, plain_view(96, 104), swatch_camera());
    const uint32_t from_top[] = {0xfde725, 0x21918c, 0x440154};
    for (uint32_t i = 0; i < 3; i++) {
        dio_rgba wanted = dio_srgb(from_top[i]),
                 given = dio_scalar_color(&style, 900 - 400 * (float)i);
        assert_color(&p, 18, 29 + 20 * i, ((dio_rgb){wanted.r, wanted.g, wanted.b}), 0.5);
        assert_memory_equal(&given, &wanted, sizeof given);
    }
}

static void assert_view_refused(rig *r, dio_view_desc desc, const char *cause) {
    assert_refused(r, !dio_is_null(dio_view_create(r->engine, &desc)), DIO_ERROR_ARGUMENT);
    assert_contains(r->last_error.message, cause);
}

static void assert_mesh_refused(rig *r, dio_mesh_desc desc, const char *cause) {
    assert_refused(r, !dio_is_null(dio_mesh_create(r->scene, &desc)), DIO_ERROR_ARGUMENT);
    assert_contains(r->last_error.message, cause);
}

PICTURE_TEST(bad_styles_and_scalars_are_refused_by_name) {
    assert_view_refused(r, (dio_view_desc){.section.planes[5].normal.y = NAN}, "section.planes");
    assert_view_refused(r, (dio_view_desc){.edges.width = 65}, "edges.width");
    assert_view_refused(r, (dio_view_desc){.point_size = -1}, "point_size");
    assert_view_refused(r, (dio_view_desc){.scalars = {.high = 1, .logarithmic = true}},
                        "scalars.low");
    dio_batch_desc batch = {{8, 8, .edges.kind = DIO_EDGES_ALL}};
    assert_refused(r, !dio_is_null(dio_batch_create(r->engine, &batch)), DIO_ERROR_ARGUMENT);
    assert_refused(r, dio_hud_legend(r->scene, &(dio_scalar_style){0}, NULL), DIO_ERROR_ARGUMENT);
    dio_mesh_desc mesh = swatch_mesh();
    mesh.scalars = (float[]){0, 0, NAN, 0};
    assert_mesh_refused(r, mesh, "vertex 2: its scalar");
    mesh.uvs[1] = mesh.uvs[0];
    assert_mesh_refused(r, mesh, "both scalars and second uvs");
}

int main(int argc, char **argv) {
    struct CMUnitTest tests[] = {
        picture_test(a_cut_solid_is_capped_in_its_own_colour_with_its_id),
        picture_test(a_face_in_the_plane_is_cut_cleanly),
        picture_test(a_cap_belongs_to_the_solid_that_holds_it),
        picture_test(caps_do_not_depend_on_the_clips),
        picture_test(open_meshes_are_capped_only_where_they_close_a_solid_between_them),
        picture_test(planes_keep_what_is_behind_all_and_a_cutaway_what_is_behind_any),
        picture_test(a_batch_cuts_each_world_as_a_view_does),
        picture_test(what_is_cut_away_casts_no_shadow),
        picture_test(feature_edges_are_creases_and_a_wireframe_adds_the_diagonals),
        picture_test(hidden_lines_are_removed_dashed_or_solid),
        picture_test(a_ball_has_only_its_silhouette_and_a_section_its_outline),
        picture_test(edges_follow_a_mesh_that_changes),
        picture_test(scalars_are_interpolated_and_then_mapped),
        picture_test(the_legend_shows_the_colours_of_the_fitted_range),
        picture_test(bad_styles_and_scalars_are_refused_by_name),
    };
    return run_picture_tests(argc, argv, tests, COUNT_OF(tests));
}
