/* Blend spaces: their weights, their one phase, and how they fade and layer. */
#include "walker.h"

#define assert_gauge(time, phase, number)                                                          \
    do {                                                                                           \
        dio_vec3 gauge = gauge_at(scene, walker, time);                                            \
        assert_xyz(gauge, phase, number, 0);                                                       \
    } while (0)

WALKER_TEST(clips_share_a_phase_at_the_blended_duration) {
    PLAY(walker, .blend_space = "gait", .blend_position = {0.4f}, .offset = 0.2);
    assert_gauge(10, 0.25, 0.4);
    assert_gauge(10.4, 0.75, 0.4);
    dio_playback now;
    dio_playback_get(scene, walker, 0, &now);
    assert_near(now.duration, 0.8, 1e-6);
    assert_near(now.time, 0.6, 1e-6);
    assert_true(now.clip_index == WALK && now.blend_position.x == 0.4f);
    assert_string_equal(now.blend_space, "gait");
    dio_playback_seek(scene, walker, 0, 0.4);
    dio_playback_set_speed(scene, walker, 0, -2);
    assert_gauge(11, 0.5, 0.4);
    assert_gauge(11.1, 0.25, 0.4);
    assert_int_equal(dio_scene_commit(scene, 12)->poses.count, 0);
}

WALKER_TEST(moving_in_every_frame_never_makes_the_phase_jump) {
    uint64_t seed = 1;
    double phase = 0;
    PLAY(walker, .blend_space = "gait");
    for (int frame = 0; frame < 1000; frame++) {
        float x = random_between(&seed, -0.2f, 1.2f), share = fminf(fmaxf(x, 0), 1);
        move_to(scene, walker, x, 0);
        assert_gauge(frame / 61.0, fmod(phase, 1), share);
        phase += 1 / 61.0 / (1 - 0.5 * share);
    }
}

WALKER_TEST(a_still_pose_does_not_hurry_the_others) {
    ADD_SPACE("start", {"stand", {0}}, {"walk", {1}});
    PLAY(walker, .blend_space = "start", .blend_position = {0.25f});
    dio_scene_commit(scene, 0);
    assert_gauge(0.4, 0.25 * 0.4, 0.75 * STAND);
    move_to(scene, walker, 0, 0);
    assert_gauge(0.5, 0, STAND);
    move_to(scene, walker, 1, 0);
    assert_gauge(9, 0.5, WALK);
}

WALKER_TEST(a_space_ends_bounces_and_runs_backwards) {
    dio_playback now;
    PLAY(walker, .blend_space = "gait", .blend_position = {0.4f}, .repeat = DIO_REPEAT_ONCE,
         .speed = -1);
    assert_gauge(0, 1, 0.4);
    assert_gauge(5, 0, 0.4);
    assert_true(dio_playback_get(scene, walker, 0, &now) && now.ended);
    PLAY(walker, .blend_space = "gait", .repeat = DIO_REPEAT_PING_PONG, .offset = 1.25);
    assert_gauge(5, 0.75, 0);
    move_to(scene, walker, 1, 0);
    assert_gauge(5.25, 0.5, 1);
    assert_gauge(5.375, 0.25, 1);
}

WALKER_TEST(two_dimensions_blend_a_triangle_or_its_nearest_edge) {
    ADD_SPACE("plane", {"walk", {0, 0}}, {"run", {0, 2}}, {"strafe", {2, 0}});
    PLAY(walker, .blend_space = "plane", .blend_position = {1, 0.5f});
    sent_tracks(dio_scene_commit(scene, 0), 3);
    assert_gauge(0.55, 0.55 / (0.25 * 1 + 0.25 * 0.5 + 0.5 * 2), 0.25 * RUN + 0.5 * STRAFE);
    move_to(scene, walker, 3, 3);
    assert_gauge(0.55, 0.4, 0.5 * RUN + 0.5 * STRAFE);
    move_to(scene, walker, -1e30f, 1e30f);
    const dio_packet_track *alone = sent_tracks(dio_scene_commit(scene, 0.55), 1);
    assert_true(alone->weights[1] == 1 && !alone->mask);
    assert_gauge(0.55, 0.4, RUN);
}

