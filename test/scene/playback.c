/* Time, fades, layers, and poses from the program. */
#include "figures.h"

#define ARM_TEST(name)                                                                             \
    static void name##_on(dio_scene *scene, dio_object arm);                                       \
    SCENE_TEST(name) {                                                                             \
        dio_object arm = spawn_arm(scene, (dio_mesh){0});                                          \
        dio_scene_commit(scene, 0);                                                                \
        name##_on(scene, arm);                                                                     \
    }                                                                                              \
    static void name##_on(dio_scene *scene, dio_object arm)

static dio_playback playback_at(dio_scene *scene, dio_object arm, double time) {
    dio_playback now;
    dio_scene_commit(scene, time);
    assert_true(dio_playback_get(scene, arm, 0, &now));
    return now;
}

ARM_TEST(a_playing_character_is_sent_once) {
    PLAY(arm, "raise", .speed = 2, .offset = 0.25);
    const dio_packet_track *track = sent_tracks(dio_scene_commit(scene, 10), 1);
    assert_true(track->start == 10 && track->offset == 0.25 && track->speed == 2);
    assert_true(track->weights[0] == 1 && track->weights[1] == 1 && !track->mask && !track->values);
    assert_near(raised_at(scene, arm, 10.25), 0.75, 1e-6);
    assert_near(raised_at(scene, arm, 10.375), 0, 1e-6);
    assert_near(raised_at(scene, arm, 10 + 30 * 86400 + 0.0005), 0.251, 1e-6);
    commit_is_empty(scene);
}

ARM_TEST(clips_end_bounce_and_run_backwards) {
    assert_false(playback_at(scene, arm, 0).active);
    PLAY(arm, "raise", .repeat = DIO_REPEAT_ONCE);
    assert_false(playback_at(scene, arm, 0).ended || playback_at(scene, arm, 0.9).ended);
    assert_true(playback_at(scene, arm, 3).ended);
    dio_playback_set_speed(scene, arm, 0, -1);
    assert_false(playback_at(scene, arm, 4).ended);
    assert_near(playback_at(scene, arm, 4.25).time, 0.75, 0);
    PLAY(arm, "raise", .repeat = DIO_REPEAT_ONCE, .speed = -1);
    assert_near(raised_at(scene, arm, 5), 1, 1e-6);
    assert_true(playback_at(scene, arm, 6).ended);
    PLAY(arm, "raise", .repeat = DIO_REPEAT_PING_PONG, .offset = 1.25);
    assert_near(playback_at(scene, arm, 6).time, 0.75, 0);
    dio_playback_set_speed(scene, arm, 0, 0.5f);
    assert_near(playback_at(scene, arm, 6.25).time, 0.5, 0);
    assert_near(playback_at(scene, arm, 6.75).time, 0.25, 0);
    PLAY(arm, "raise", .speed = -1, .offset = -0.25);
    assert_near(playback_at(scene, arm, 7).time, 0.75, 0);
}

ARM_TEST(pauses_and_seeks_start_at_the_next_commit) {
    PLAY(arm, "raise");
    dio_scene_commit(scene, 0);
    dio_playback_pause(scene, arm, 0, true);
    assert_near(playback_at(scene, arm, 0.25).time, 0.25, 0);
    assert_near(playback_at(scene, arm, 9).time, 0.25, 0);
    dio_playback_seek(scene, arm, 0, 0.5);
    assert_true(playback_at(scene, arm, 10).paused);
    dio_playback_pause(scene, arm, 0, false);
    assert_near(playback_at(scene, arm, 20.5).time, 0.5, 0);
    for (int frame = 1; frame <= 4; frame++) {
        dio_playback_set_speed(scene, arm, 0, 1);
        assert_near(playback_at(scene, arm, 20.5 + frame / 16.0).time, 0.5 + frame / 16.0, 0);
    }
}

