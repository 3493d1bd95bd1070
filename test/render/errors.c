/* Each misuse of an engine is one reported error, and leaves the engine usable. */
#include "support/picture.h"
#include "support/props.h"

enum { SIZE = 8 };

static screen open_green_scene(rig *r) {
    add_swatch(r->scene, swatch_mesh(), (dio_material_desc){.color = {0, 1, 0, 1}, .unlit = true});
    rig_commit(r);
    return open_screen(r, plain_view(SIZE, SIZE));
}

static void check_is_green(picture p) {
    assert_int_equal(pixels_covered(&p), SIZE * SIZE);
    assert_color(&p, 3, 3, ((dio_rgb){0, 1, 0}), 0.5);
}

static void check_usable(rig *r, screen s) {
    check_is_green(draw(r, s, swatch_camera()));
}

static void check_reads_refused(rig *r, dio_view view, dio_status code) {
    uint8_t color[4 * SIZE * SIZE];
    uint32_t ids[SIZE * SIZE];
    float depth[SIZE * SIZE];
    assert_refused(r, dio_view_read_color(r->engine, view, color), code);
    assert_refused(r, dio_view_read_ids(r->engine, view, ids), code);
    assert_refused(r, dio_view_read_depth(r->engine, view, depth), code);
}

static void check_view_is_stale(rig *r, dio_view view) {
    dio_camera camera = swatch_camera();
    dio_view_desc desc = plain_view(SIZE, SIZE);
    dio_stats stats;
    assert_refused(r, dio_view_draw(r->engine, view, &camera), DIO_ERROR_STALE_ID);
    assert_refused(r, dio_view_wait(r->engine, view), DIO_ERROR_STALE_ID);
    assert_refused(r, dio_view_update(r->engine, view, &desc), DIO_ERROR_STALE_ID);
    assert_refused(r, dio_view_get(r->engine, view, &desc), DIO_ERROR_STALE_ID);
    assert_refused(r, dio_view_stats(r->engine, view, &stats), DIO_ERROR_STALE_ID);
    assert_refused(r, dio_view_destroy(r->engine, view), DIO_ERROR_STALE_ID);
    check_reads_refused(r, view, DIO_ERROR_STALE_ID);
}

PICTURE_TEST(a_destroyed_null_or_invented_view_is_stale) {
    screen destroyed = open_green_scene(r);
    dio_camera camera = swatch_camera();
    assert_true(dio_view_draw(r->engine, destroyed.view, &camera));
    close_screen(r, destroyed);
    screen successor = open_screen(r, plain_view(SIZE, SIZE));
    check_view_is_stale(r, destroyed.view);
    check_view_is_stale(r, (dio_view){0});
    check_view_is_stale(r, (dio_view){UINT32_MAX, 1});
    assert_int_equal(dio_engine_status(r->engine), DIO_ERROR_STALE_ID);
    assert_string_equal(dio_engine_error(r->engine), r->last_error.message);
    check_usable(r, successor);
}

PICTURE_TEST(a_missed_packet_is_refused_until_a_snapshot) {
    screen s = open_green_scene(r);
    dio_object box = add_box(r->scene, unlit(r->scene, RED), (dio_point){0}, (dio_vec3){3, 3, 3});
    assert_non_null(dio_scene_commit(r->scene, 0));
    dio_object_set_position(r->scene, box, (dio_point){0, 0, 1});
    assert_refused(r, dio_engine_apply(r->engine, dio_scene_commit(r->scene, 0)),
                   DIO_ERROR_ARGUMENT);
    dio_camera camera = swatch_camera();
    assert_true(dio_view_draw(r->engine, s.view, &camera));
    check_is_green(read_screen(r, s));

    assert_true(dio_engine_apply(r->engine, dio_scene_snapshot(r->scene)));
    picture caught_up = draw(r, s, camera);
    assert_int_equal(middle_id(&caught_up), box.index);
}

