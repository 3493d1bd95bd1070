/* Which packets an engine accepts. */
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

SCENE_TEST(another_scenes_commit_is_refused_even_at_the_same_version) {
    static const dio_engine_calls calls = {sizeof(dio_view_state), free, count_packet, draw_nothing,
                                           release_nothing};
    int *applied = calloc(1, sizeof *applied);
    dio_engine *engine = dio_engine_create(&(dio_engine_desc){&calls, "counter", applied});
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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(another_scenes_commit_is_refused_even_at_the_same_version),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