/* Each clip holds the joint at the clip's own position, so a blend holds it at the blend's. */
static dio_object spawn_pointer(dio_scene *scene, const dio_vec2 *points, uint32_t count) {
    dio_vec3 places[DIO_MAX_BLEND_CLIPS];
    dio_channel channels[DIO_MAX_BLEND_CLIPS];
    dio_clip clips[DIO_MAX_BLEND_CLIPS];
    dio_blend_clip entries[DIO_MAX_BLEND_CLIPS];
    const float zero = 0;
    for (uint32_t i = 0; i < count; i++) {
        places[i] = (dio_vec3){points[i].x, points[i].y, (float)i};
        channels[i] = (dio_channel){0, DIO_PROPERTY_POSITION, 0, 1, &zero, &places[i].x};
        clips[i] = (dio_clip){NULL, 1, &channels[i]};
        entries[i] = (dio_blend_clip){NULL, points[i], i};
    }
    dio_model model = MODEL(NULL, 1, &(dio_model_node){0}, .clip_count = count, .clips = clips);
    assert_true(
        dio_model_add_blend_space(scene, model, &(dio_blend_space_desc){"all", count, entries}));
    dio_object pointer = dio_spawn(scene, model, NULL);
    assert_true(PLAY(pointer, .blend_space = "all"));
    for (uint32_t i = 0; i < count; i++) {
        move_to(scene, pointer, points[i].x, points[i].y);
        assert_xyz(joint_of(scene, pointer, 0).origin, points[i].x, points[i].y, i);
    }
    return pointer;
}

/* The first layout is a grid. The others are random, within the corners of the same square. */
SCENE_TEST(triangles_cover_any_layout) {
    uint64_t seed = 2;
    for (int layout = 0; layout < 20; layout++) {
        dio_vec2 points[DIO_MAX_BLEND_CLIPS] = {{-1, -1}, {-1, 1}, {1, -1}, {1, 1}};
        for (int i = 4; i < (int)COUNT_OF(points); i++)
            points[i] = (dio_vec2){random_between(&seed, -1, 1), random_between(&seed, -1, 1)};
        for (int i = 0; layout == 0 && i < 25; i++)
            points[i] = (dio_vec2){(float)(i % 5) / 2 - 1, floorf((float)i / 5) / 2 - 1};
        dio_object pointer = spawn_pointer(scene, points, layout ? COUNT_OF(points) : 25);
        for (int i = 0; i < 200; i++) {
            float x = random_between(&seed, -1.3f, 1.3f), y = random_between(&seed, -1.3f, 1.3f);
            move_to(scene, pointer, x, y);
            dio_point at = joint_of(scene, pointer, 0).origin;
            assert_near(at.x, fmin(fmax(x, -1), 1), 1e-4);
            assert_near(at.y, fmin(fmax(y, -1), 1), 1e-4);
        }
    }
}

SCENE_TEST(a_slanting_line_skips_no_clip_and_one_clip_is_enough) {
    dio_object pointer =
        spawn_pointer(scene, (dio_vec2[]){{0.3f, 0.9f}, {0.1f, 0.3f}, {0.2f, 0.6f}}, 3);
    for (int side = -1; side <= 1; side += 2) {
        move_to(scene, pointer, 0.2f + 0.3f * (float)side, 0.6f - 0.1f * (float)side);
        assert_xyz(joint_of(scene, pointer, 0).origin, 0.2, 0.6, 2);
    }
    pointer = spawn_pointer(scene, &(dio_vec2){1, 2}, 1);
    move_to(scene, pointer, 5, 5);
    assert_xyz(joint_of(scene, pointer, 0).origin, 1, 2, 0);
}

