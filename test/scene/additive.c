/* Additive layers. */
#include "walker.h"

WALKER_TEST(a_layer_adds_how_its_clip_differs_from_its_start) {
    PLAY(walker, "stand");
    PLAY(walker, "strafe", .layer = 1, .additive = true);
    const dio_packet_track *sent = sent_tracks(dio_scene_commit(scene, 0), 2);
    assert_true(!sent[0].additive && sent[1].additive);
    assert_xyz(gauge_at(scene, walker, 0), 0, STAND, 0);
    assert_xyz(gauge_at(scene, walker, 1), 0.5, STAND, 0);
    assert_xyz(joint_of(scene, walker, HIPS).origin, 2, 1, 0);
    dio_playback_set_weight(scene, walker, 1, 0.5f);
    dio_playback_set_mask(scene, walker, 1, FLOATS(0, 0.5f));
    assert_xyz(gauge_at(scene, walker, 1), 0.125, STAND, 0);
    assert_xyz(joint_of(scene, walker, HIPS).origin, 0, 1, 0);
}

/* The nod starts a quarter turn about Z, and adds one about its own X. On a base that is a quarter
 * turn about Y, that takes Y to Z and then to X. */
SCENE_TEST(rotations_add_in_the_joints_own_space_and_scales_by_difference) {
    const float *times = FLOATS(0, 1), h = HALF_ROOT_2;
    const dio_channel channels[] = {
        {0, DIO_PROPERTY_ROTATION, 0, 1, times, FLOATS(0, h, 0, h)},
        {0, DIO_PROPERTY_ROTATION, 0, 2, times, FLOATS(0, 0, h, h, 0.5f, 0.5f, 0.5f, 0.5f)},
        {0, DIO_PROPERTY_SCALE, 0, 2, times, FLOATS(0, 1, 1, 2, 1, 1)}};
    dio_object head =
        dio_spawn(scene,
                  MODEL(NULL, 1, &(dio_model_node){0}, .clip_count = 2,
                        .clips = (dio_clip[]){{"look", 1, channels}, {"nod", 2, channels + 1}}),
                  NULL);
    PLAY(head, "look");
    PLAY(head, "nod", .layer = 1, .additive = true, .repeat = DIO_REPEAT_ONCE, .offset = 1);
    assert_xyz(joint_of(scene, head, 0).axes[0], 0, 0, -3);
    assert_xyz(joint_of(scene, head, 0).axes[1], 1, 0, 0);
    dio_playback_set_weight(scene, head, 1, 0.5f);
    assert_xyz(joint_of(scene, head, 0).axes[0], 0, 0, -2);
    assert_xyz(joint_of(scene, head, 0).axes[1], h, h, 0);
}

WALKER_TEST(one_additive_clip_fades_out_as_the_next_fades_in) {
    PLAY(walker, "stand");
    PLAY(walker, "walk", .layer = 1, .additive = true, .offset = 0.8, .paused = true);
    dio_scene_commit(scene, 0);
    PLAY(walker, "walk", .layer = 1, .additive = true, .offset = 0.4, .paused = true, .fade = 1);
    for (int i = 0; i < 4; i++)
        assert_xyz(gauge_at(scene, walker, i / 4.0), 0.8 - 0.1 * i, STAND, 0);
    sent_tracks(dio_scene_commit(scene, 1), 2);
}

WALKER_TEST(a_blend_space_adds_each_clip_by_its_share) {
    PLAY(walker, "stand");
    PLAY(walker, .blend_space = "gait", .blend_position = {0.4f}, .offset = 0.4, .layer = 1,
         .additive = true, .weight = 0.5f);
    assert_xyz(gauge_at(scene, walker, 0), 0.25, STAND, 0);
    assert_xyz(joint_of(scene, walker, HIPS).origin, 0, 1 + 0.3 * 0.5, 0.3 * 0.5 + 0.2 * 1);
}

WALKER_TEST(interrupted_additive_fades_do_not_jump) {
    PLAY(walker, "strafe");
    for (int i = 0; i < 12; i++) {
        dio_vec3 before = gauge_at(scene, walker, i / 8.0);
        PLAY(walker, "walk", .layer = 1, .additive = true, .fade = 2);
        assert_xyz(gauge_at(scene, walker, i / 8.0), before.x, STRAFE, 0);
    }
    for (int i = 0; i < 12; i++) {
        assert_true(PLAY(walker, "walk", .layer = 1, .additive = i % 2, .fade = 2));
        const dio_packet *packet = dio_scene_commit(scene, 2 + i / 8.0);
        assert_in_range(RECORDS(packet, poses, dio_packet_pose)->track_count, 2, 5);
    }
    assert_xyz(gauge_at(scene, walker, 9.375), 0.6875, STRAFE, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_layer_adds_how_its_clip_differs_from_its_start),
        cmocka_unit_test(rotations_add_in_the_joints_own_space_and_scales_by_difference),
        cmocka_unit_test(one_additive_clip_fades_out_as_the_next_fades_in),
        cmocka_unit_test(a_blend_space_adds_each_clip_by_its_share),
        cmocka_unit_test(interrupted_additive_fades_do_not_jump),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
