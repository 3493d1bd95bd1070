/* Joints follow their clips' curves by glTF's rules. */
#include "animation/bake.h"
#include "figures.h"

/* Where the joint is once its one channel has played to `time`. */
static dio_affine sample(dio_scene *scene, dio_channel channel, double time) {
    dio_model model = MODEL(NULL, 1, &(dio_model_node){0}, .clip_count = 1,
                            .clips = &(dio_clip){NULL, 1, &channel});
    dio_object character = dio_spawn(scene, model, NULL);
    assert_true(PLAY(character, .repeat = DIO_REPEAT_ONCE, .offset = time));
    return joint_of(scene, character, 0);
}

static double turn_at(dio_scene *scene, dio_channel channel, double time) {
    dio_vec3 x = sample(scene, channel, time).axes[0];
    assert_near(hypotf(x.x, x.y), 1, 1e-6);
    return atan2f(x.y, x.x);
}

SCENE_TEST(linear_and_step_keys_hold_outside_their_times) {
    dio_channel channel = {0, DIO_PROPERTY_POSITION, DIO_INTERPOLATION_LINEAR,
                           3, FLOATS(1, 2, 4),       FLOATS(10, 0, 0, 20, 2, 0, 0, 2, 8)};
    assert_xyz(sample(scene, channel, 0.5).origin, 10, 0, 0);
    assert_xyz(sample(scene, channel, 1.25).origin, 12.5, 0.5, 0);
    assert_xyz(sample(scene, channel, 3).origin, 10, 2, 4);
    assert_xyz(sample(scene, channel, 9).origin, 0, 2, 8);
    channel.interpolation = DIO_INTERPOLATION_STEP;
    assert_xyz(sample(scene, channel, 1.999).origin, 10, 0, 0);
    assert_xyz(sample(scene, channel, 2).origin, 20, 2, 0);
    assert_xyz(sample(scene, channel, 2 - 1e-6).origin, 20, 2, 0);
}

SCENE_TEST(equal_times_jump_and_a_single_key_holds) {
    dio_channel channel = {0, DIO_PROPERTY_SCALE, DIO_INTERPOLATION_LINEAR,
                           4, FLOATS(0, 1, 1, 2), FLOATS(1, 1, 1, 2, 1, 1, 6, 1, 1, 8, 1, 1)};
    assert_near(sample(scene, channel, 0.5).axes[0].x, 1.5, 1e-6);
    assert_near(sample(scene, channel, 1).axes[0].x, 6, 0);
    assert_near(sample(scene, channel, 1.5).axes[0].x, 7, 1e-6);
    channel.key_count = 1;
    channel.values += 3;
    assert_near(sample(scene, channel, 5).axes[0].x, 2, 0);
}

SCENE_TEST(rotations_take_the_shorter_arc_at_an_even_pace) {
    /* Three radians about Z, written with the opposite sign and twice the length. */
    dio_channel channel = {
        0, DIO_PROPERTY_ROTATION, DIO_INTERPOLATION_LINEAR,
        2, FLOATS(0, 3),          FLOATS(0, 0, 0, 1, 0, 0, -2 * sinf(1.5f), -2 * cosf(1.5f))};
    for (int i = 0; i <= 12; i++) assert_near(turn_at(scene, channel, i / 4.0), i / 4.0, 1e-5);
}

/* With these values and slopes at 1 and 3, the spline is t cubed. */
SCENE_TEST(cubic_keys_scale_their_tangents_by_the_interval) {
    dio_channel channel = {
        0, DIO_PROPERTY_POSITION, DIO_INTERPOLATION_CUBIC,
        2, FLOATS(1, 3),          FLOATS(99, 0, 0, 1, 0, 0, 3, 0, 0, 27, 0, 0, 27, 0, 0, 99, 0, 0)};
    for (int i = 0; i <= 16; i++)
        assert_near(sample(scene, channel, i / 4.0).origin.x, pow(fmin(fmax(i / 4.0, 1), 3), 3),
                    1e-5);
}

/* With flat tangents, a quarter of the time gives 5/32 of the way. */
SCENE_TEST(cubic_rotations_are_normalised) {
    float values[24] = {[7] = 1, [18] = 1};
    dio_channel channel = {0, DIO_PROPERTY_ROTATION, DIO_INTERPOLATION_CUBIC,
                           2, FLOATS(0, 1),          values};
    assert_near(turn_at(scene, channel, 0.25), 2 * atan2(5, 27), 1e-6);
}