WALKER_TEST(fades_are_even_to_and_from_a_clip) {
    PLAY(walker, "stand");
    PLAY(walker, .blend_space = "gait", .blend_position = {0.4f}, .offset = 0.4, .paused = true,
         .fade = 1);
    for (int i = 0; i < 4; i++) {
        double faded = i / 4.0;
        const dio_packet_track *sent = sent_tracks(dio_scene_commit(scene, faded), 3);
        assert_near((1 - sent[1].weights[1]) * (1 - sent[2].weights[1]), 1 - faded, 1e-6);
        assert_gauge(faded, 0.5 * faded, STAND + (0.4 - STAND) * faded);
    }
    sent_tracks(dio_scene_commit(scene, 1), 2);
    PLAY(walker, "stand", .fade = 2);
    dio_scene_commit(scene, 1);
    assert_int_equal(dio_scene_commit(scene, 1.5)->poses.count, 0);
    assert_gauge(1.5, 0.375, 0.4 + (STAND - 0.4) / 4);
    sent_tracks(dio_scene_commit(scene, 3), 1);
}

WALKER_TEST(a_mask_and_a_weight_scale_the_whole_blend) {
    PLAY(walker, "stand");
    PLAY(walker, .blend_space = "gait", .blend_position = {0.4f}, .offset = 0.4, .layer = 1,
         .weight = 0.8f, .mask = FLOATS(0, 0.5f));
    assert_gauge(0, 0.4 * 0.5, 0.6 * STAND + 0.4 * 0.4);
    dio_playback_set_mask(scene, walker, 1, NULL);
    assert_gauge(0, 0.8 * 0.5, 0.2 * STAND + 0.8 * 0.4);
}

WALKER_TEST(interrupted_fades_freeze_a_blend_where_it_is) {
    for (int i = 0; i < 12; i++) {
        dio_vec3 before = gauge_at(scene, walker, i / 8.0);
        PLAY(walker, .blend_space = "gait", .blend_position = {(float)(i % 5) / 4}, .fade = 2);
        assert_gauge(i / 8.0, before.x, before.y);
    }
}

WALKER_TEST(engines_keep_the_clips_in_phase_for_weeks) {
    PLAY(walker, .blend_space = "gait", .blend_position = {0.3f});
    dio_scene_commit(scene, 0);
    const dio_packet_track *sent = sent_tracks(dio_scene_commit(scene, 3e6), 2);
    assert_true(sent[0].start == 3e6 && sent[1].start == 3e6);
    assert_near(sent[0].offset / 1, sent[1].offset / 0.5, 1e-9);
}

SCENE_TEST(a_space_blends_what_the_scene_animates_too) {
    const float *zero = FLOATS(0);
    const dio_channel fovs[] = {{0, DIO_PROPERTY_CAMERA, 0, 1, zero, FLOATS(1), "fov"},
                                {0, DIO_PROPERTY_CAMERA, 0, 1, zero, FLOATS(2), "fov"}};
    dio_camera camera = {0};
    const dio_model_node eye = {0, "eye", {1}, .camera = &camera};
    const dio_clip clips[] = {{"narrow", 1, fovs}, {"wide", 1, fovs + 1}};
    dio_model model = MODEL(NULL, 1, &eye, .clip_count = 2, .clips = clips);
    ADD_SPACE("zoom", {"narrow", {0}}, {"wide", {1}});
    dio_object root = dio_spawn(scene, model, NULL);
    assert_true(PLAY(root, .blend_space = "zoom", .blend_position = {0.25f}, .layer = 1));
    assert_true(dio_object_camera(scene, dio_object_find(scene, root, "eye"), &camera));
    assert_near(camera.fov, 1.25, 1e-6);
}

