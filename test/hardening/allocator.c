/* A program with an allocator of its own gets every block back, and no block of another's. */
#include "capture/sample.h"
#include "own_allocator.h"

TEST(a_scene_and_the_vulkan_engine_use_the_programs_allocator) {
    dio_engine *engine = dio_vulkan_create(NULL);
    assert_non_null(engine);
    long at_first = live_blocks();
    assert_true(at_first > 0);
    sample film = sample_create();
    assert_true(live_blocks() > at_first);
    assert_true(dio_engine_apply(engine, sample_commit(&film, 0)));
    dio_scene_destroy(film.scene);
    dio_engine_destroy(engine);
    assert_int_equal(live_blocks(), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scene_and_the_vulkan_engine_use_the_programs_allocator),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
