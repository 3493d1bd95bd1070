/* Which packets an engine accepts, and whose ids a scene or an engine does. */
#include "fixture.h"

#include <diorama/engine_interface.h>

static bool count_packet(void *count, const dio_packet *packet) {
    (void)packet;
    return ++*(int *)count;
}

static bool draw_nothing(void *state, dio_view_state *view, const dio_lens *lens) {
    return state && view && lens;
}

static void release_nothing(void *state, dio_view_state *view) {
    (void)state, (void)view;
}

static dio_engine *create_counter(int **applied) {
    static const dio_engine_calls calls = {sizeof(dio_view_state), free, count_packet, draw_nothing,
                                           release_nothing};
    *applied = calloc(1, sizeof **applied);
    return dio_engine_create(&(dio_engine_desc){&calls, "counter", *applied});
}

SCENE_TEST(another_scenes_commit_is_refused_even_at_the_same_version) {
    int *applied;
    dio_engine *engine = create_counter(&applied);
    dio_scene *other = dio_scene_create(NULL);
    const dio_packet *first = dio_scene_commit(other, 0);
    assert_true(dio_engine_apply(engine, first));

    OBJECT(cube);
    const dio_packet *packet = dio_scene_commit(scene, 0);
    assert_int_equal(packet->base, first->version);
    assert_false(dio_engine_apply(engine, packet));
    assert_int_equal(dio_engine_status(engine), DIO_ERROR_ARGUMENT);
    assert_contains(dio_engine_error(engine), "from another scene");
    assert_int_equal(*applied, 1);

    assert_true(dio_engine_apply(engine, dio_scene_commit(other, 1)));
    assert_true(dio_engine_apply(engine, dio_scene_snapshot(scene)));
    assert_true(dio_engine_apply(engine, dio_scene_commit(scene, 1)));
    dio_scene_destroy(other);
    dio_engine_destroy(engine);
}

SCENE_TEST(another_scenes_first_commit_is_refused_until_the_engine_leaves_its_own) {
    int *applied;
    dio_engine *engine = create_counter(&applied);
    assert_true(dio_engine_apply(engine, dio_scene_snapshot(scene)));
    dio_scene *other = dio_scene_create(NULL);
    const dio_packet *first = dio_scene_commit(other, 0);
    assert_false(dio_engine_apply(engine, first));
    assert_contains(dio_engine_error(engine), "dio_engine_leave_scene");
    assert_true(dio_engine_apply(engine, dio_scene_commit(scene, 1)));
    dio_engine_leave_scene(engine);
    assert_true(dio_engine_apply(engine, first));
    assert_int_equal(*applied, 3);
    dio_scene_destroy(other);
    dio_engine_destroy(engine);
}

SCENE_TEST(another_scenes_ids_are_refused_even_after_it_is_destroyed) {
    dio_scene *other = dio_scene_create(NULL);
    dio_mesh mesh = dio_mesh_box(other, (dio_vec3){1, 1, 1});
    dio_object object = dio_object_create(other, NULL);
    dio_material material = dio_material_create(other, NULL);
    dio_light light = dio_light_create(other, NULL);
    dio_sprite sprite = dio_sprite_create(other, NULL);
    dio_billboard billboard = dio_billboard_create(other, &(dio_billboard_desc){sprite});
    dio_texture texture = dio_texture_create(other, &(dio_texture_desc){1, 1, one_pixel});
    dio_scene_destroy(other);

    OBJECT(cube), MATERIAL(.metallic = 0), LIGHT(.range = 0),
        BILLBOARD(dio_sprite_create(scene, NULL)), TEXTURE(1, 1, one_pixel);
    dio_scene_commit(scene, 0);
    STALE(dio_mesh_destroy(scene, mesh), "mesh 1 was never made in this scene");
    STALE(dio_object_destroy(scene, object), "object 1 was never made in this scene");
    STALE(dio_material_destroy(scene, material), "material 1 was never made in this scene");
    STALE(dio_light_destroy(scene, light), "light 1 was never made in this scene");
    STALE(dio_sprite_destroy(scene, sprite), "sprite 1 was never made in this scene");
    STALE(dio_billboard_destroy(scene, billboard), "billboard 1 was never made in this scene");
    STALE(dio_texture_destroy(scene, texture), "texture 1 was never made in this scene");
}

TEST(another_engines_view_is_refused) {
    int *applied;
    dio_engine *one = create_counter(&applied), *other = create_counter(&applied);
    dio_view first = dio_view_create(one, NULL), second = dio_view_create(other, NULL);
    assert_int_equal(first.index, second.index);
    assert_false(dio_view_destroy(other, first));
    assert_int_equal(dio_engine_status(other), DIO_ERROR_STALE_ID);
    dio_engine_destroy(one);
    dio_engine_destroy(other);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(another_scenes_commit_is_refused_even_at_the_same_version),
        cmocka_unit_test(another_scenes_first_commit_is_refused_until_the_engine_leaves_its_own),
        cmocka_unit_test(another_scenes_ids_are_refused_even_after_it_is_destroyed),
        cmocka_unit_test(another_engines_view_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
