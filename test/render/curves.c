/* Characters stand where their curves, skins and morph targets put them. */
#include "support/blends.h"
#include "support/puppet.h"

enum { SIZE = 64 };

static void check_random_times(rig *r, actor *a, uint32_t clip, int count) {
    screen s = open_screen(r, exact_view(SIZE, SIZE));
    double start = r->time, duration = a->model.clips[clip].duration;
    uint64_t seed = clip;
    play(r, a, (dio_play_desc){.clip_index = clip});
    rig_commit(r);
    for (int i = 0; i < count; i++) {
        r->time += random_unit(&seed) * duration;
        expect_clip(a, clip, fmod(r->time - start, duration));
        assert_stands_as_expected(r, s, a);
    }
}

static void check_every_clip(rig *r, puppet_recipe recipe, int count) {
    actor a = add_puppet(r, recipe);
    for (uint32_t clip = 0; clip < a.model.clip_count; clip++)
        check_random_times(r, &a, clip, count);
}

PICTURE_TEST(a_character_that_plays_nothing_is_at_rest) {
    actor a = add_puppet(r, (puppet_recipe){0});
    assert_stands_as_expected(r, open_screen(r, exact_view(SIZE, SIZE)), &a);
}

PICTURE_TEST(linear_step_and_cubic_curves_move_two_skins_morphs_and_a_rigid_part) {
    check_every_clip(r, (puppet_recipe){0}, 12);
}

/* Keys are floats, so the engine may take a step a millionth of the clip early. */
static void check_steps(rig *r, puppet_recipe recipe) {
    actor a = add_puppet(r, recipe);
    screen s = open_screen(r, exact_view(SIZE, SIZE));
    play(r, &a, (dio_play_desc){.clip_index = STEP_CLIP});
    rig_commit(r);
    const float *last_keys = a.model.clips[STEP_CLIP].channels[1].times + recipe.keys - 4;
    for (size_t i = 0; i < 8; i++) {
        r->time = last_keys[i / 2] - (i % 2 ? 0 : 2e-6 * recipe.duration);
        expect_clip(&a, STEP_CLIP, fmod(r->time, recipe.duration));
        assert_stands_as_expected(r, s, &a);
    }
}

PICTURE_TEST(a_step_is_taken_exactly_on_its_key) {
    check_steps(r, (puppet_recipe){.keys = 5, .duration = 1.7f});
}

PICTURE_TEST(eight_influences_all_count) {
    check_every_clip(r, (puppet_recipe){.joints = 12, .influences = 8}, 2);
}

PICTURE_TEST(a_chain_of_a_thousand_joints_bends) {
    actor a = add_puppet(r, (puppet_recipe){.joints = 1000});
    check_random_times(r, &a, LINEAR_CLIP, 2);
}

PICTURE_TEST(a_single_key_holds_for_ever) {
    check_every_clip(r, (puppet_recipe){.keys = 1}, 2);
}

PICTURE_TEST(a_clip_of_no_length_holds_its_key) {
    const dio_channel bend = {1, DIO_PROPERTY_ROTATION, .key_count = 1, .times = (float[]){0},
                              .values = (float[]){0, 0, 0.6f, 0.8f}};
    actor a = add_puppet(r, (puppet_recipe){.own_clip = {"bend", 1, &bend}});
    screen s = open_screen(r, exact_view(SIZE, SIZE));
    expect_clip(&a, OWN_CLIP, 0);
    for (dio_repeat repeat = 0; repeat <= DIO_REPEAT_PING_PONG; repeat++, r->time += 0.7) {
        play(r, &a, (dio_play_desc){"bend", .repeat = repeat});
        assert_stands_as_expected(r, s, &a);
    }
}

PICTURE_TEST(clips_of_ten_minutes_keep_every_key) {
    puppet_recipe epic = {.keys = 2000, .duration = 600};
    actor a = add_puppet(r, epic);
    check_random_times(r, &a, LINEAR_CLIP, 4);
    check_random_times(r, &a, CUBIC_CLIP, 4);
    rig_new_scene(r);
    r->time = 0;
    check_steps(r, epic);
}

PICTURE_TEST(a_turned_and_mirrored_character_far_from_the_origin_keeps_its_shape) {
    dio_spawn_desc far = {.position = {500000, 20, -300000},
                          .rotation = dio_rotation((dio_vec3){1, 2, 3}, 1),
                          .scale = {-2, 1, 1.5f}};
    actor a = spawn_actor(r, make_puppet(r, (puppet_recipe){0}), far);
    check_random_times(r, &a, CUBIC_CLIP, 3);
}

