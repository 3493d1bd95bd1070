/* Events: each is reported once, by the commit that reaches it. */
#include "walker.h"

#include <stdio.h>

/* Commits, and spells the events: each name, with its count unless that is 1. */
static const char *heard_at(dio_scene *scene, double time) {
    static char text[256];
    size_t count, used = 0;
    assert_non_null(dio_scene_commit(scene, time));
    const dio_playback_event *events = dio_playback_events(scene, &count);
    text[0] = '\0';
    for (size_t i = 0; i < count; i++) {
        used += snprintf(text + used, sizeof text - used, "%s", events[i].name);
        if (events[i].count != 1)
            used += snprintf(text + used, sizeof text - used, "%u", events[i].count);
    }
    return text;
}

#define assert_heard(time, expected) assert_string_equal(heard_at(scene, time), expected)

/* The walk's start, left foot, right foot and end. */
static void add_steps(dio_scene *scene, dio_model model) {
    assert_true(ADD_EVENTS({"walk", "R", 0.7f}, {"walk", "S", 0}));
    assert_true(ADD_EVENTS({"walk", "E", 1}, {"walk", "L", 0.3f}));
}

WALKER_TEST(a_loop_reports_each_event_in_the_frame_that_reaches_it) {
    add_steps(scene, model);
    PLAY(walker, "walk", .layer = 2, .weight = 0.5f);
    assert_heard(0, "S");
    const char *const in_frame[10] = {"ES", "", "", "L", "", "", "", "R", "", ""};
    for (int frame = 1; frame <= 100; frame++) assert_heard(frame * 0.1, in_frame[frame % 10]);
    assert_heard(10, "");
    assert_heard(10.5, "L");
    size_t count;
    const dio_playback_event *step = dio_playback_events(scene, &count);
    assert_true(dio_is_same(step->character, walker) && step->layer == 2 &&
                step->clip_index == WALK && step->weight == 0.5f);
    assert_near(step->time, 10.3, 1e-6);
}

WALKER_TEST(a_long_frame_counts_what_it_passed) {
    add_steps(scene, model);
    PLAY(walker, "walk", .offset = 0.1);
    assert_heard(0, "");
    assert_heard(2.4, "R2E2S2L3");
    assert_heard(1e9 + 2.4, "R1000000000E1000000000S1000000000L1000000000");
    assert_heard(1e300, "");
}

WALKER_TEST(backwards_they_come_in_reverse) {
    add_steps(scene, model);
    PLAY(walker, "walk", .offset = 0.5, .speed = -1);
    assert_heard(0, "");
    assert_heard(0.2, "L");
    assert_heard(0.9, "SER");
    assert_heard(0.6, "R");
    dio_playback_set_speed(scene, walker, 0, 1);
    assert_heard(0.8, "R");
    assert_heard(0.9, "");
}

WALKER_TEST(a_clip_played_once_reports_its_end_once) {
    add_steps(scene, model);
    PLAY(walker, "walk", .repeat = DIO_REPEAT_ONCE);
    assert_heard(0, "S");
    assert_heard(5, "LRE");
    dio_playback_set_speed(scene, walker, 0, -1);
    assert_heard(6, "");
    assert_heard(9, "RLS");
    PLAY(walker, "walk", .repeat = DIO_REPEAT_ONCE, .speed = -1);
    assert_heard(10, "E");
    ADD_EVENTS({"stand", "P"});
    for (int i = 0; i < 2; i++) {
        PLAY(walker, "stand");
        assert_heard(10, "P");
        assert_heard(10, "");
    }
}

WALKER_TEST(ping_pong_meets_its_ends_once) {
    add_steps(scene, model);
    PLAY(walker, "walk", .repeat = DIO_REPEAT_PING_PONG);
    assert_heard(0, "S");
    assert_heard(1, "LRE");
    assert_heard(1.5, "R");
    assert_heard(2.5, "LSL");
    assert_heard(6.8, "E2R2L2S2L2R3");
    dio_playback_set_speed(scene, walker, 0, -1);
    assert_heard(7.5, "ER");
    assert_heard(8.4, "RER");
}

WALKER_TEST(a_seek_reports_only_what_it_lands_on) {
    add_steps(scene, model);
    PLAY(walker, "walk", .offset = 0.1);
    assert_heard(0, "");
    dio_playback_seek(scene, walker, 0, 0.8);
    assert_heard(0.1, "");
    assert_heard(0.4, "ES");
    dio_playback_pause(scene, walker, 0, true);
    for (int i = 0; i < 3; i++) {
        dio_playback_seek(scene, walker, 0, 0.7);
        assert_heard(0.5, i == 0 ? "R" : "");
    }
    dio_playback_pause(scene, walker, 0, false);
    assert_heard(5, "");
    assert_heard(5.1, "");
}

WALKER_TEST(a_layer_reports_what_it_was_last_told_to_play) {
    add_steps(scene, model);
    ADD_EVENTS({"run", "r", 0.1f});
    PLAY(walker, "walk", .offset = 0.1);
    assert_heard(0, "");
    PLAY(walker, "run", .fade = 2);
    assert_heard(0.25, "L");
    assert_heard(1.25, "r2");
    dio_playback_stop(scene, walker, 0, 1);
    assert_heard(1.5, "r");
    assert_heard(2, "");
}

