/* Root motion: what is taken out of the pose is what moves the character. */
#include "walker.h"

#include <diorama/vector_math.h>

#define TRAVEL .root_motion = DIO_ROOT_MOTION_TRAVEL

static dio_root_motion motion_at(dio_scene *scene, dio_object character, double time) {
    dio_root_motion motion;
    assert_non_null(dio_scene_commit(scene, time));
    assert_true(dio_root_motion_get(scene, 1, &character, &motion));
    return motion;
}

#define assert_moves(time, along_x, along_z)                                                       \
    do {                                                                                           \
        dio_root_motion motion = motion_at(scene, walker, time);                                   \
        assert_xyz(motion.translation, along_x, 0, along_z);                                       \
    } while (0)

WALKER_TEST(travel_leaves_the_pose_and_height_stays) {
    PLAY(walker, "walk", TRAVEL);
    assert_moves(1, 0, 0);
    assert_moves(1.25, 0, 0.25);
    assert_xyz(joint_of(scene, walker, HIPS).origin, 0, 1.25, 0);
    assert_moves(11.5, 0, 10.25);
    assert_moves(10.25, 0, -1.25);
    assert_int_equal(dio_scene_commit(scene, 12)->poses.count, 0);
    PLAY(walker, "walk", .offset = 0.25);
    assert_moves(12.5, 0, 0.5);
    assert_xyz(joint_of(scene, walker, HIPS).origin, 0, 1.25, 0.25);
    assert_moves(13, 0, 0);
    assert_moves(14, 0, 0);
}

WALKER_TEST(repeats_and_seeks_move_it_as_far_as_the_clip_played) {
    PLAY(walker, "run", TRAVEL, .repeat = DIO_REPEAT_ONCE);
    assert_moves(0, 0, 0);
    assert_moves(3, 0, 2);
    PLAY(walker, "run", TRAVEL, .repeat = DIO_REPEAT_PING_PONG);
    assert_moves(4, 0, 0);
    assert_moves(4.375, 0, 1.5);
    assert_moves(4.875, 0, -1);
    PLAY(walker, "walk", TRAVEL, .speed = -2);
    assert_moves(5, 0, -0.5);
    dio_playback_seek(scene, walker, 0, 0.9);
    assert_moves(5.75, 0, -1.5);
    dio_playback_pause(scene, walker, 0, true);
    assert_moves(6, 0, -0.5);
    assert_moves(7, 0, 0);
}

WALKER_TEST(it_is_applied_in_the_same_packet_in_the_parents_space) {
    dio_object_set_rotation(scene, walker, quarter_turn(0, 1, 0));
    dio_object_set_scale(scene, walker, (dio_vec3){2, 2, 2});
    PLAY(walker, "walk", TRAVEL, .apply_root_motion = true);
    dio_scene_commit(scene, 0);
    const dio_packet *packet = dio_scene_commit(scene, 1.5);
    assert_xyz(RECORDS(packet, transforms, dio_packet_transform)->origin, 3, 0, 0);
    assert_moves(2, 1, 0);
    assert_xyz(world_of(scene, walker).origin, 4, 0, 0);
}

WALKER_TEST(fades_layers_and_blend_spaces_blend_it) {
    PLAY(walker, "walk", TRAVEL);
    PLAY(walker, "run", TRAVEL, .fade = 1);
    dio_scene_commit(scene, 0);
    assert_moves(0.5, 0, 0.5 * (1 + 2.5) / 2);
    assert_moves(2, 0, 0.5 * (2.5 + 4) / 2 + 4);
    PLAY(walker, .blend_space = "gait", .blend_position = {0.4f}, TRAVEL);
    PLAY(walker, "stand", .layer = 1, .mask_joint = "gauge");
    dio_scene_commit(scene, 2);
    assert_moves(3, 0, (0.6 * 1 + 0.4 * 2) / 0.8);
    assert_near(joint_of(scene, walker, HIPS).origin.z, 0, 1e-6);
    PLAY(walker, "stand", .layer = 1, .weight = 0.5f);
    PLAY(walker, "strafe", .layer = 2, .additive = true, .weight = 0.25f, TRAVEL);
    dio_joint_pose held[2];
    assert_true(dio_pose_get(scene, walker, held) && dio_pose_set(scene, walker, held, NULL));
    dio_scene_commit(scene, 3);
    assert_moves(4, 0.5, 1.75 / 2);
}

