/* Objects, clips, joints, targets and variants by the thousand. The linker sends strcmp here. */
#include "figures.h"

#include <stdio.h>

enum { COUNT = 4000, FEW_EACH = 2 * COUNT };

static size_t comparisons;

int __real_strcmp(const char *a, const char *b); // NOLINT: the linker chooses these names
int __wrap_strcmp(const char *a, const char *b); // NOLINT

int __wrap_strcmp(const char *a, const char *b) { // NOLINT
    comparisons++;
    return __real_strcmp(a, b);
}

static const char *name_of(size_t i) {
    static char names[COUNT][16];
    snprintf(names[i], sizeof names[i], "name %zu", i);
    return names[i];
}

static void assert_few_comparisons(void) {
    assert_in_range(comparisons, COUNT, FEW_EACH);
}

SCENE_TEST(clips_are_found_at_once_and_the_first_namesake_wins) {
    static dio_clip clips[2 * COUNT];
    for (size_t i = 0; i < 2 * COUNT; i++) clips[i].name = name_of(i % COUNT);
    dio_object character = dio_spawn(scene, MODEL(.clip_count = 2 * COUNT, .clips = clips), NULL);
    comparisons = 0;
    for (size_t i = 0; i < COUNT; i++) {
        dio_playback now;
        assert_true(PLAY(character, name_of(i)) && dio_playback_get(scene, character, 0, &now));
        assert_int_equal(now.clip_index, i);
    }
    assert_few_comparisons();
}

SCENE_TEST(joints_are_found_at_once) {
    static dio_model_node nodes[COUNT];
    static uint32_t joints[COUNT];
    for (uint32_t i = 0; i < COUNT; i++) nodes[joints[i] = i].name = name_of(i);
    dio_object character =
        dio_spawn(scene, MODEL(NULL, COUNT, nodes, 1, &(dio_skin){COUNT, joints}), NULL);
    comparisons = 0;
    for (size_t i = 0; i < COUNT; i++)
        assert_int_equal(dio_joint_find(scene, character, name_of(i)), i);
    assert_few_comparisons();
}

SCENE_TEST(morph_targets_are_found_at_once) {
    static dio_morph_target targets[COUNT];
    for (size_t i = 0; i < COUNT; i++) targets[i].name = name_of(i);
    dio_model_node node = {.mesh = MESH(3, triangle, .target_count = COUNT, .targets = targets)};
    dio_object face = dio_spawn(scene, MODEL(NULL, 1, &node), NULL);
    comparisons = 0;
    for (size_t i = 0; i < COUNT; i++)
        assert_true(dio_morph_set(scene, face, name_of(i), (float)i));
    assert_few_comparisons();
    const dio_packet *packet = dio_scene_commit(scene, 0);
    const float *weights = dio_packet_at(packet, sent_tracks(packet, 1)->values);
    for (size_t i = 0; i < COUNT; i++) assert_near(weights[i], (double)i, 0);
}

SCENE_TEST(variants_are_found_at_once) {
    static const char *names[COUNT];
    static dio_material materials[COUNT];
    for (size_t i = 0; i < COUNT; i++) names[i] = name_of(i), materials[i] = MATERIAL(0);
    dio_model_node node = {.mesh = cube, .variant_materials = materials};
    dio_object sofa =
        dio_spawn(scene, MODEL(NULL, 1, &node, .variant_count = COUNT, .variants = names), NULL);
    comparisons = 0;
    for (size_t i = 0; i < COUNT; i++) {
        dio_object_desc now;
        assert_true(dio_object_set_variant(scene, sofa, names[i]) &&
                    dio_object_get(scene, sofa, &now));
        assert_true(dio_is_same(now.material, materials[i]));
    }
    assert_few_comparisons();
}