WALKER_TEST(a_crowd_is_set_all_or_nothing_and_sent_only_where_it_changes) {
    dio_object crowd[] = {walker, dio_spawn(scene, model, &(dio_spawn_desc){.name = "other"})};
    dio_play_many(scene, 2, crowd, &(dio_play_desc){.blend_space = "gait"}, NULL, NULL);
    dio_scene_commit(scene, 0);
    BAD(dio_playback_set_blend_position_many(scene, 2, crowd, 0, (dio_vec2[]){{1}, {NAN}}),
        "object \"other\": position is not finite");
    BAD(dio_playback_set_weight_many(scene, 2, crowd, 0, FLOATS(0, NAN)),
        "object \"other\": weight is not finite");
    BAD(dio_playback_set_speed_many(scene, 2, crowd, 0, NULL),
        "playback: the array of speeds is null");
    assert_true(dio_playback_set_blend_position_many(scene, 2, crowd, 0, (dio_vec2[]){{1}, {0}}));
    assert_true(dio_playback_set_weight_many(scene, 2, crowd, 0, FLOATS(0.5f, 1)));
    assert_true(dio_playback_set_speed_many(scene, 2, crowd, 0, FLOATS(0.5f, 1)));
    sent_tracks(dio_scene_commit(scene, 0), 1);
    assert_gauge(0.5, 0.25, 0.5 * RUN);
    assert_near(gauge_at(scene, crowd[1], 0.5).x, 0.5, 1e-6);
}

WALKER_TEST(mistakes_name_their_cause) {
    BAD(ADD_SPACE("gait", {"walk"}),
        "blend space \"gait\": the model already has one of that name");
    BAD(ADD_SPACE(NULL, {"walk"}), "blend space: its name is null");
    BAD(ADD_SPACE("a", {"walk"}, {"run"}),
        "blend space \"a\": entry 1: its position is that of entry 0");
    BAD(ADD_SPACE("a", {"walk", {NAN}}), "blend space \"a\": entry 0: position is not finite");
    BAD(ADD_SPACE("a", {"fly"}), "blend space \"a\": entry 0: there is no clip \"fly\"; it has "
                                 "\"walk\", \"run\", \"strafe\", \"stand\"");
    BAD(dio_model_add_blend_space(scene, model, &(dio_blend_space_desc){"a"}),
        "blend space \"a\": it has no clips");
    PAST_LIMIT(dio_model_add_blend_space(scene, model, &(dio_blend_space_desc){"a", 33}),
               "blend space \"a\": 33 clips are more than the limit of 32");
    BAD(PLAY(walker, .blend_space = "a"),
        "object \"walker\": there is no blend space \"a\"; it has \"gait\"");
    BAD(PLAY(walker, "run", .blend_space = "gait"),
        "object \"walker\": give a clip or a blend_space, but not both");
    PLAY(walker, "run");
    dio_scene_commit(scene, 0);
    BAD(dio_playback_set_blend_position(scene, walker, 0, (dio_vec2){0}),
        "object \"walker\": layer 0 is playing a clip, not a blend space");
    model = MODEL(NULL, 1, &(dio_model_node){0});
    BAD(ADD_SPACE("a", {"walk"}),
        "blend space \"a\": entry 0: there is no clip \"walk\"; it has none");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clips_share_a_phase_at_the_blended_duration),
        cmocka_unit_test(moving_in_every_frame_never_makes_the_phase_jump),
        cmocka_unit_test(a_still_pose_does_not_hurry_the_others),
        cmocka_unit_test(a_space_ends_bounces_and_runs_backwards),
        cmocka_unit_test(two_dimensions_blend_a_triangle_or_its_nearest_edge),
        cmocka_unit_test(triangles_cover_any_layout),
        cmocka_unit_test(a_slanting_line_skips_no_clip_and_one_clip_is_enough),
        cmocka_unit_test(fades_are_even_to_and_from_a_clip),
        cmocka_unit_test(a_mask_and_a_weight_scale_the_whole_blend),
        cmocka_unit_test(interrupted_fades_freeze_a_blend_where_it_is),
        cmocka_unit_test(engines_keep_the_clips_in_phase_for_weeks),
        cmocka_unit_test(a_space_blends_what_the_scene_animates_too),
        cmocka_unit_test(a_crowd_is_set_all_or_nothing_and_sent_only_where_it_changes),
        cmocka_unit_test(mistakes_name_their_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