ARM_TEST(a_fade_keeps_limbs_long_and_leaves_one_track) {
    PLAY(arm, "raise", .offset = 0.8, .paused = true);
    PLAY(arm, "lower", .fade = 2);
    sent_tracks(dio_scene_commit(scene, 1), 2);
    for (int i = 0; i < 8; i++) {
        assert_near(raised_at(scene, arm, 1 + i / 4.0), 0.8 - 1.8 * i / 8, 1e-5);
        dio_point hand = joint_of(scene, arm, HAND).origin;
        assert_near(hypot(hand.x, hand.y), 2, 1e-5);
    }
    assert_near(sent_tracks(dio_scene_commit(scene, 3), 1)->fade_duration, 0, 0);
    dio_playback_stop(scene, arm, 0, 1);
    assert_false(playback_at(scene, arm, 4).active);
    assert_near(raised_at(scene, arm, 4.75), -0.25, 1e-5);
    sent_tracks(dio_scene_commit(scene, 5), 0);
    commit_is_empty(scene);
}

/* The clips hold still at most 1.5 apart, and each of the few fades under way takes a second. */
ARM_TEST(interrupted_fades_stay_few_and_smooth) {
    uint64_t seed = 1;
    double before = 0, step = 0.002;
    for (int frame = 0; frame < 4000; frame++) {
        if (random_below(&seed, 40) == 0) {
            uint32_t layer = random_below(&seed, 2), clip = random_below(&seed, 3);
            if (clip == 2)
                dio_playback_stop(scene, arm, layer, 1);
            else
                PLAY(arm, .clip_index = clip, .offset = 0.5, .paused = true, .fade = 1,
                     .layer = layer, .weight = layer ? 0.6f : 1);
            assert_near(raised(scene, arm), before, 1e-4);
        }
        const dio_packet *packet = dio_scene_commit(scene, frame * step);
        FOR_EACH_RECORD(poses, dio_packet_pose) assert_in_range(record->track_count, 0, 8);
        assert_near(raised(scene, arm), before, 4 * 1.5 * step);
        before = raised(scene, arm);
    }
    dio_playback_stop(scene, arm, 1, 1);
    PLAY(arm, "lower", .fade = 1);
    dio_scene_commit(scene, 8);
    assert_int_equal(sent_tracks(dio_scene_commit(scene, 9), 1)->mask, 0);
}

ARM_TEST(a_weight_is_tweened_through_zero_while_the_clip_runs_on) {
    PLAY(arm, "lower");
    PLAY(arm, "raise", .layer = 1, .speed = 0.125f);
    const float weights[][2] = {{1.01f, 1}, {0.5f, 0.5f}, {0, 0}, {-1e-7f, 0}, {0.25f, 0.25f}};
    for (int i = 0; i < 5; i++) {
        dio_playback now;
        assert_true(dio_playback_set_weight(scene, arm, 1, weights[i][0]));
        assert_near(raised_at(scene, arm, i), -1 + weights[i][1] * (1 + i / 8.0), 1e-5);
        assert_true(dio_playback_get(scene, arm, 1, &now) && now.active);
        assert_near(now.weight, weights[i][1], 0);
    }
    BAD(dio_playback_set_weight(scene, arm, 2, 1), "object \"sleeve\": layer 2 is playing nothing");
    assert_false(dio_playback_set_weight(scene, arm, 1, NAN));
    assert_true(PLAY(arm, "raise", .layer = 1, .weight = -1e-7f));
    assert_near(raised(scene, arm), -1, 1e-6);
}

