/* How long debug shapes last, under ticks, pauses, rewinds and groups. */
#include "fixture.h"

static void draw(dio_scene *scene, double x, double duration, uint32_t group) {
    assert_true(dio_debug_sphere(dio_scene_debug(scene), AT(x), 1,
                                 STYLE(.duration = duration, .group = group)));
}

/* Commits, and counts the shapes then shown. */
static size_t shown_at(dio_scene *scene, double time) {
    assert_non_null(dio_scene_commit(scene, time));
    const dio_packet *all = dio_scene_snapshot(scene);
    return all->lasting_shapes.count + all->frame_shapes.count;
}

/* The ticks' times gather rounding, as a simulation's do. A shape that moves needs its tick. */
static void tick_at_20_hz(double start, int frames_per_second, double duration, bool moving) {
    dio_scene *scene = dio_scene_create(NULL);
    double tick = 0;
    for (int frame = 0; frame < 10 * frames_per_second; frame++) {
        double time = (double)frame / frames_per_second;
        while (tick <= time) {
            if (moving) dio_debug_set_time(dio_scene_debug(scene), start + tick);
            draw(scene, moving ? tick : 0, duration, 0);
            tick += 0.05;
        }
        if (frame == 100) draw(scene, -1, 0, 0);
        if (frame == 200) draw(scene, -2, 0.001, 0);
        assert_int_equal(shown_at(scene, start + time), 1 + (frame == 100 || frame == 200));
    }
    dio_scene_destroy(scene);
}

TEST(a_lifetime_of_one_tick_does_not_flicker) {
    const int rates[] = {60, 75, 144, 240};
    for (int i = 0; i < 8; i++) {
        tick_at_20_hz(0, rates[i / 2], 0.05, i % 2);
        tick_at_20_hz(0, rates[i / 2], 0.05f, i % 2);
        tick_at_20_hz(1e6, rates[i / 2], 0.05, i % 2);
    }
}

SCENE_TEST(a_pause_holds_lifetimes) {
    draw(scene, 0, 1, 0);
    assert_int_equal(shown_at(scene, 0), 1);
    for (int frame = 0; frame < 200; frame++) {
        draw(scene, frame, 0, 0);
        draw(scene, -1, 0.25, 0);
        assert_int_equal(shown_at(scene, 0.5), 3);
    }
    assert_int_equal(shown_at(scene, 0.999), 1);
    assert_int_equal(shown_at(scene, 1), 0);
}

SCENE_TEST(shapes_age_when_the_clock_runs_backward) {
    for (int frame = 0; frame < 100; frame++) {
        draw(scene, frame, 3, 0);
        assert_int_equal(shown_at(scene, 1000 - frame), frame < 2 ? frame + 1 : 3);
    }
    dio_debug_set_time(dio_scene_debug(scene), 901);
    draw(scene, -1, 1, 0);
    assert_int_equal(shown_at(scene, 0), 1);
    assert_int_equal(shown_at(scene, 1.5), 0);
}

SCENE_TEST(durations_count_from_a_tick) {
    dio_debug *worker = dio_debug_create();
    dio_debug_set_time(worker, 9);
    dio_debug_sphere(worker, AT(0), 1, STYLE(.duration = 2));
    dio_debug_sphere(worker, AT(1), 1, STYLE(.duration = 0.5));
    assert_true(dio_debug_submit(scene, worker));
    dio_debug_sphere(worker, AT(2), 1, STYLE(.duration = 2));
    assert_true(dio_debug_submit(scene, worker));
    dio_debug_destroy(worker);
    assert_int_equal(shown_at(scene, 10), 3);
    assert_int_equal(shown_at(scene, 10), 2);
    assert_int_equal(shown_at(scene, 11.01), 1);
    assert_int_equal(shown_at(scene, 12), 0);
}

SCENE_TEST(renewing_sends_nothing_and_never_shortens) {
    draw(scene, 0, 5, 0);
    assert_int_equal(dio_scene_commit(scene, 0)->lasting_shapes.count, 1);
    draw(scene, 0, 1, 0);
    commit_is_empty(scene);
    assert_int_equal(shown_at(scene, 4.9), 1);
    assert_int_equal(shown_at(scene, 5.1), 0);
}

SCENE_TEST(groups_stay_until_cleared) {
    draw(scene, 0, 0, 7);
    draw(scene, 0, 0, UINT32_MAX);
    draw(scene, 1, 1, 7);
    assert_int_equal(shown_at(scene, 0), 3);
    assert_int_equal(shown_at(scene, 1e9), 2);
    assert_true(dio_debug_clear(scene, 8) && dio_debug_clear(scene, 7));
    const dio_packet *packet = dio_scene_commit(scene, 0);
    const dio_packet_shape *record = RECORDS(packet, lasting_shapes, dio_packet_shape);
    assert_true(packet->lasting_shapes.count == 1 && record->index == 1 && !record->kind);

    draw(scene, 5, 0, 7);
    packet = dio_scene_commit(scene, 0);
    assert_int_equal(RECORDS(packet, lasting_shapes, dio_packet_shape)->index, 1);
    draw(scene, 6, 0, 0);
    dio_debug_clear(scene, 0);
    assert_int_equal(shown_at(scene, 0), 0);
}

SCENE_TEST(many_end_each_at_its_own_time) {
    enum { COUNT = 3000, SECONDS = 50 };
    uint32_t ends[COUNT];
    uint64_t seed = 3;
    for (uint32_t i = 0; i < COUNT; i++) {
        ends[i] = 1 + random_below(&seed, SECONDS);
        draw(scene, i, ends[i], 1 + i % 100);
    }
    for (uint32_t time = 0; time <= SECONDS; time++) {
        dio_debug_clear(scene, 1 + time);
        size_t expected = 0;
        for (uint32_t i = 0; i < COUNT; i++) expected += ends[i] > time && i % 100 > time;
        assert_int_equal(shown_at(scene, time), expected);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lifetime_of_one_tick_does_not_flicker),
        cmocka_unit_test(a_pause_holds_lifetimes),
        cmocka_unit_test(shapes_age_when_the_clock_runs_backward),
        cmocka_unit_test(durations_count_from_a_tick),
        cmocka_unit_test(renewing_sends_nothing_and_never_shortens),
        cmocka_unit_test(groups_stay_until_cleared),
        cmocka_unit_test(many_end_each_at_its_own_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
