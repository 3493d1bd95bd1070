/* Replays against the same scene drawn live. */
#include "sample.h"

#include <stdlib.h>

#define SCRATCH "replay.capture"

typedef struct picture {
    uint8_t color[SAMPLE_HEIGHT][SAMPLE_WIDTH][4];
    uint32_t ids[SAMPLE_HEIGHT][SAMPLE_WIDTH];
    float depth[SAMPLE_HEIGHT][SAMPLE_WIDTH];
} picture;

static picture picture_of(dio_engine *engine, dio_view view) {
    picture read = {0};
    if (!dio_view_read_color(engine, view, read.color[0][0]) ||
        !dio_view_read_ids(engine, view, read.ids[0]) ||
        !dio_view_read_depth(engine, view, read.depth[0]))
        fail_msg("%s", dio_engine_error(engine));
    return read;
}

/* Draws the film, and records it beside that from frame `first` on. */
static void film_live(dio_engine *engine, dio_view_desc settings, uint32_t first, picture *live) {
    dio_engine *capture = dio_capture_create(&(dio_capture_desc){SCRATCH});
    dio_view view = dio_view_create(engine, &settings), twin = dio_view_create(capture, &settings);
    sample film = sample_create();
    dio_camera camera = sample_camera();
    dio_engine_leave_scene(engine);
    for (uint32_t frame = 0; frame < SAMPLE_FRAMES; frame++) {
        const dio_packet *packet = sample_commit(&film, frame);
        assert_true(dio_engine_apply(engine, packet) && dio_view_draw(engine, view, &camera));
        live[frame] = picture_of(engine, view);
        if (frame == first && first > 0) packet = dio_scene_snapshot(film.scene);
        if (frame >= first)
            assert_true(dio_engine_apply(capture, packet) && dio_view_draw(capture, twin, &camera));
    }
    dio_view_destroy(engine, view);
    dio_scene_destroy(film.scene);
    dio_engine_destroy(capture);
}

static dio_replay *open_whole(const char *path, uint32_t frame_count) {
    dio_error error;
    dio_replay *replay = dio_replay_create(&(dio_replay_desc){path}, &error);
    if (!replay) fail_msg("%s", error.message);
    assert_int_equal(dio_replay_describe(replay).frame_count, frame_count);
    assert_false(dio_replay_describe(replay).cut_short);
    return replay;
}

static void check_replay(dio_engine *engine, dio_view_desc settings, uint32_t first) {
    picture live[SAMPLE_FRAMES];
    film_live(engine, settings, first, live);
    assert_memory_not_equal(&live[2], &live[3], sizeof *live);
    dio_replay *replay = open_whole(SCRATCH, SAMPLE_FRAMES - first);
    for (const char *order = "3123302"; *order; order++) {
        uint32_t frame = (uint32_t)(*order - '0');
        if (frame < first) continue;
        picture played = picture_of(engine, dio_replay_draw(replay, engine, frame - first));
        assert_memory_equal(&played, &live[frame], sizeof played);
    }
    assert_true(dio_replay_seek(replay, engine, 0, &(dio_replay_frame){0}));
    assert_true(dio_replay_seek(replay, engine, 2 - first, &(dio_replay_frame){0}));
    picture after_seek = picture_of(engine, dio_replay_draw(replay, engine, 3 - first));
    assert_memory_equal(&after_seek, &live[3], sizeof after_seek);
    dio_replay_destroy(replay);
}

static void one_replay_cannot_go_on_from_another(void **engine) {
    picture live[SAMPLE_FRAMES];
    film_live(*engine, sample_view(), 0, live);
    dio_replay *first = open_whole(SCRATCH, SAMPLE_FRAMES),
               *second = open_whole(SCRATCH, SAMPLE_FRAMES);
    dio_engine *shared = dio_capture_create(&(dio_capture_desc){"copy.capture"});
    dio_replay_frame frame;
    assert_true(dio_replay_seek(first, shared, 0, &frame) &&
                dio_replay_seek(second, shared, 0, &frame));
    assert_false(dio_replay_seek(first, shared, 1, &frame));
    assert_contains(dio_engine_error(shared), "from another scene");
    dio_replay_destroy(first);
    dio_replay_destroy(second);
    dio_engine_destroy(shared);
}

static void frames_in_any_order_equal_the_live_ones(void **engine) {
    check_replay(*engine, sample_view(), 0);
}

static void a_capture_can_start_late(void **engine) {
    check_replay(*engine, sample_view(), 1);
}

static void temporal_views_get_their_history(void **engine) {
    dio_view_desc settings = sample_view();
    settings.temporal = true;
    check_replay(*engine, settings, 0);
    settings.quality = DIO_QUALITY_LOW;
    check_replay(*engine, settings, 0);
}