/* Keyed to nothing, as animators hide things, and then inside out, which turns the winding. */
PICTURE_TEST(a_rigid_part_scaled_through_zero_vanishes_and_comes_back_mirrored) {
    const dio_channel flip = {PUPPET_GLOVE, DIO_PROPERTY_SCALE, .key_count = 3,
                              .times = (float[]){0, 1, 2},
                              .values = (float[]){2, 2, 2, 0, 0, 0, -2, 2, 2}};
    actor a = add_puppet(r, (puppet_recipe){.own_clip = {"flip", 1, &flip}});
    screen s = open_screen(r, exact_view(SIZE, SIZE));
    play(r, &a, (dio_play_desc){"flip", .repeat = DIO_REPEAT_ONCE});
    for (int second = 0; second <= 2; second++) {
        expect_clip(&a, OWN_CLIP, r->time = second);
        assert_stands_as_expected(r, s, &a);
    }
}

PICTURE_TEST(normals_are_morphed_and_then_skinned) {
    actor a = add_puppet(r, (puppet_recipe){0});
    const dio_vec3 tilts[] = {{1, 0.5f, 0}, {1, 0.5f, 0}, {1, 0.5f, 0}, {1, 0.5f, 0}};
    dio_mesh_desc card = swatch_mesh();
    card.influences = 1, card.joints = (uint16_t[]){2, 2, 2, 2};
    card.weights = (float[]){1, 1, 1, 1};
    card.target_count = 2, card.targets = (dio_morph_target[]){{.normals = tilts}, {0}};
    assert_true(dio_mesh_update(r->scene, a.model.nodes[PUPPET_BODY].mesh, &card));
    dio_object_set_hidden(r->scene, dio_object_find(r->scene, a.object, "tail"), true);
    dio_view_desc view = exact_view(9, 9);
    view.mode = DIO_MODE_NORMALS;
    play(r, &a, (dio_play_desc){.clip_index = LINEAR_CLIP});
    for (int i = 0; i < 6; i++, r->time += 0.37) {
        expect_clip(&a, LINEAR_CLIP, r->time);
        matrix m = world_from_node(&a, 2);
        vector x = m.columns[0], y = m.columns[1], z = m.columns[2];
        double tilt = a.nodes[PUPPET_BODY].values[DIO_PROPERTY_WEIGHTS][0];
        vector n = unit(plus(cross(x, y), times(plus(cross(y, z), times(cross(z, x), 0.5)), tilt)));
        vector middle = moved_by(m, (vector){0, -1.5, 0});
        picture p = draw_once(r, view, (dio_camera){plus(middle, z), middle});
        pixel seen = p.color[place_of(&p, 4, 4)];
        assert_near(seen.r, 127.5 * (1 + n.x), 1);
        assert_near(seen.g, 127.5 * (1 + n.y), 1);
        assert_near(seen.b, 127.5 * (1 + n.z), 1);
    }
}

PICTURE_TEST(blended_and_cut_out_characters_follow_the_pose) {
    dio_material skin = glass(r->scene, with_alpha(RED, 0.75f));
    actor a = add_puppet(r, (puppet_recipe){.material = skin});
    dio_material_desc cut_out = {.color = with_alpha(RED, 0.75f), .alpha_mode = DIO_ALPHA_MASK};
    dio_material_create(r->scene, &cut_out); /* so that one set of shaders serves both halves */
    check_random_times(r, &a, CUBIC_CLIP, 3);
    dio_material_update(r->scene, skin, &cut_out);
    glass(r->scene, with_alpha(RED, 0.75f));
    check_random_times(r, &a, CUBIC_CLIP, 3);
    cut_out.alpha_cutoff = 0.8f;
    dio_material_update(r->scene, skin, &cut_out);
    picture p = draw_once(r, exact_view(SIZE, SIZE), camera_on(r, &a));
    assert_int_equal(pixels_covered(&p), 0);
}

int main(int argc, char **argv) {
    struct CMUnitTest tests[] = {
        picture_test(a_character_that_plays_nothing_is_at_rest),
        picture_test(linear_step_and_cubic_curves_move_two_skins_morphs_and_a_rigid_part),
        picture_test(a_step_is_taken_exactly_on_its_key),
        picture_test(eight_influences_all_count),
        picture_test(a_chain_of_a_thousand_joints_bends),
        picture_test(a_single_key_holds_for_ever),
        picture_test(a_clip_of_no_length_holds_its_key),
        picture_test(clips_of_ten_minutes_keep_every_key),
        picture_test(a_turned_and_mirrored_character_far_from_the_origin_keeps_its_shape),
        picture_test(a_rigid_part_scaled_through_zero_vanishes_and_comes_back_mirrored),
        picture_test(normals_are_morphed_and_then_skinned),
        picture_test(blended_and_cut_out_characters_follow_the_pose),
    };
    return run_picture_tests(argc, argv, tests, COUNT_OF(tests));
}