ARM_TEST(a_weight_reaches_the_clip_that_is_being_faded_over) {
    PLAY(arm, "lower");
    dio_scene_commit(scene, 0);
    PLAY(arm, "raise", .offset = 0.5, .paused = true, .fade = 2);
    dio_scene_commit(scene, 0);
    double before = raised_at(scene, arm, 1);
    dio_playback_set_weight(scene, arm, 0, 0.999f);
    assert_near(raised_at(scene, arm, 1), before, 0.01);
    dio_playback_set_weight(scene, arm, 0, 0);
    assert_near(raised_at(scene, arm, 1.5), 0, 1e-6);
    dio_playback_set_weight(scene, arm, 0, 0.5f);
    sent_tracks(dio_scene_commit(scene, 2), 1);
    assert_near(raised(scene, arm), 0.25, 1e-6);
}

ARM_TEST(masks_and_poses_are_tweened_and_clamped) {
    PLAY(arm, "raise", .mask = FLOATS(1.01f, -1e-7f, 0));
    dio_scene_commit(scene, 0);
    assert_near(raised_at(scene, arm, 0.25), 0.25, 1e-6);
    assert_true(dio_playback_set_mask(scene, arm, 0, FLOATS(0.5f, 0, 0)));
    assert_near(raised_at(scene, arm, 0.5), 0.25, 1e-6);
    assert_false(dio_playback_set_mask(scene, arm, 0, FLOATS(0, NAN, 0)));
    assert_true(dio_playback_set_mask(scene, arm, 0, FLOATS(-0.1f, 0, 0)));
    assert_near(raised(scene, arm), 0, 1e-6);
    assert_true(dio_playback_set_mask(scene, arm, 0, NULL));
    assert_near(raised(scene, arm), 0.5, 1e-6);
    dio_joint_pose poses[ARM_JOINTS] = {{.rotation = quarter_turn(0, 0, -1), .scale = {1, 1, 1}}};
    assert_true(dio_pose_set(scene, arm, poses, FLOATS(1.2f, -0.2f, 0)));
    const dio_packet *packet = dio_scene_commit(scene, 0);
    assert_memory_equal(dio_packet_at(packet, sent_tracks(packet, 2)[1].mask), FLOATS(1, 0, 0), 12);
}

ARM_TEST(layers_blend_through_masks) {
    PLAY(arm, "lower");
    PLAY(arm, "bend", .layer = 1, .mask_joint = "elbow");
    assert_xyz(joint_of(scene, arm, HAND).origin, 1, -1, 0);
    const dio_packet *packet = dio_scene_commit(scene, 0);
    assert_memory_equal(dio_packet_at(packet, sent_tracks(packet, 2)[1].mask), FLOATS(0, 1, 1, 0),
                        16);
    PLAY(arm, "bend", .layer = 1, .mask = FLOATS(0.5f, 0, 0), .weight = 0.5f);
    assert_near(raised(scene, arm), -0.75, 1e-6);
    PLAY(arm, "bend", .layer = 1);
    sent_tracks(dio_scene_commit(scene, 0), 1);
    dio_playback_stop(scene, arm, 1, 0);
    assert_near(raised(scene, arm), -1, 1e-6);
}

ARM_TEST(the_program_can_hold_joints_and_morphs) {
    dio_joint_pose poses[ARM_JOINTS];
    PLAY(arm, "lower");
    dio_pose_get(scene, arm, poses);
    poses[ELBOW].position.x = 3;
    poses[HAND].position.x = NAN;
    assert_true(dio_pose_set(scene, arm, poses, FLOATS(0, 0.5f, 0)));
    assert_xyz(joint_of(scene, arm, HAND).origin, 0, -3, 0);
    dio_pose_get(scene, arm, poses);
    assert_near(poses[ELBOW].position.x, 1, 0);
    assert_true(dio_pose_set(scene, arm, NULL, NULL) && dio_morph_set(scene, arm, "flex", 2) &&
                dio_morph_set(scene, arm, "0", 0.5f));
    const dio_packet *packet = dio_scene_commit(scene, 0);
    const dio_packet_track *held = sent_tracks(packet, 2) + 1;
    assert_memory_equal(dio_packet_at(packet, held->mask), FLOATS(0, 0, 0, 1), 16);
    assert_near(((const float *)dio_packet_at(packet, held->values))[30], 0.5, 0);
    dio_morph_clear(scene, arm);
    sent_tracks(dio_scene_commit(scene, 0), 1);
}

