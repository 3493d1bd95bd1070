/* Render scale, quality and the budget: softer, and otherwise the same picture. */
#include "support/marks.h"
#include "support/picks.h"
#include "support/rooms.h"

enum { SIZE = 96, FRAMES = 40 };

static dio_view_desc upscaled(dio_view_desc view, float render_scale) {
    view.temporal = true;
    view.samples = 32;
    view.render_scale = render_scale;
    return view;
}

static picture draw_frames(rig *r, screen s, dio_camera camera, int count) {
    for (int frame = 1; frame < count; frame++) {
        rig_commit(r);
        assert_true(dio_view_draw(s.engine, s.view, &camera));
    }
    return draw(r, s, camera);
}

static double mean_error(const picture *a, const picture *b) {
    double sum = 0;
    for (size_t i = 0; i < pixel_count(a); i++)
        sum += fabs(linear_light(a->color[i].g) - linear_light(b->color[i].g));
    return sum / (double)pixel_count(a);
}

/* What drawing at half the size would give at best, with no help from earlier frames. */
static picture in_blocks_of_four(rig *r, const picture *p) {
    picture blocky = *p;
    blocky.color = rig_allocate(r, pixel_count(p), sizeof(pixel));
    for (uint32_t y = 0; y < p->height; y++)
        for (uint32_t x = 0; x < p->width; x++) {
            double light = 0;
            for (uint32_t i = 0; i < 4; i++)
                light += light_at(p, (x & ~1u) + i % 2, (y & ~1u) + i / 2) / 4;
            blocky.color[place_of(p, x, y)].g = (uint8_t)lround(srgb_level(light));
        }
    return blocky;
}

PICTURE_TEST(upscaling_finds_detail_that_no_one_frame_has_at_rest_and_in_motion) {
    dio_material white = unlit(r->scene, WHITE);
    for (int bar = -8; bar <= 8; bar++) {
        dio_object made =
            add_box(r->scene, white, (dio_point){bar * 7.3, 0, 0}, (dio_vec3){3, 200, 1});
        dio_object_set_rotation(r->scene, made, dio_rotation((dio_vec3){0, 0, 1}, 0.3f));
    }
    dio_view_desc full = plain_view(SIZE, SIZE);
    full.samples = 64;
    for (int moves = 0; moves < 2; moves++) {
        screen s = open_screen(r, upscaled(full, 0.5f));
        dio_camera camera = {.eye.z = 100, .ortho_height = SIZE};
        picture p = {0};
        for (int frame = 0; frame < FRAMES; frame++) {
            camera.eye.x = camera.target.x = moves * frame * 0.37;
            p = draw(r, s, camera);
        }
        picture still = draw_once(r, full, camera), blocky = in_blocks_of_four(r, &still);
        double error = mean_error(&p, &still), without_history = mean_error(&blocky, &still);
        assert_in_picture(&p, error < (moves ? 0.8 : 0.5) * without_history, "%.4f, against %.4f",
                          error, without_history);
        assert_int_equal(p.stats.render_width, SIZE / 2);
        assert_int_equal(p.stats.render_height, SIZE / 2);
    }
}

PICTURE_TEST(an_outline_settles_at_rest) {
    dio_object ball = dio_object_create(
        r->scene, &(dio_object_desc){dio_mesh_sphere(r->scene, 30), unlit(r->scene, 0)});
    dio_override(r->scene, ball, &(dio_override_desc){DIO_FIELD_OUTLINE, .outline = {0, 1, 0, 1}});
    dio_view_desc full = plain_view(SIZE, SIZE);
    full.outline_width = 4;
    dio_camera camera = {.eye.z = 100, .ortho_height = SIZE};
    screen s = open_screen(r, upscaled(full, 0.5f));
    picture first = draw(r, s, camera), early = draw_frames(r, s, camera, 3),
            late = draw_frames(r, s, camera, 16), next = draw(r, s, camera);
    double before = mean_error(&first, &early), after = mean_error(&late, &next);
    assert_in_picture(&next, after < before / 4, "%.4f, against %.4f", after, before);
}