/* A monitor in world 3 that shows a calibrated view of a ball, with that view laid over it too. */
static dio_view draw_monitor(dio_engine *engine) {
    dio_scene *scene = dio_scene_create(NULL);
    dio_texture target = dio_texture_create_target(scene, NULL);
    dio_material shown =
        dio_material_create(scene, &(dio_material_desc){.color_map = {target}, .unlit = true});
    dio_object_create(scene, &(dio_object_desc){dio_mesh_sphere(scene, 1)});
    dio_object_create(
        scene, &(dio_object_desc){dio_mesh_quad(scene, 4, 4), shown, .world = 3, .layers = 2});
    dio_view main_view =
        dio_view_create(engine, &(dio_view_desc){SAMPLE_WIDTH, SAMPLE_HEIGHT, .layers = 2});
    dio_view small = dio_view_create(engine, &(dio_view_desc){20, 20, .target = target, .layers = 1,
                                                              .intrinsics = {20, 30, 5, 12}});
    const dio_draw draws[] = {{main_view, {.eye.z = 5, .world = 3}},
                              {small, {.eye.z = 4}, main_view, 70, 3}};
    dio_engine_leave_scene(engine);
    assert_true(dio_engine_apply(engine, dio_scene_commit(scene, 0)) &&
                dio_view_draw_many(engine, 2, draws));
    dio_scene_destroy(scene);
    return main_view;
}

static void views_drawn_together_are_one_frame(void **engine) {
    picture live = picture_of(*engine, draw_monitor(*engine));
    assert_int_not_equal(live.ids[SAMPLE_HEIGHT / 2][SAMPLE_WIDTH / 2], 0);
    dio_engine *capture = dio_capture_create(&(dio_capture_desc){SCRATCH});
    draw_monitor(capture);
    dio_engine_destroy(capture);
    dio_replay *replay = open_whole(SCRATCH, 1);
    assert_true(dio_replay_describe(replay).has_targets);
    picture played = picture_of(*engine, dio_replay_draw(replay, *engine, 0));
    assert_memory_equal(&played, &live, sizeof played);
    dio_replay_destroy(replay);
}

static void check_red_square(const picture *seen, uint32_t frame) {
    for (uint32_t y = 47; y <= 56; y++)
        for (uint32_t x = 7 + 8 * frame; x <= 16 + 8 * frame; x++) {
            bool inside = y > 47 && y < 56 && x > 7 + 8 * frame && x < 16 + 8 * frame;
            assert_int_equal(memcmp(seen->color[y][x], (uint8_t[]){255, 0, 0, 255}, 4) == 0,
                             inside);
            if (inside) assert_near(seen->depth[y][x], 10, 1e-3);
        }
}

static void version_1_plays_in_every_release(void **engine) {
    picture live[SAMPLE_FRAMES];
    film_live(*engine, sample_view(), 0, live);
    dio_replay *replay = open_whole(RELEASED "every_record.capture", SAMPLE_FRAMES);
    for (uint32_t frame = 0; frame < SAMPLE_FRAMES; frame++) {
        picture played = picture_of(*engine, dio_replay_draw(replay, *engine, frame));
        check_red_square(&played, frame);
        assert_memory_equal(played.ids, live[frame].ids, sizeof played.ids);
        assert_memory_equal(played.color[SAMPLE_TEXT_ROWS], live[frame].color[SAMPLE_TEXT_ROWS],
                            (SAMPLE_HEIGHT - SAMPLE_TEXT_ROWS) * sizeof *played.color);
        uint32_t ink = 0;
        for (uint32_t x = 44; x < 52; x++) ink += played.color[6][x][1];
        assert_true(ink > 100);
    }
    dio_replay_destroy(replay);
}

/* Each picture is the one that 0.1.0 drew as it recorded the capture. */
static void check_released(dio_engine *engine, const char *capture, const char *picture_path) {
    dio_image expected = {0};
    assert_true(dio_image_load(picture_path, &expected, NULL));
    size_t size = (size_t)expected.width * expected.height * 4, difference = 0;
    uint8_t *played = test_malloc(size);
    dio_replay *replay = open_whole(capture, 1);
    assert_true(dio_view_read_color(engine, dio_replay_draw(replay, engine, 0), played));
    for (size_t i = 0; i < size; i++) difference += (size_t)abs(played[i] - expected.pixels[i]);
    assert_near((double)difference / (double)size, 0, 0.5);
    dio_replay_destroy(replay);
    test_free(played);
    dio_image_destroy(&expected);
}

static void captures_of_0_1_0_keep_the_look_that_they_recorded(void **engine) {
    check_released(*engine, RELEASED "effects.capture", RELEASED "effects.png");
    check_released(*engine, RELEASED "debug.capture", RELEASED "debug.png");
}

static int start_engine(void **engine) {
    *engine = dio_vulkan_create(&(dio_vulkan_desc){.validate = VALIDATES});
    return *engine == NULL;
}

static int stop_engine(void **engine) {
    dio_status status = dio_engine_status(*engine);
    dio_engine_destroy(*engine);
    return status != DIO_OK;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frames_in_any_order_equal_the_live_ones),
        cmocka_unit_test(one_replay_cannot_go_on_from_another),
        cmocka_unit_test(a_capture_can_start_late),
        cmocka_unit_test(temporal_views_get_their_history),
        cmocka_unit_test(views_drawn_together_are_one_frame),
        cmocka_unit_test(version_1_plays_in_every_release),
        cmocka_unit_test(captures_of_0_1_0_keep_the_look_that_they_recorded),
    };
    return cmocka_run_group_tests(tests, start_engine, stop_engine);
}