WALKER_TEST(a_layer_that_does_not_show_is_silent) {
    add_steps(scene, model);
    PLAY(walker, "walk", .offset = 0.1);
    PLAY(walker, "stand", .layer = 1, .mask_joint = "gauge");
    assert_heard(0, "");
    dio_playback_set_mask(scene, walker, 1, NULL);
    assert_heard(1, "LRES");
    dio_playback_stop(scene, walker, 1, 0);
    assert_heard(2, "");
    dio_playback_set_weight(scene, walker, 0, 0);
    assert_heard(3, "LRES");
    assert_heard(4, "");
}

/* The clips' steps are up to a tenth of a cycle apart, one pair of them across the loop's end. */
WALKER_TEST(a_blend_space_takes_each_step_once_however_it_moves) {
    ADD_EVENTS({"walk", "L", 0.45f}, {"walk", "R", 0.97f}, {"run", "L", 0.275f},
               {"run", "R", 0.02f});
    for (int way = -1; way <= 1; way += 2) {
        uint64_t seed = 3;
        double phase = 0.25, start = 100.0 * (way + 1);
        int steps = 0;
        dio_playback_stop(scene, walker, 0, 0);
        dio_scene_commit(scene, start);
        PLAY(walker, .blend_space = "gait", .offset = phase, .speed = (float)way);
        for (int frame = 0; frame < 6000; frame++) {
            float x = random_unit(&seed);
            move_to(scene, walker, x, 0);
            const char *heard = heard_at(scene, start + frame / 60.0);
            if (*heard) assert_string_equal(heard, (steps++ % 2 == 0) == (way > 0) ? "L" : "R");
            phase += way / 60.0 / (1 - 0.5 * x);
        }
        assert_near(steps, 2 * fabs(phase - 0.25), 1);
    }
}

WALKER_TEST(a_blend_space_goes_by_the_clip_that_weighs_most) {
    ADD_EVENTS({"walk", "w", 0.5f}, {"run", "r", 0.3f});
    ADD_SPACE("all", {"strafe", {-1}}, {"walk", {0}}, {"run", {1}});
    PLAY(walker, .blend_space = "all", .blend_position = {-0.9f});
    assert_heard(0, "");
    move_to(scene, walker, 0, 0);
    assert_heard(1.9, "");
    move_to(scene, walker, 1, 0);
    assert_heard(2.45, "w");
    assert_heard(2.55, "");
    assert_heard(3.05, "r");
}

WALKER_TEST(events_reach_a_playing_crowd_and_outlast_it) {
    dio_object crowd[300];
    double offsets[COUNT_OF(crowd)];
    for (size_t i = 0; i < COUNT_OF(crowd); i++) offsets[i] = i % 3 == 0 ? 0.4 : 0;
    dio_spawn_many(scene, model, COUNT_OF(crowd), NULL, NULL, crowd);
    dio_play_many(scene, COUNT_OF(crowd), crowd, NULL, offsets, NULL);
    dio_scene_commit(scene, 0);
    ADD_EVENTS({"walk", "step", 0.5f});
    dio_scene_commit(scene, 0);
    assert_int_equal(dio_scene_commit(scene, 0.2)->poses.count, 0);
    size_t count;
    const dio_playback_event *events = dio_playback_events(scene, &count);
    assert_int_equal(count, 100);
    dio_object_destroy_many(scene, COUNT_OF(crowd), crowd);
    dio_object_destroy(scene, walker);
    dio_model_destroy(scene, model);
    for (size_t i = 0; i < count; i++) {
        assert_true(dio_is_same(events[i].character, crowd[3 * i]));
        assert_string_equal(events[i].name, "step");
    }
    assert_heard(5, "");
}

WALKER_TEST(mistakes_name_their_cause_and_add_nothing) {
    BAD(ADD_EVENTS({"walk", "a"}, {"run", "b", 0.75f}),
        "model \"walker\": event 1: time is 0.75, but must be at most 0.5");
    BAD(ADD_EVENTS({"walk"}), "model \"walker\": event 0: its name is null");
    BAD(ADD_EVENTS({.name = "a", .clip_index = 4}),
        "model \"walker\": event 0: there is no clip 4; it has \"walk\", \"run\", \"strafe\", "
        "\"stand\"");
    BAD(dio_model_add_events(scene, model, 1, NULL),
        "model \"walker\": the array of events is null");
    BAD(dio_playback_events(scene, NULL), "events: count is null");
    PLAY(walker, "walk");
    assert_heard(0, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_loop_reports_each_event_in_the_frame_that_reaches_it),
        cmocka_unit_test(a_long_frame_counts_what_it_passed),
        cmocka_unit_test(backwards_they_come_in_reverse),
        cmocka_unit_test(a_clip_played_once_reports_its_end_once),
        cmocka_unit_test(ping_pong_meets_its_ends_once),
        cmocka_unit_test(a_seek_reports_only_what_it_lands_on),
        cmocka_unit_test(a_layer_reports_what_it_was_last_told_to_play),
        cmocka_unit_test(a_layer_that_does_not_show_is_silent),
        cmocka_unit_test(a_blend_space_takes_each_step_once_however_it_moves),
        cmocka_unit_test(a_blend_space_goes_by_the_clip_that_weighs_most),
        cmocka_unit_test(events_reach_a_playing_crowd_and_outlast_it),
        cmocka_unit_test(mistakes_name_their_cause_and_add_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