PICTURE_TEST(missing_arguments_are_refused) {
    screen s = open_green_scene(r);
    check_usable(r, s);
    assert_refused(r, dio_engine_apply(r->engine, NULL), DIO_ERROR_ARGUMENT);
    assert_refused(r, dio_view_draw(r->engine, s.view, NULL), DIO_ERROR_ARGUMENT);
    assert_refused(r, dio_view_read_color(r->engine, s.view, NULL), DIO_ERROR_ARGUMENT);
    assert_refused(r, dio_view_read_ids(r->engine, s.view, NULL), DIO_ERROR_ARGUMENT);
    assert_refused(r, dio_view_read_depth(r->engine, s.view, NULL), DIO_ERROR_ARGUMENT);
    check_usable(r, s);
}

PICTURE_TEST(an_impossible_camera_is_refused_and_keeps_the_last_picture) {
    screen s = open_green_scene(r);
    check_usable(r, s);
    const dio_camera cameras[] = {
        {.eye = {NAN, 0, 5}},
        {.eye = {0, 0, 5}, .target = {0, INFINITY, 0}},
        {.eye = {1, 2, 3}, .target = {1, 2, 3}},
        {.eye = {0, 0, 5}, .up = {0, NAN, 0}},
        {.eye = {0, 0, 5}, .fov = NAN},
        {.eye = {0, 0, 5}, .fov = -1},
        {.eye = {0, 0, 5}, .fov = 60}, /* degrees by mistake */
        {.eye = {0, 0, 5}, .ortho_height = NAN},
        {.eye = {0, 0, 5}, .ortho_height = INFINITY},
        {.eye = {0, 0, 5}, .near_clip = NAN},
        {.eye = {0, 0, 5}, .near_clip = -1},
        {.eye = {0, 0, 5}, .far_clip = NAN},
        {.eye = {0, 0, 5}, .near_clip = 3, .far_clip = 2},
    };
    for (size_t i = 0; i < COUNT_OF(cameras); i++) {
        assert_refused(r, dio_view_draw(r->engine, s.view, &cameras[i]), DIO_ERROR_ARGUMENT);
        assert_contains(r->last_error.message, "camera");
    }
    check_is_green(read_screen(r, s));
    check_usable(r, s);
}

static void check_settings_refused(rig *r, const dio_view_desc *descs, size_t count,
                                   dio_status code) {
    screen s = open_green_scene(r);
    for (size_t i = 0; i < count; i++) {
        assert_refused(r, !dio_is_null(dio_view_create(r->engine, &descs[i])), code);
        assert_refused(r, dio_view_update(r->engine, s.view, &descs[i]), code);
    }
    check_usable(r, s);
}

PICTURE_TEST(settings_past_the_limits_are_refused) {
    const dio_view_desc descs[] = {
        {DIO_MAX_VIEW_SIZE + 1, 1},
        {1, DIO_MAX_VIEW_SIZE + 1},
        {UINT32_MAX, UINT32_MAX},
        {1, 1, .samples = DIO_MAX_SAMPLES + 1},
    };
    check_settings_refused(r, descs, COUNT_OF(descs), DIO_ERROR_LIMIT);
}

PICTURE_TEST(meaningless_settings_are_refused) {
    const dio_view_desc descs[] = {
        {1, 1, .exposure = NAN},
        {1, 1, .detail_error = NAN},
        {1, 1, .detail_error = -1},
        {1, 1, .tonemap = 99},
        {1, 1, .background = 99},
        {1, 1, .background = DIO_BACKGROUND_COLOR, .background_color = {NAN}},
    };
    check_settings_refused(r, descs, COUNT_OF(descs), DIO_ERROR_ARGUMENT);
}

PICTURE_TEST(there_is_nothing_to_read_before_a_draw_or_after_a_resize) {
    screen s = open_green_scene(r);
    check_reads_refused(r, s.view, DIO_ERROR_ARGUMENT);
    check_usable(r, s);
    dio_view_desc smaller = plain_view(SIZE / 2, SIZE / 2);
    assert_true(dio_view_update(r->engine, s.view, &smaller));
    check_reads_refused(r, s.view, DIO_ERROR_ARGUMENT);
}

