/* The fixture of every picture test: one validating engine for the program, and a new scene for
 * each test. Any error that the test did not ask for fails it.
 *
 *     PICTURE_TEST(a_box_is_seen) { add_box(r->scene, ...); picture p = draw_once(r, ...); }
 *
 *     int main(int argc, char **argv) {
 *         struct CMUnitTest tests[] = {picture_test(a_box_is_seen)};
 *         return run_picture_tests(argc, argv, tests, COUNT_OF(tests));
 *     }
 *
 * Whatever is got through the rig (memory, views, engines, pictures) lasts until the test ends.
 * A program's argument, if any, is a pattern that chooses tests: `test_render_maps '*normal*'`. */
#ifndef DIORAMA_TEST_RIG_H
#define DIORAMA_TEST_RIG_H

#include "base/array.h"
#include "check.h"

#include <diorama/diorama.h>

/* A view, with the engine that owns it. */
typedef struct screen {
    dio_engine *engine;
    dio_view view;
} screen;

typedef struct rig {
    dio_engine *engine;
    dio_scene *scene;
    double time; /* given to each commit */
    const char *program, *test;

    bool expects_error;
    unsigned expected_errors, unexpected_errors;
    dio_error last_error;

    ARRAY(void *) blocks;
    ARRAY(screen) screens;
    dio_engine *followers[8];
    size_t follower_count;
} rig;

#define PICTURE_TEST(name)                                                                         \
    static void name(rig *r);                                                                      \
    static void run_##name(void **state) {                                                         \
        rig_run_test(*state, #name, name);                                                         \
    }                                                                                              \
    static void name(rig *r)

#define picture_test(test) ((struct CMUnitTest){.name = #test, .test_func = run_##test})

int run_picture_tests(int argc, char **argv, struct CMUnitTest *tests, size_t count);
void rig_run_test(rig *r, const char *name, void (*body)(rig *));

/* Zeroed memory. */
void *rig_allocate(rig *r, size_t count, size_t size);

/* Destroys the scene and starts an empty one, whose first commit resets every engine. */
void rig_new_scene(rig *r);

/* Commits the scene and applies the packet to every engine. */
void rig_commit(rig *r);

/* `desc` with validation on, errors going to the rig, and by default draws that wait for pipelines.
 */
dio_vulkan_desc rig_watch(rig *r, dio_vulkan_desc desc);

/* Another engine, which starts from a snapshot and then gets every commit. */
dio_engine *rig_add_engine(rig *r, dio_vulkan_desc desc);

screen open_screen(rig *r, dio_view_desc desc);
screen open_screen_on(rig *r, dio_engine *engine, dio_view_desc desc);

/* Destroys the view before the test ends. */
void close_screen(rig *r, screen s);

/* Asserts that `succeeds` is false, and that evaluating it reports one error, of this code. */
#define assert_refused(r, succeeds, code)                                                          \
    (rig_expect_error(r), rig_check_refused(r, succeeds, code, __FILE__, __LINE__))

void rig_expect_error(rig *r);
void rig_check_refused(rig *r, bool succeeded, dio_status code, const char *file, int line);

#endif