/* As exported from a tool with Z up and centimetres. The hips start off the origin, lean, and turn
 * three quarters as they travel. */
static dio_model make_turner(dio_scene *scene, dio_interpolation interpolation, float mirror) {
    const dio_model_node nodes[] = {
        {0, "armature", {0.5}, quarter_turn(-1, 0, 0), {0.01f * mirror, 0.01f, 0.01f}},
        {1, "hips"}};
    dio_vec3 positions[12];
    dio_quat rotations[12];
    int count = interpolation == DIO_INTERPOLATION_CUBIC ? 3 : 1;
    for (int i = 0; i < 4 * count; i++) {
        float key = floorf((float)i / (float)count);
        dio_quat q = dio_quat_multiply(dio_rotation((dio_vec3){0, 0, 1}, key * (float)DIO_PI / 2),
                                       dio_rotation((dio_vec3){1, 0, 0}, 0.3f));
        positions[i] = (dio_vec3){20 + 30 * key * key, 10 - 50 * key, 100 + 5 * key * (3 - key)};
        rotations[i] = q;
        if (i % count == count / 2) continue;
        float half_rate = (float)DIO_PI / 4;
        positions[i] = (dio_vec3){60 * key, -50, 15 - 10 * key};
        rotations[i] =
            (dio_quat){-q.y * half_rate, q.x * half_rate, q.w * half_rate, -q.z * half_rate};
    }
    const float *times = FLOATS(0, 1, 2, 3);
    const dio_channel channels[] = {
        {1, DIO_PROPERTY_POSITION, interpolation, 4, times, (const float *)positions},
        {1, DIO_PROPERTY_ROTATION, interpolation, 4, times, (const float *)rotations}};
    return MODEL(NULL, 2, nodes, .clip_count = 1, .clips = &(dio_clip){"turn", 2, channels});
}

static void assert_same_place(dio_affine a, dio_affine b, double tolerance) {
    assert_near(dio_point_distance(a.origin, b.origin), 0, 1e-4);
    for (int i = 0; i < 3; i++)
        assert_near(dio_vec3_length(dio_vec3_subtract(a.axes[i], b.axes[i])) /
                        dio_vec3_length(a.axes[i]),
                    0, tolerance);
}

static void check_against_plain_clip(dio_scene *scene, dio_model model, dio_root_motion_mode mode,
                                     dio_vec3 scale, double tolerance) {
    dio_spawn_desc place = {
        .position = {3, 0, 4}, .rotation = quarter_turn(0, 1, 0), .scale = scale};
    dio_object plain = dio_spawn(scene, model, &place), moved = dio_spawn(scene, model, &place);
    PLAY(plain, "turn");
    PLAY(moved, "turn", .root_motion = mode, .apply_root_motion = true);
    for (int frame = 0; frame < 15; frame++) {
        dio_scene_commit(scene, frame * 0.21);
        assert_same_place(joint_of(scene, plain, 1), joint_of(scene, moved, 1), tolerance);
    }
}

/* A cubic turn is near but not exact between its keys. */
SCENE_TEST(the_moved_character_shows_what_the_plain_clip_does) {
    for (dio_interpolation curve = 0; curve <= DIO_INTERPOLATION_CUBIC; curve++) {
        for (int mirrors = 0; mirrors < 4; mirrors++) {
            dio_model model = make_turner(scene, curve, mirrors & 1 ? -1 : 1);
            dio_vec3 scale = {mirrors & 2 ? -2 : 2, 2, 2};
            check_against_plain_clip(scene, model, DIO_ROOT_MOTION_TRAVEL, scale, 1e-5);
            check_against_plain_clip(scene, model, DIO_ROOT_MOTION_TRAVEL_AND_TURN, scale,
                                     curve == DIO_INTERPOLATION_CUBIC ? 3e-3 : 1e-5);
        }
    }
}