SCENE_TEST(a_clip_is_sent_as_curves_on_its_rig) {
    spawn_arm(scene, (dio_mesh){0});
    const dio_packet *packet = dio_scene_commit(scene, 0);
    const dio_packet_rig *rig = RECORDS(packet, rigs, dio_packet_rig);
    assert_memory_equal(&rig->joint_count, ((uint32_t[]){3, 6, 1}), 3 * sizeof(uint32_t));
    const dio_packet_joint *joints = dio_packet_at(packet, rig->joints);
    const dio_packet_output *outputs = dio_packet_at(packet, rig->outputs);
    assert_int_equal(joints[SHOULDER].parent, DIO_NO_JOINT);
    assert_int_equal(joints[HAND].parent, ELBOW);
    assert_xyz(joints[HAND].rest.scale, 1, 1, 1);
    assert_int_equal(outputs[5].joint, HAND);
    assert_xyz(outputs[5].joint_from_mesh[3], -2, 0, 0);
    assert_near(((const dio_packet_weight *)dio_packet_at(packet, rig->weights))->reach, 1, 1e-6);

    assert_int_equal(packet->clips.count, 3);
    const dio_packet_clip *bend = RECORDS(packet, clips, dio_packet_clip) + 2;
    const dio_packet_curve *curves = dio_packet_at(packet, bend->curves);
    const float *numbers = dio_packet_at(packet, bend->numbers);
    assert_int_equal(bend->rig, rig->index);
    for (int i = 0; i < 10; i++)
        assert_int_equal(curves[i].key_count, i == 3 * ELBOW + 1 || i == 9);
    assert_int_equal(curves[3 * ELBOW + 1].stride, 4);
    assert_near(numbers[curves[3 * ELBOW + 1].first_value + 2], HALF_ROOT_2, 0);
    assert_near(numbers[curves[9].first_value], 1, 0);
}

static dio_model model_with_channel(dio_scene *scene, dio_channel channel) {
    return MODEL("door", 1, &(dio_model_node){0, "elbow"}, .clip_count = 1,
                 .clips = &(dio_clip){"open", 1, &channel});
}

#define WITH_CHANNEL(...) model_with_channel(scene, (dio_channel){__VA_ARGS__})

SCENE_TEST(bad_channels_are_refused) {
    const float zeros[9] = {0};
    BAD(WITH_CHANNEL(0, 0, 0, 3, FLOATS(0, 2, 1), zeros).index,
        "model \"door\": clip 0: channel 0: key times are out of order: key 2 is at 1 s, after one "
        "at 2 s");
    BAD(WITH_CHANNEL(1, 0, 0, 1, zeros, zeros).index,
        "model \"door\": clip 0: channel 0: it names node 1, but there are 1 nodes");
    BAD(WITH_CHANNEL(0).index, "model \"door\": clip 0: channel 0: it has no keys");
    BAD(WITH_CHANNEL(0, 0, 0, 1, zeros, FLOATS(0, 0, NAN)).index,
        "model \"door\": clip 0: channel 0: a key's value is not finite");
    BAD(WITH_CHANNEL(0, DIO_PROPERTY_WEIGHTS, 0, 1, zeros, zeros).index,
        "model \"door\": clip 0: channel 0: node 0 has no morph targets");
}

SCENE_TEST(clips_move_between_models_by_name) {
    dio_model arm = make_arm(scene, make_sleeve(scene), cube);
    dio_model other = WITH_CHANNEL(0, 0, 0, 2, FLOATS(0, 2), FLOATS(0, 0, 0, 0, 0, 4));
    dio_model plain = MODEL("crate", 1, &(dio_model_node){0, "elbow"});
    dio_object character = dio_spawn(scene, arm, NULL);
    dio_model_desc before, after;
    dio_model_get(scene, arm, &before);
    dio_scene_commit(scene, 0);
    BAD(dio_model_add_clips(scene, plain, other), "model \"crate\": none of its joints has the "
                                                  "name of one that the other model's clips move");
    assert_true(dio_model_add_clips(scene, arm, other));
    dio_model_destroy(scene, other);
    dio_model_get(scene, arm, &after);
    assert_string_equal(before.clips[2].name, "bend");
    assert_int_equal(after.clip_count, 4);
    assert_int_equal(after.clips[3].channels->node, ELBOW);
    assert_near(after.clips[3].duration, 2, 0);
    assert_true(PLAY(character, "open", .offset = 0.5));
    assert_xyz(joint_of(scene, character, HAND).origin, 1, 0, 1);
}

TEST(bakes_thin_out_to_stay_in_their_budget) {
    enum { ROW = 100 * 48, CLIPS = 10000 };
    size_t baked = 0, rows = bake_palette_count(2, ROW, baked);
    assert_int_equal(rows, 241);
    assert_false(bake_is_sparse(2, rows));
    for (int i = 0; i < CLIPS; i++) baked += ROW * (rows = bake_palette_count(60, ROW, baked));
    assert_in_range(baked, 500 << 20, (512 << 20) + 2 * ROW * CLIPS);
    assert_int_equal(rows, 2);
    assert_true(bake_is_sparse(60, rows));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(linear_and_step_keys_hold_outside_their_times),
        cmocka_unit_test(equal_times_jump_and_a_single_key_holds),
        cmocka_unit_test(rotations_take_the_shorter_arc_at_an_even_pace),
        cmocka_unit_test(cubic_keys_scale_their_tangents_by_the_interval),
        cmocka_unit_test(cubic_rotations_are_normalised),
        cmocka_unit_test(a_clip_is_sent_as_curves_on_its_rig),
        cmocka_unit_test(bad_channels_are_refused),
        cmocka_unit_test(clips_move_between_models_by_name),
        cmocka_unit_test(bakes_thin_out_to_stay_in_their_budget),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