PICTURE_TEST(ids_depths_picks_and_selections_are_in_the_pixels_of_the_picture) {
    enum { WIDTH = 64, HEIGHT = 16 };
    dio_material white = unlit(r->scene, WHITE);
    dio_object left = add_strip(r, white, 8, 24, 10), right = add_strip(r, white, 40, 56, 30);
    screen s = open_screen(r, upscaled(plain_view(WIDTH, HEIGHT), 0.5f));
    picture p = draw(r, s, pixel_camera(WIDTH, HEIGHT));
    assert_int_equal(pixels_showing(&p, left), 16 * HEIGHT);
    assert_int_equal(p.ids[place_of(&p, 53, 3)], right.index);
    assert_near(p.depth[place_of(&p, 53, 3)], 70, 1e-3);
    dio_pick found = pick(s, 11, 5);
    assert_true(dio_is_same(found.object, left));
    assert_int_equal(found.x, 11);
    assert_int_equal(found.y, 5);
    assert_at(found.position, ((dio_point){11.5, HEIGHT - 5.5, 10}), 2);
    assert_true(dio_is_null(pick(s, 30, 5).object));
    assert_true(dio_is_same(pick_within(s, 36, 5, 6).object, right));
    dio_selection boxed = select_box(s, 30, 0, 63, 15);
    assert_int_equal(boxed.object_count, 1);
    assert_true(dio_is_same(boxed.objects[0], right));
}

PICTURE_TEST(lines_text_and_the_hud_are_drawn_at_full_size) {
    add_wall(r->scene, unlit(r->scene, BLUE), (dio_point){-99, -99, 0}, (dio_point){199, 199, 0});
    dio_debug *list = dio_scene_debug(r->scene);
    dio_debug_style lasting = {.group = 1};
    assert_true(dio_debug_line(list, (dio_point){5, 9, 1}, (dio_point){90, 30, 1}, &lasting));
    assert_true(dio_debug_line(list, (dio_point){5, 80, -1}, (dio_point){90, 90, -1}, &lasting));
    picture shown[2];
    for (int i = 0; i < 2; i++) {
        assert_true(dio_debug_text(list, (dio_point){48, 60, 1}, "Sharp", NULL));
        assert_true(
            dio_hud_panel(r->scene, &(dio_hud_panel_desc){{.offset = {3, 5}, .size = {1, 7}},
                                                          .color = {1, 0, 0, 1}}));
        dio_view_desc view = upscaled(plain_view(SIZE, SIZE), i ? 0.35f : 1);
        shown[i] = colors_of(r, draw_once(r, view, pixel_camera(SIZE, SIZE)));
    }
    assert_like_picture(&shown[1], &shown[0], (leeway){.levels = 3});
}

PICTURE_TEST(every_quality_keeps_a_sealed_room_dark_and_an_even_one_as_bright) {
    const dio_camera inside = {{0.6, 0.2, 1.2}, {-1, -0.5, -2}, .fov = 1.3f};
    for (int glows = 0; glows < 2; glows++) {
        rig_new_scene(r);
        light_evenly(r->scene, 50);
        add_box(r->scene, matte(r, grey(0.5), grey(0.1 * glows)), (dio_point){0},
                (dio_vec3){4, 3, 5});
        for (dio_quality quality = DIO_QUALITY_FULL; quality <= DIO_QUALITY_LOWEST; quality++) {
            dio_view_desc view = upscaled(lit_view(SIZE), 0);
            view.quality = quality;
            picture p = draw_frames(r, open_screen(r, view), inside, 3);
            double expected = 0.1 * glows / (1 - 0.5);
            assert_in_picture(&p, fabs(mean_light(&p) - expected) <= 0.06 * expected,
                              "quality %d: %.3f", quality, mean_light(&p));
        }
    }
}