SCENE_TEST(a_turning_loop_goes_round_in_long_frames_as_in_short_ones) {
    dio_model model = make_turner(scene, DIO_INTERPOLATION_LINEAR, 1);
    dio_affine ends[2];
    for (int i = 0; i < 2; i++) {
        dio_object turner = dio_spawn(scene, model, NULL);
        PLAY(turner, .root_motion = DIO_ROOT_MOTION_TRAVEL_AND_TURN, .apply_root_motion = true);
        assert_near(motion_at(scene, turner, 0).turn, 0, 0);
        assert_near(motion_at(scene, turner, 12).turn, 6 * DIO_PI, 1e-5);
        assert_same_place(world_of(scene, turner),
                          dio_affine_from_trs(AT(0), (dio_quat){0}, (dio_vec3){1, 1, 1}), 1e-5);
        for (int frame = i ? 40 : 1; frame <= 40; frame++)
            dio_scene_commit(scene, 12 - frame * 0.19);
        ends[i] = world_of(scene, turner);
    }
    assert_same_place(ends[0], ends[1], 1e-5);
}

WALKER_TEST(a_crowd_shares_one_copy_of_the_clip_which_goes_with_the_model) {
    dio_object crowd[] = {walker, dio_spawn(scene, model, NULL), dio_spawn(scene, model, NULL)};
    dio_play_many(scene, 2, crowd, &(dio_play_desc){TRAVEL}, NULL, FLOATS(1, 2));
    assert_int_equal(dio_scene_commit(scene, 0)->clips.count, 1);
    PLAY(crowd[2], TRAVEL, .root_joint = "gauge");
    PLAY(walker, TRAVEL, .root_joint = "hips");
    assert_int_equal(dio_scene_commit(scene, 0)->clips.count, 1);
    dio_root_motion motions[3];
    dio_scene_commit(scene, 0.25);
    assert_true(dio_root_motion_get(scene, 3, crowd, motions));
    assert_xyz(motions[1].translation, 0, 0, 0.5);
    assert_xyz(motions[2].translation, 0.25, 0, 0);
    dio_object_destroy_many(scene, 3, crowd);
    dio_model_destroy(scene, model);
    assert_int_equal(dio_scene_commit(scene, 1)->clips.count, 4 + 2);
}

WALKER_TEST(mistakes_name_their_cause) {
    BAD(PLAY(walker, .root_motion = 3),
        "object \"walker\": root_motion is 3, but must be from 0 to 2");
    BAD(PLAY(walker, .apply_root_motion = true),
        "object \"walker\": apply_root_motion is given, but root_motion is not");
    BAD(PLAY(walker, TRAVEL, .root_joint = "toe"),
        "object \"walker\": there is no joint \"toe\"; it has \"hips\", \"gauge\"");
    BAD(dio_root_motion_get(scene, 1, &walker, NULL), "root motion: out is null");
    dio_object box = OBJECT(.name = "box");
    BAD(dio_root_motion_get(scene, 1, &box, &(dio_root_motion){0}),
        "object \"box\": it is not the root of a model with clips, skins or morph targets");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(travel_leaves_the_pose_and_height_stays),
        cmocka_unit_test(repeats_and_seeks_move_it_as_far_as_the_clip_played),
        cmocka_unit_test(it_is_applied_in_the_same_packet_in_the_parents_space),
        cmocka_unit_test(fades_layers_and_blend_spaces_blend_it),
        cmocka_unit_test(the_moved_character_shows_what_the_plain_clip_does),
        cmocka_unit_test(a_turning_loop_goes_round_in_long_frames_as_in_short_ones),
        cmocka_unit_test(a_crowd_shares_one_copy_of_the_clip_which_goes_with_the_model),
        cmocka_unit_test(mistakes_name_their_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