PICTURE_TEST(a_view_of_no_size_draws_nothing_and_comes_back) {
    screen s = open_green_scene(r);
    dio_camera camera = swatch_camera();
    const dio_view_desc empty[] = {plain_view(0, 0), plain_view(SIZE, 0), plain_view(0, SIZE)};
    const dio_view_desc restored = plain_view(SIZE, SIZE);
    for (size_t i = 0; i < COUNT_OF(empty); i++) {
        assert_true(dio_view_draw(r->engine, open_screen(r, empty[i]).view, &camera));
        assert_true(dio_view_update(r->engine, s.view, &empty[i]));
        assert_true(dio_view_draw(r->engine, s.view, &camera));
        assert_true(dio_view_wait(r->engine, s.view));
        assert_true(dio_view_update(r->engine, s.view, &restored));
        check_usable(r, s);
    }
}

PICTURE_TEST(an_unknown_device_is_named_in_the_error) {
    dio_vulkan_desc desc = rig_watch(r, (dio_vulkan_desc){.device = "Difference Engine"});
    assert_refused(r, dio_vulkan_create(&desc) != NULL, DIO_ERROR_DEVICE);
    assert_contains(r->last_error.message, "Difference Engine");
    check_usable(r, open_green_scene(r));
}

PICTURE_TEST(a_device_chosen_by_name_draws_before_any_packet) {
    const char *name = dio_engine_device(r->engine);
    dio_vulkan_desc desc = rig_watch(r, (dio_vulkan_desc){.device = name + 1});
    dio_engine *engine = dio_vulkan_create(&desc);
    assert_string_equal(dio_engine_device(engine), name);
    assert_string_equal(dio_engine_error(engine), "");

    screen s = open_screen_on(r, engine, plain_view(SIZE, SIZE));
    dio_camera camera = swatch_camera();
    assert_true(dio_view_draw(engine, s.view, &camera));
    picture p = read_screen(r, s);
    close_screen(r, s);
    dio_engine_destroy(engine);
    assert_int_equal(pixels_covered(&p), 0);
}

PICTURE_TEST(calls_on_a_null_engine_fail_harmlessly) {
    screen s = open_green_scene(r);
    dio_view_desc desc = plain_view(1, 1);
    dio_camera camera = swatch_camera();
    assert_false(dio_engine_apply(NULL, dio_scene_snapshot(r->scene)));
    assert_true(dio_is_null(dio_view_create(NULL, &desc)));
    assert_false(dio_view_update(NULL, s.view, &desc));
    assert_false(dio_view_get(NULL, s.view, &desc));
    assert_false(dio_view_draw(NULL, s.view, &camera));
    assert_false(dio_view_wait(NULL, s.view));
    assert_false(dio_view_read_color(NULL, s.view, (uint8_t[4]){0}));
    assert_false(dio_view_read_ids(NULL, s.view, &(uint32_t){0}));
    assert_false(dio_view_read_depth(NULL, s.view, &(float){0}));
    assert_false(dio_view_stats(NULL, s.view, &(dio_stats){0}));
    assert_false(dio_view_destroy(NULL, s.view));
    assert_false(dio_engine_fail(NULL, DIO_ERROR_FILE, "unheard"));
    assert_non_null(dio_engine_device(NULL));
    assert_non_null(dio_engine_error(NULL));
    dio_engine_destroy(NULL);
    check_usable(r, s);
}

int main(int argc, char **argv) {
    struct CMUnitTest tests[] = {
        picture_test(a_destroyed_null_or_invented_view_is_stale),
        picture_test(a_missed_packet_is_refused_until_a_snapshot),
        picture_test(missing_arguments_are_refused),
        picture_test(an_impossible_camera_is_refused_and_keeps_the_last_picture),
        picture_test(settings_past_the_limits_are_refused),
        picture_test(meaningless_settings_are_refused),
        picture_test(there_is_nothing_to_read_before_a_draw_or_after_a_resize),
        picture_test(a_view_of_no_size_draws_nothing_and_comes_back),
        picture_test(an_unknown_device_is_named_in_the_error),
        picture_test(a_device_chosen_by_name_draws_before_any_packet),
        picture_test(calls_on_a_null_engine_fail_harmlessly),
    };
    return run_picture_tests(argc, argv, tests, COUNT_OF(tests));
}
