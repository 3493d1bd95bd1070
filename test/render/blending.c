/* Additive layers, blend spaces and root motion give the same poses on the GPU and the CPU. */
#include "support/puppet.h"

/* The puppet's joints are its first nodes. Morph weights are left for the test to work out. */
static void expect_scene_pose(rig *r, actor *a) {
    dio_joint_pose poses[PUPPET_JOINTS];
    assert_int_equal(dio_joint_count(r->scene, a->object), PUPPET_JOINTS);
    assert_true(dio_pose_get(r->scene, a->object, poses));
    for (size_t joint = 0; joint < PUPPET_JOINTS; joint++) {
        float floats[10];
        memcpy(floats, &poses[joint], sizeof floats);
        const float *next = floats;
        for (dio_property part = 0; part <= DIO_PROPERTY_SCALE; part++)
            for (size_t i = 0; i < a->nodes[joint].sizes[part]; i++)
                a->nodes[joint].values[part][i] = *next++;
    }
}

/* Adds a share of a clip's morph weights to those expected. */
static void add_morphs(rig *r, actor *a, uint32_t clip, double time, double share) {
    actor other = understudy(r, a);
    expect_clip(&other, clip, time);
    for (size_t node = 0; node < a->model.node_count; node++)
        for (size_t i = 0; i < a->nodes[node].sizes[DIO_PROPERTY_WEIGHTS]; i++)
            a->nodes[node].values[DIO_PROPERTY_WEIGHTS][i] +=
                share * other.nodes[node].values[DIO_PROPERTY_WEIGHTS][i];
}

static void clear_morphs(actor *a) {
    for (size_t node = 0; node < a->model.node_count; node++)
        memset(a->nodes[node].values[DIO_PROPERTY_WEIGHTS], 0,
               a->nodes[node].sizes[DIO_PROPERTY_WEIGHTS] * sizeof(double));
}

static void commit_at(rig *r, actor *a, double time) {
    r->time = time;
    rig_commit(r);
    expect_scene_pose(r, a);
    clear_morphs(a);
}

PICTURE_TEST(an_additive_layer_adds_to_a_clip_or_to_rest) {
    actor puppet = add_puppet(r, (puppet_recipe){0});
    screen s = open_screen(r, exact_view(64, 64));
    play(r, &puppet, (dio_play_desc){0});
    play(r, &puppet,
         (dio_play_desc){.clip_index = CUBIC_CLIP, .layer = 1, .additive = true, .weight = 0.7f});
    for (int step = 0; step < 4; step++) {
        double time = 0.45 * step;
        commit_at(r, &puppet, time);
        add_morphs(r, &puppet, LINEAR_CLIP, time, 1);
        add_morphs(r, &puppet, CUBIC_CLIP, time, 0.7);
        add_morphs(r, &puppet, CUBIC_CLIP, 0, -0.7);
        assert_stands_as_expected(r, s, &puppet);
    }
    dio_playback_stop(r->scene, puppet.object, 0, 0);
    dio_playback_set_weight(r->scene, puppet.object, 1, 1);
    commit_at(r, &puppet, 1.6);
    actor rest = understudy(r, &puppet);
    blend_node(&puppet, &rest, PUPPET_BODY, 1);
    add_morphs(r, &puppet, CUBIC_CLIP, 1.6, 1);
    add_morphs(r, &puppet, CUBIC_CLIP, 0, -1);
    assert_stands_as_expected(r, s, &puppet);
}

PICTURE_TEST(interrupted_additive_fades_freeze_into_a_held_difference) {
    actor puppet = add_puppet(r, (puppet_recipe){0});
    play(r, &puppet, (dio_play_desc){0});
    assert_true(dio_morph_set(r->scene, puppet.object, "0", 0) &&
                dio_morph_set(r->scene, puppet.object, "1", 0));
    for (int step = 0; step < 6; step++) {
        play(r, &puppet,
             (dio_play_desc){
                 .clip_index = CUBIC_CLIP, .offset = 0.5, .fade = 1, .layer = 1, .additive = true});
        commit_at(r, &puppet, 0.2 * step);
    }
    assert_stands_as_expected(r, open_screen(r, exact_view(64, 64)), &puppet);
}

/* The leap lasts 1 s, and the other two last 2 s. */
PICTURE_TEST(a_blend_space_fades_in_and_runs_on_in_phase) {
    dio_model model = make_puppet(r, (puppet_recipe){.own_clip = leap_clip()});
    const dio_blend_clip clips[] = {
        {NULL, {0, 0}, LINEAR_CLIP}, {NULL, {1, 0}, CUBIC_CLIP}, {NULL, {0, 1}, OWN_CLIP}};
    assert_true(
        dio_model_add_blend_space(r->scene, model, &(dio_blend_space_desc){"mix", 3, clips}));
    actor puppet = spawn_actor(r, model, (dio_spawn_desc){0});
    screen s = open_screen(r, exact_view(64, 64));
    play(r, &puppet, (dio_play_desc){.clip_index = CUBIC_CLIP});
    play(r, &puppet,
         (dio_play_desc){.blend_space = "mix",
                         .blend_position = {0.25f, 0.4f},
                         .fade = 1,
                         .root_motion = DIO_ROOT_MOTION_TRAVEL_AND_TURN});
    for (int step = 0; step < 7; step++) {
        double time = 0.37 * step, phase = fmod(time / 1.6, 1), faded = fmin(time, 1);
        commit_at(r, &puppet, time);
        add_morphs(r, &puppet, CUBIC_CLIP, fmod(time, 2), 1 - faded);
        add_morphs(r, &puppet, LINEAR_CLIP, 2 * phase, 0.35 * faded);
        add_morphs(r, &puppet, CUBIC_CLIP, 2 * phase, 0.25 * faded);
        add_morphs(r, &puppet, OWN_CLIP, phase, 0.4 * faded);
        assert_stands_as_expected(r, s, &puppet);
    }
}

int main(int argc, char **argv) {
    struct CMUnitTest tests[] = {
        picture_test(an_additive_layer_adds_to_a_clip_or_to_rest),
        picture_test(interrupted_additive_fades_freeze_into_a_held_difference),
        picture_test(a_blend_space_fades_in_and_runs_on_in_phase),
    };
    return run_picture_tests(argc, argv, tests, COUNT_OF(tests));
}