ARM_TEST(a_crowd_plays_all_or_nothing) {
    dio_object arms[] = {arm, spawn_arm(scene, (dio_mesh){0}), arm};
    dio_scene_commit(scene, 0);
    BAD(dio_play_many(scene, 2, arms, NULL, (double[]){0, NAN}, NULL),
        "object \"sleeve\": offset is not finite");
    assert_true(dio_play_many(scene, 3, arms, &(dio_play_desc){.fade = 1},
                              (double[]){0.9, 0.1, 0.2}, FLOATS(1, 0.5f, 0)));
    dio_scene_commit(scene, 0);
    assert_near(raised_at(scene, arm, 1), 0.2, 1e-6);
    assert_near(raised(scene, arms[1]), 0.6, 1e-6);
}

ARM_TEST(mistakes_name_their_cause) {
    dio_object box = OBJECT(.name = "box");
    BAD(PLAY(arm, "run"),
        "object \"sleeve\": there is no clip \"run\"; it has \"raise\", \"lower\", \"bend\"");
    BAD(PLAY(arm, .clip_index = 3),
        "object \"sleeve\": there is no clip 3; it has \"raise\", \"lower\", \"bend\"");
    BAD(PLAY(arm, .mask_joint = "knee"),
        "object \"sleeve\": there is no joint \"knee\"; it has \"shoulder\", \"elbow\", \"hand\"");
    BAD(PLAY(arm, .layer = 4), "object \"sleeve\": layer is 4, but must be from 0 to 3");
    BAD(PLAY(arm, .mask = FLOATS(0, NAN, 0)), "object \"sleeve\": mask is not finite");
    BAD(dio_playback_seek(scene, arm, 0, 1), "object \"sleeve\": layer 0 is playing nothing");
    BAD(dio_morph_set(scene, arm, "1", 1), "object \"sleeve\": it has no morph target \"1\"");
    BAD(dio_joint_world(scene, arm, 3, &(dio_affine){0}),
        "object \"sleeve\": it has no joint 3, only 3 joints");
    BAD(PLAY(box, "raise"),
        "object \"box\": it is not the root of a model with clips, skins or morph targets");
    assert_int_equal(dio_joint_count(scene, box), 0);
}

SCENE_TEST(a_long_list_of_clips_is_cut_short) {
    dio_clip clips[500] = {0};
    dio_object character = dio_spawn(scene, MODEL(.clip_count = 500, .clips = clips), NULL);
    assert_true(PLAY(character, .clip_index = 499));
    assert_false(PLAY(character, "run"));
    assert_contains(dio_scene_error(scene), "it has 0, 1, 2, ");
    assert_contains(dio_scene_error(scene), " more");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_playing_character_is_sent_once),
        cmocka_unit_test(clips_end_bounce_and_run_backwards),
        cmocka_unit_test(pauses_and_seeks_start_at_the_next_commit),
        cmocka_unit_test(a_fade_keeps_limbs_long_and_leaves_one_track),
        cmocka_unit_test(interrupted_fades_stay_few_and_smooth),
        cmocka_unit_test(a_weight_is_tweened_through_zero_while_the_clip_runs_on),
        cmocka_unit_test(a_weight_reaches_the_clip_that_is_being_faded_over),
        cmocka_unit_test(masks_and_poses_are_tweened_and_clamped),
        cmocka_unit_test(layers_blend_through_masks),
        cmocka_unit_test(the_program_can_hold_joints_and_morphs),
        cmocka_unit_test(a_crowd_plays_all_or_nothing),
        cmocka_unit_test(mistakes_name_their_cause),
        cmocka_unit_test(a_long_list_of_clips_is_cut_short),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