PICTURE_TEST(each_lower_quality_takes_less_memory) {
    add_cubes(r, 30, (dio_point){0}, (dio_vec3){3, 1, 3});
    uint64_t before = UINT64_MAX;
    for (dio_quality quality = DIO_QUALITY_FULL; quality <= DIO_QUALITY_LOWEST; quality += 2) {
        dio_engine *engine = rig_add_engine(r, (dio_vulkan_desc){0});
        dio_view_desc view = {1920, 1080, .temporal = true, .no_indirect_light = true,
                              .quality = quality};
        picture p = draw(r, open_screen_on(r, engine, view), (dio_camera){.eye = {4, 5, 7}});
        assert_true(p.stats.gpu_bytes < before);
        before = p.stats.gpu_bytes;
    }
}

PICTURE_TEST(a_budget_lowers_the_quality_and_lets_it_come_back_with_no_flash) {
    enum { ENOUGH_DRAWS = 300 };
    add_wall(r->scene, unlit(r->scene, GREEN), (dio_point){-999, -999, 0},
             (dio_point){999, 999, 0});
    dio_view_desc view = upscaled(plain_view(SIZE, SIZE), 0);
    view.quality = DIO_QUALITY_HIGH;
    screen s = open_screen(r, view);
    dio_camera camera = pixel_camera(SIZE, SIZE);
    for (int is_easy = 0; is_easy < 2; is_easy++) {
        dio_quality expected = is_easy ? DIO_QUALITY_HIGH : DIO_QUALITY_LOWEST;
        view.budget_ms = is_easy ? 1e9f : 1e-9f;
        assert_true(dio_view_update(s.engine, s.view, &view));
        picture p = {0};
        for (int frame = 0; frame < ENOUGH_DRAWS; frame++) {
            camera.eye.x = camera.target.x += 0.1;
            p = draw(r, s, camera);
            assert_color(&p, 0, 0, ((dio_rgb){0, 1, 0}), 1);
            assert_color(&p, SIZE - 9, SIZE - 1, ((dio_rgb){0, 1, 0}), 1);
        }
        assert_int_equal(p.stats.quality, expected);
    }
    view.quality = DIO_QUALITY_FULL;
    assert_true(dio_view_update(s.engine, s.view, &view));
    assert_int_equal(draw(r, s, camera).stats.quality, DIO_QUALITY_FULL);
}

PICTURE_TEST(a_still_is_drawn_in_full_whatever_the_quality) {
    add_cubes(r, 30, (dio_point){0}, (dio_vec3){3, 1, 3});
    dio_camera camera = {.eye = {4, 5, 7}};
    dio_view_desc view = plain_view(SIZE, SIZE);
    picture full = draw_once(r, view, camera);
    view.quality = DIO_QUALITY_LOWEST, view.render_scale = 0.5f;
    picture p = draw_once(r, view, camera);
    assert_same_picture(&p, &full);
    assert_int_equal(p.stats.render_width, SIZE);
}

PICTURE_TEST(bad_settings_are_refused) {
    const dio_view_desc bad[] = {{8, 8, .quality = DIO_QUALITY_LOWEST + 1},
                                 {8, 8, .render_scale = 0.1f},
                                 {8, 8, .render_scale = 1.5f},
                                 {8, 8, .render_scale = NAN},
                                 {8, 8, .budget_ms = -1}};
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_refused(r, !dio_is_null(dio_view_create(r->engine, &bad[i])), DIO_ERROR_ARGUMENT);
}

int main(int argc, char **argv) {
    struct CMUnitTest tests[] = {
        picture_test(upscaling_finds_detail_that_no_one_frame_has_at_rest_and_in_motion),
        picture_test(an_outline_settles_at_rest),
        picture_test(ids_depths_picks_and_selections_are_in_the_pixels_of_the_picture),
        picture_test(lines_text_and_the_hud_are_drawn_at_full_size),
        picture_test(every_quality_keeps_a_sealed_room_dark_and_an_even_one_as_bright),
        picture_test(each_lower_quality_takes_less_memory),
        picture_test(a_budget_lowers_the_quality_and_lets_it_come_back_with_no_flash),
        picture_test(a_still_is_drawn_in_full_whatever_the_quality),
        picture_test(bad_settings_are_refused)};
    return run_picture_tests(argc, argv, tests, COUNT_OF(tests));
}
