/* Which frames a debug shape is in. Each shape is a dash in a column of its own. */
#include "support/blends.h"
#include "support/marks.h"

enum { PLACES = 4, WIDTH = 8 * PLACES, HEIGHT = 8 };

static void add_dash(dio_debug *list, int place, dio_debug_style style) {
    style.color = (dio_rgba){1, 1, 1, 0.4f};
    style.width = 4;
    dio_debug_line(list, (dio_point){8 * place + 4, 0, 0}, (dio_point){8 * place + 4, HEIGHT, 0},
                   &style);
}

/* `copies` has a digit for each place: how many dashes are drawn there. */
static void check_dashes(const picture *p, const char *copies) {
    for (uint32_t place = 0; place < PLACES; place++) {
        float light = 1 - powf(0.6f, (float)(copies[place] - '0'));
        assert_color(p, 8 * place + 4, HEIGHT / 2, ((dio_rgb){light, light, light}), 1);
    }
}

static void check_dashes_at(rig *r, screen s, double time, const char *copies) {
    r->time = time;
    picture p = draw(r, s, pixel_camera(WIDTH, HEIGHT));
    check_dashes(&p, copies);
}

/* Ticks at 20 Hz and frames at 144 Hz come back into step every quarter of a second. */
enum { FRAMES = 144, BRIEF_FRAME = 50 };

static bool starts_tick(int frame) {
    return frame == 0 || frame * 20 / 144 != (frame - 1) * 20 / 144;
}

PICTURE_TEST(a_shape_that_lasts_one_tick_neither_flickers_nor_doubles) {
    screen s = open_screen(r, plain_view(WIDTH, HEIGHT));
    dio_debug *list = dio_scene_debug(r->scene);
    for (int frame = 0; frame < FRAMES; frame++) {
        if (starts_tick(frame)) add_dash(list, 0, (dio_debug_style){.duration = 0.05});
        if (frame == BRIEF_FRAME) {
            add_dash(list, 1, (dio_debug_style){0});
            add_dash(list, 2, (dio_debug_style){.duration = 0.001});
        }
        check_dashes_at(r, s, frame / 144.0, frame == BRIEF_FRAME ? "1110" : "1000");
    }
}

PICTURE_TEST(a_shape_that_moves_each_tick_is_in_one_place_in_every_frame) {
    screen s = open_screen(r, plain_view(WIDTH, HEIGHT));
    dio_debug *list = dio_scene_debug(r->scene);
    for (int frame = 0; frame < FRAMES; frame++) {
        int tick = frame * 20 / 144;
        if (starts_tick(frame)) {
            dio_debug_set_time(list, tick / 20.0);
            add_dash(list, tick % PLACES, (dio_debug_style){.duration = 0.05});
        }
        char copies[] = "0000";
        copies[tick % PLACES] = '1';
        check_dashes_at(r, s, frame / 144.0, copies);
    }
}

PICTURE_TEST(every_view_gets_a_shape_and_a_pause_does_not_age_it) {
    screen first = open_screen(r, plain_view(WIDTH, HEIGHT)),
           second = open_screen(r, plain_view(WIDTH, HEIGHT));
    add_dash(dio_scene_debug(r->scene), 0, (dio_debug_style){0});
    add_dash(dio_scene_debug(r->scene), 1, (dio_debug_style){.duration = 1});
    check_dashes_at(r, first, 0, "1100");
    dio_camera camera = pixel_camera(WIDTH, HEIGHT);
    assert_true(dio_view_draw(second.engine, second.view, &camera));
    picture p = read_screen(r, second);
    check_dashes(&p, "1100");

    r->time = 0.5;
    for (int frame = 0; frame < 200; frame++) rig_commit(r);
    check_dashes_at(r, first, 0.5, "0100");
    check_dashes_at(r, second, 0.999, "0100");
    check_dashes_at(r, first, 1, "0000");
}

PICTURE_TEST(groups_stay_until_cleared_and_reach_an_engine_that_joins_late) {
    screen s = open_screen(r, plain_view(WIDTH, HEIGHT));
    dio_debug *list = dio_debug_create();
    for (int place = 0; place < PLACES; place++)
        add_dash(list, place,
                 (dio_debug_style){.group = 1 + place % 2, .duration = place == 3 ? 5 : 0});
    dio_debug_submit(r->scene, list);
    dio_debug_destroy(list);
    check_dashes_at(r, s, 0, "1111");
    check_dashes_at(r, s, 1e6, "1110");
    dio_debug_clear(r->scene, 1);
    check_dashes_at(r, s, 1e6, "0100");
    screen late =
        open_screen_on(r, rig_add_engine(r, (dio_vulkan_desc){0}), plain_view(WIDTH, HEIGHT));
    check_dashes_at(r, late, 1e6, "0100");
    dio_debug_clear(r->scene, 0);
    check_dashes_at(r, late, 1e6, "0000");
}

int main(int argc, char **argv) {
    struct CMUnitTest tests[] = {
        picture_test(a_shape_that_lasts_one_tick_neither_flickers_nor_doubles),
        picture_test(a_shape_that_moves_each_tick_is_in_one_place_in_every_frame),
        picture_test(every_view_gets_a_shape_and_a_pause_does_not_age_it),
        picture_test(groups_stay_until_cleared_and_reach_an_engine_that_joins_late),
    };
    return run_picture_tests(argc, argv, tests, COUNT_OF(tests));
}
