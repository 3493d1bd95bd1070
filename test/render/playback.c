/* What is drawn follows the clock and the controls: repeats, fades, layers and the host's poses. */
#include "support/puppet.h"

/* A puppet, whose random clips last two seconds, and a view of it. */
typedef struct show {
    rig *rig;
    actor puppet;
    screen screen;
} show;

static show open_show(rig *r, dio_play_desc first) {
    show s = {r, add_puppet(r, (puppet_recipe){.own_clip = leap_clip()}),
              open_screen(r, exact_view(64, 64))};
    play(r, &s.puppet, first);
    rig_commit(r);
    return s;
}

static void check_pose(show *s, double scene_time) {
    s->rig->time = scene_time;
    assert_stands_as_expected(s->rig, s->screen, &s->puppet);
}

static void check_clip_time(show *s, double scene_time, double clip_time) {
    expect_clip(&s->puppet, LINEAR_CLIP, clip_time);
    check_pose(s, scene_time);
}

static void blend_clip(show *s, uint32_t clip, double time, double share, size_t first,
                       size_t last) {
    actor other = understudy(s->rig, &s->puppet);
    expect_clip(&other, clip, time);
    for (size_t node = first; node <= last; node++) blend_node(&s->puppet, &other, node, share);
}

PICTURE_TEST(a_loop_starts_at_its_offset_and_runs_at_its_speed) {
    r->time = 10;
    show s = open_show(r, (dio_play_desc){.speed = 1.5f, .offset = 0.7});
    check_clip_time(&s, 10, 0.7);
    check_clip_time(&s, 10.5, 1.45);
    check_clip_time(&s, 11.4, 0.8);
    check_clip_time(&s, 9, 1.2);
}

PICTURE_TEST(a_loop_runs_backwards_from_a_negative_offset) {
    show s = open_show(r, (dio_play_desc){.speed = -1, .offset = -4.5});
    check_clip_time(&s, 0, 1.5);
    check_clip_time(&s, 1.8, 1.7);
}

PICTURE_TEST(a_clip_played_once_holds_its_end_either_way) {
    show s = open_show(r, (dio_play_desc){.repeat = DIO_REPEAT_ONCE});
    check_clip_time(&s, 1.3, 1.3);
    check_clip_time(&s, 2, 2);
    check_clip_time(&s, 1e6, 2);
    play(r, &s.puppet, (dio_play_desc){.repeat = DIO_REPEAT_ONCE, .speed = -2});
    check_clip_time(&s, 1e6, 2);
    check_clip_time(&s, 1e6 + 0.3, 1.4);
    check_clip_time(&s, 2e6, 0);
}

PICTURE_TEST(ping_pong_turns_at_both_ends) {
    show s = open_show(r, (dio_play_desc){.repeat = DIO_REPEAT_PING_PONG, .offset = 1});
    const double moments[][2] = {{0.6, 1.6}, {1, 2}, {1.7, 1.3}, {3, 0}, {3.9, 0.9}, {401.5, 1.5}};
    for (size_t i = 0; i < COUNT_OF(moments); i++)
        check_clip_time(&s, moments[i][0], moments[i][1]);
}

PICTURE_TEST(pause_seek_and_speed_take_over_from_where_the_clip_is) {
    show s = open_show(r, (dio_play_desc){0});
    dio_object puppet = s.puppet.object;
    dio_playback_pause(r->scene, puppet, 0, true);
    check_clip_time(&s, 0.8, 0.8);
    check_clip_time(&s, 5, 0.8);
    dio_playback_seek(r->scene, puppet, 0, 1.25);
    check_clip_time(&s, 6, 1.25);
    dio_playback_pause(r->scene, puppet, 0, false);
    check_clip_time(&s, 7, 1.25);
    dio_playback_set_speed(r->scene, puppet, 0, -0.5f);
    check_clip_time(&s, 7.5, 1.75);
    check_clip_time(&s, 9.5, 0.75);
}

PICTURE_TEST(time_is_exact_after_weeks_and_on_a_calendar_clock) {
    const double starts[] = {0, 1.8e9};
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        rig_new_scene(r);
        r->time = starts[i];
        show s = open_show(r, (dio_play_desc){.speed = 1.1f});
        for (int days = 1; days < 100; days *= 3) {
            double passed = days * 86400.37;
            check_clip_time(&s, starts[i] + passed, fmod(passed * 1.1f, 2));
        }
    }
}

PICTURE_TEST(a_cross_fade_blends_joints_and_not_matrices) {
    show s = open_show(r, (dio_play_desc){0});
    r->time = 0.5;
    play(r, &s.puppet, (dio_play_desc){.clip_index = CUBIC_CLIP, .offset = 0.4, .fade = 1});
    for (int step = 0; step < 6; step++) {
        double passed = step / 4.0;
        expect_clip(&s.puppet, LINEAR_CLIP, 0.5 + passed);
        blend_clip(&s, CUBIC_CLIP, 0.4 + passed, fmin(passed, 1), 0, PUPPET_GLOVE);
        check_pose(&s, 0.5 + passed);
    }
}

PICTURE_TEST(stopping_fades_to_rest) {
    show s = open_show(r, (dio_play_desc){0});
    dio_playback_stop(r->scene, s.puppet.object, 0, 2);
    check_clip_time(&s, 1, 1);
    expect_rest(&s.puppet);
    blend_clip(&s, LINEAR_CLIP, 1.5, 0.75, 0, PUPPET_GLOVE);
    check_pose(&s, 1.5);
    expect_rest(&s.puppet);
    check_pose(&s, 3.5);
}

