#include "rig.h"

#include <stdlib.h>

/* It only counts: jumping out of a validation layer's callback would leave its locks held. */
static void hear_error(const dio_error *error, void *user) {
    rig *r = user;
    r->last_error = *error;
    if (r->expects_error)
        r->expected_errors++;
    else if (r->unexpected_errors++ < 3)
        print_error("unexpected error: %s\n", error->message);
}

dio_vulkan_desc rig_watch(rig *r, dio_vulkan_desc desc) {
    desc.validate = VALIDATES;
    if (desc.compiling == DIO_COMPILING_AUTO) desc.compiling = DIO_COMPILING_WAIT;
    desc.on_error = hear_error;
    desc.user = r;
    return desc;
}

static dio_engine *create_engine(rig *r, dio_vulkan_desc desc) {
    desc = rig_watch(r, desc);
    return dio_vulkan_create(&desc);
}

static void release_test(rig *r) {
    while (r->screens.count) close_screen(r, r->screens.items[0]);
    while (r->follower_count) dio_engine_destroy(r->followers[--r->follower_count]);
    while (r->blocks.count) free(r->blocks.items[--r->blocks.count]);
    dio_scene_destroy(r->scene);
    r->scene = NULL;
}

void rig_run_test(rig *r, const char *name, void (*body)(rig *)) {
    release_test(r); /* a test that failed or was skipped never reached its own release */
    r->test = name;
    r->time = 0;
    r->unexpected_errors = 0;
    rig_new_scene(r);
    body(r);
    release_test(r);
    assert_int_equal(r->unexpected_errors, 0);
}

int run_picture_tests(int argc, char **argv, struct CMUnitTest *tests, size_t count) {
    rig r = {.program = argv[0]};
    r.engine = create_engine(&r, (dio_vulkan_desc){0});
    if (!r.engine) return EXIT_FAILURE;
    print_message("Drawing on %s\n", dio_engine_device(r.engine));
    unsigned failures = r.unexpected_errors;

    if (argc > 1) cmocka_set_test_filter(argv[1]);
    for (size_t i = 0; i < count; i++) tests[i].initial_state = &r;
    failures += _cmocka_run_group_tests(r.program, tests, count, NULL, NULL);

    release_test(&r);
    dio_engine_destroy(r.engine); /* validation reports leaks here */
    free(r.blocks.items);
    free(r.screens.items);
    return failures || r.unexpected_errors ? EXIT_FAILURE : EXIT_SUCCESS;
}

void *rig_allocate(rig *r, size_t count, size_t size) {
    assert_true(ARRAY_RESERVE(&r->blocks, r->blocks.count + 1));
    void *block = calloc(count, size);
    assert_non_null(block);
    return r->blocks.items[r->blocks.count++] = block;
}

void rig_new_scene(rig *r) {
    dio_scene_destroy(r->scene);
    r->scene = dio_scene_create(&(dio_scene_desc){.on_error = hear_error, .user = r});
    assert_non_null(r->scene);
    dio_engine_leave_scene(r->engine);
    for (size_t i = 0; i < r->follower_count; i++) dio_engine_leave_scene(r->followers[i]);
}

void rig_commit(rig *r) {
    const dio_packet *packet = dio_scene_commit(r->scene, r->time);
    assert_true(dio_engine_apply(r->engine, packet));
    for (size_t i = 0; i < r->follower_count; i++)
        assert_true(dio_engine_apply(r->followers[i], packet));
}

dio_engine *rig_add_engine(rig *r, dio_vulkan_desc desc) {
    assert_true(r->follower_count < COUNT_OF(r->followers));
    dio_engine *engine = create_engine(r, desc);
    assert_non_null(engine);
    r->followers[r->follower_count++] = engine;
    assert_true(dio_engine_apply(engine, dio_scene_snapshot(r->scene)));
    return engine;
}

screen open_screen(rig *r, dio_view_desc desc) {
    return open_screen_on(r, r->engine, desc);
}

screen open_screen_on(rig *r, dio_engine *engine, dio_view_desc desc) {
    screen s = {engine, dio_view_create(engine, &desc)};
    assert_false(dio_is_null(s.view));
    assert_true(ARRAY_PUSH(&r->screens, s));
    return s;
}

void close_screen(rig *r, screen s) {
    for (size_t i = 0; i < r->screens.count; i++) {
        screen *open = &r->screens.items[i];
        if (open->engine == s.engine && dio_is_same(open->view, s.view))
            *open = r->screens.items[--r->screens.count];
    }
    assert_true(dio_view_destroy(s.engine, s.view));
}

void rig_expect_error(rig *r) {
    r->expects_error = true;
    r->expected_errors = 0;
    r->last_error = (dio_error){DIO_OK};
}

void rig_check_refused(rig *r, bool succeeded, dio_status code, const char *file, int line) {
    r->expects_error = false;
    const dio_error *error = &r->last_error;
    if (!succeeded && r->expected_errors == 1 && error->code == code && error->message[0]) return;
    print_error("wanted one error of code %d; the call %s with %u, the last of code %d: %s\n", code,
                succeeded ? "succeeded" : "failed", r->expected_errors, error->code,
                error->message);
    _fail(file, line);
}