SCENE_TEST(clips_that_come_one_by_one_are_listed_only_a_few_times) {
    dio_model model = make_arm(scene, make_sleeve(scene), cube);
    dio_channel turn = {0, DIO_PROPERTY_ROTATION, 0, 1, FLOATS(0), FLOATS(0, 0, 0, 1)};
    dio_model other = MODEL(NULL, 1, &(dio_model_node){0, "elbow"}, .clip_count = 1,
                            .clips = &(dio_clip){"turn", 1, &turn});
    dio_model_desc first = {0}, now = {0};
    assert_true(dio_model_get(scene, model, &first));
    const dio_clip *list = first.clips;
    size_t listed = 0;
    for (size_t i = 0; i < COUNT; i++) {
        assert_true(dio_model_add_clips(scene, model, other) && dio_model_get(scene, model, &now));
        if (now.clips != list) listed += now.clip_count;
        list = now.clips;
    }
    assert_in_range(listed, 1, FEW_EACH);
    assert_int_equal(now.clip_count, COUNT + 3);
    assert_string_equal(now.clips[2].name, "bend");
    assert_string_equal(now.clips[COUNT + 2].name, "turn");
    assert_string_equal(first.clips[2].name, "bend");
}

SCENE_TEST(objects_are_found_at_once_while_more_are_made) {
    dio_object level = OBJECT(.name = "level");
    comparisons = 0;
    for (size_t i = 0; i < COUNT; i++) {
        dio_object made = OBJECT(.parent = level, .name = name_of(i));
        assert_int_equal(dio_object_find(scene, (dio_object){0}, name_of(i)).index, made.index);
    }
    assert_in_range(comparisons, COUNT, 2 * FEW_EACH);
    comparisons = 0;
    for (size_t i = 0; i < COUNT; i++)
        assert_int_equal(dio_object_find(scene, level, name_of(i)).index, i + 2);
    assert_in_range(comparisons, COUNT, 3 * FEW_EACH);
}

SCENE_TEST(one_of_many_namesakes_is_found_under_its_own_root) {
    static dio_object roots[COUNT], hands[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        roots[i] = OBJECT(cube);
        hands[i] = OBJECT(.parent = roots[i], .name = "hand");
    }
    comparisons = 0;
    for (size_t i = 0; i < COUNT; i++)
        assert_int_equal(dio_object_find(scene, roots[i], "hand").index, hands[i].index);
    assert_in_range(comparisons, COUNT, 2 * FEW_EACH);
}

SCENE_TEST(a_search_follows_renaming_and_destroying) {
    dio_object root = OBJECT(cube), anywhere = {0};
    for (size_t i = 0; i < 9; i++) OBJECT(.parent = root);
    dio_object arm = OBJECT(.parent = root), late = OBJECT(.parent = root, .name = "a");
    assert_int_equal(dio_object_find(scene, root, "a").index, late.index);
    dio_object early = OBJECT(.parent = arm, .name = "a");
    assert_int_equal(dio_object_find(scene, root, "a").index, early.index);
    assert_true(dio_object_set_name(scene, early, "b") && dio_object_destroy(scene, late));
    assert_true(dio_is_null(dio_object_find(scene, anywhere, "a")));
    assert_true(dio_is_null(dio_object_find(scene, OBJECT(cube), "b")));
    assert_int_equal(dio_object_find(scene, anywhere, "b").index, early.index);
    assert_true(dio_object_set_name(scene, arm, "b"));
    assert_int_equal(dio_object_find(scene, anywhere, "b").index, arm.index);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clips_are_found_at_once_and_the_first_namesake_wins),
        cmocka_unit_test(joints_are_found_at_once),
        cmocka_unit_test(morph_targets_are_found_at_once),
        cmocka_unit_test(variants_are_found_at_once),
        cmocka_unit_test(clips_that_come_one_by_one_are_listed_only_a_few_times),
        cmocka_unit_test(objects_are_found_at_once_while_more_are_made),
        cmocka_unit_test(one_of_many_namesakes_is_found_under_its_own_root),
        cmocka_unit_test(a_search_follows_renaming_and_destroying),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