PICTURE_TEST(a_higher_layer_moves_only_the_joints_of_its_mask) {
    show s = open_show(r, (dio_play_desc){0});
    play(r, &s.puppet,
         (dio_play_desc){.clip_index = CUBIC_CLIP, .layer = 1, .weight = 0.75f, .mask_joint = "2"});
    rig_commit(r);
    expect_clip(&s.puppet, LINEAR_CLIP, 0.9);
    blend_clip(&s, CUBIC_CLIP, 0.9, 0.75, 2, PUPPET_HAND);
    check_pose(&s, 0.9);

    const float mask[PUPPET_JOINTS] = {0, 0.5f, 0, 0};
    play(r, &s.puppet,
         (dio_play_desc){.clip_index = STEP_CLIP, .offset = 1, .layer = 3, .mask = mask});
    blend_clip(&s, STEP_CLIP, 1, 0.5, 1, 1);
    check_pose(&s, 0.9);
}

PICTURE_TEST(a_pose_from_the_host_lies_over_the_clip_until_it_is_given_back) {
    show s = open_show(r, (dio_play_desc){0});
    dio_joint_pose poses[PUPPET_JOINTS];
    for (size_t i = 0; i < COUNT_OF(poses); i++)
        poses[i] = (dio_joint_pose){{0, i ? 0.75f : 0, 0}, {0, 0, 0, 1}, {1, 1, 1}};
    poses[2].rotation = (dio_quat){0, 0, 0.8f, 0.6f}; /* as the leap ends */
    const float weights[PUPPET_JOINTS] = {0, 0.25f, 1, 0};
    dio_pose_set(r->scene, s.puppet.object, poses, weights);
    expect_clip(&s.puppet, LINEAR_CLIP, 1.1);
    blend_clip(&s, OWN_CLIP, 1, 0.25, 1, 1);
    blend_clip(&s, OWN_CLIP, 1, 1, 2, 2);
    check_pose(&s, 1.1);
    dio_pose_set(r->scene, s.puppet.object, NULL, NULL);
    check_clip_time(&s, 1.4, 1.4);
}

PICTURE_TEST(a_held_morph_weight_leaves_the_others_to_the_clip) {
    show s = open_show(r, (dio_play_desc){0});
    dio_morph_set(r->scene, s.puppet.object, "lean", -1.5f);
    expect_clip(&s.puppet, LINEAR_CLIP, 0.9);
    s.puppet.nodes[PUPPET_BODY].values[DIO_PROPERTY_WEIGHTS][1] = -1.5;
    check_pose(&s, 0.9);
    dio_morph_clear(r->scene, s.puppet.object);
    check_clip_time(&s, 1.2, 1.2);
}

PICTURE_TEST(an_engine_that_joins_during_a_fade_draws_the_same) {
    show s = open_show(r, (dio_play_desc){0});
    play(r, &s.puppet, (dio_play_desc){.clip_index = CUBIC_CLIP, .fade = 2});
    rig_commit(r);
    s.screen = open_screen_on(r, rig_add_engine(r, (dio_vulkan_desc){0}), exact_view(64, 64));
    expect_clip(&s.puppet, LINEAR_CLIP, 1.2);
    blend_clip(&s, CUBIC_CLIP, 1.2, 0.6, 0, PUPPET_GLOVE);
    check_pose(&s, 1.2);
}

PICTURE_TEST(clips_from_another_model_reach_a_character_that_is_playing) {
    dio_model model = make_puppet(r, (puppet_recipe){0});
    show s = {r, .screen = open_screen(r, exact_view(64, 64))};
    s.puppet = spawn_actor(r, model, (dio_spawn_desc){0});
    play(r, &s.puppet, (dio_play_desc){0});
    check_clip_time(&s, 0, 0);
    dio_model donor = make_puppet(r, (puppet_recipe){.own_clip = leap_clip()});
    assert_true(dio_model_add_clips(r->scene, model, donor));
    check_clip_time(&s, 0.9, 0.9);
    assert_true(dio_model_get(r->scene, donor, &s.puppet.model));
    dio_model_destroy(r->scene, model);
    play(r, &s.puppet, (dio_play_desc){"leap", .offset = 0.6});
    expect_clip(&s.puppet, OWN_CLIP, 0.6);
    check_pose(&s, 1);
}

int main(int argc, char **argv) {
    struct CMUnitTest tests[] = {
        picture_test(a_loop_starts_at_its_offset_and_runs_at_its_speed),
        picture_test(a_loop_runs_backwards_from_a_negative_offset),
        picture_test(a_clip_played_once_holds_its_end_either_way),
        picture_test(ping_pong_turns_at_both_ends),
        picture_test(pause_seek_and_speed_take_over_from_where_the_clip_is),
        picture_test(time_is_exact_after_weeks_and_on_a_calendar_clock),
        picture_test(a_cross_fade_blends_joints_and_not_matrices),
        picture_test(stopping_fades_to_rest),
        picture_test(a_higher_layer_moves_only_the_joints_of_its_mask),
        picture_test(a_pose_from_the_host_lies_over_the_clip_until_it_is_given_back),
        picture_test(a_held_morph_weight_leaves_the_others_to_the_clip),
        picture_test(an_engine_that_joins_during_a_fade_draws_the_same),
        picture_test(clips_from_another_model_reach_a_character_that_is_playing),
    };
    return run_picture_tests(argc, argv, tests, COUNT_OF(tests));
}
