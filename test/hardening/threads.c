/* Work that is shared among threads, with enough of it for ThreadSanitizer to see them overlap. */
#include "scene/fixture.h"

#include "base/parallel.h"
#include "base/thread_pool.h"

#include <diorama/capture.h>
#include <diorama/checker.h>

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

enum { MANY = 100000, FRAMES = 4 };

static void count_visits(void *context, size_t begin, size_t end) {
    for (size_t i = begin; i < end; i++) ((int *)context)[i]++;
}

enum { ITEMS = 1000, ROUNDS = 300 };

static void *visit_in_rounds(void *visits) {
    for (int round = 0; round < ROUNDS; round++)
        (round % 2 ? parallel_for : parallel_for_fine)(ITEMS, 7, count_visits, visits);
    return NULL;
}

static void assert_each(const int *visits, size_t count, int expected) {
    for (size_t i = 0; i < count; i++) assert_int_equal(visits[i], expected);
}

TEST(loops_of_several_threads_visit_each_item_once) {
    enum { CALLERS = 20 };
    static int visits[CALLERS][ITEMS];
    pthread_t callers[CALLERS];
    for (int i = 0; i < CALLERS; i++)
        assert_int_equal(pthread_create(&callers[i], NULL, visit_in_rounds, visits[i]), 0);
    for (int i = 0; i < CALLERS; i++) pthread_join(callers[i], NULL);
    for (int i = 0; i < CALLERS; i++) assert_each(visits[i], ITEMS, ROUNDS);
}

static void visit_rows(void *rows, size_t begin, size_t end) {
    for (size_t row = begin; row < end; row++)
        parallel_for(ITEMS, 7, count_visits, ((int(*)[ITEMS])rows)[row]);
}

static void assert_nested_loops_visit_once(void) {
    enum { ROWS = 40 };
    static int visits[ROWS][ITEMS];
    memset(visits, 0, sizeof visits);
    parallel_for(ROWS, 1, visit_rows, visits);
    for (int row = 0; row < ROWS; row++) assert_each(visits[row], ITEMS, 1);
}

TEST(a_loop_may_run_inside_another) {
    assert_nested_loops_visit_once();
}

/* A program's own task system: a thread for each task. */
typedef struct host {
    atomic_int started, finished;
    bool refuses;
} host;

static void *start_task(dio_task *task, void *context, bool long_running, void *user) {
    (void)long_running;
    host *self = user;
    if (self->refuses) return NULL;
    self->started++;
    return lone_thread_start(task, context);
}

static void finish_task(void *handle, void *user) {
    lone_thread_join(handle);
    ((host *)user)->finished++;
}

TEST(work_goes_to_a_task_system_that_the_program_lends) {
    host lender = {0};
    assert_false(dio_set_task_system(&(dio_task_system){4, start_task}));
    assert_true(dio_set_task_system(&(dio_task_system){4, start_task, finish_task, &lender}));
    assert_nested_loops_visit_once();
    assert_true(lender.started >= 3 && lender.finished == lender.started);
    lender.refuses = true;
    assert_nested_loops_visit_once();
    lender = (host){0};
    assert_true(dio_set_task_system(NULL));
    assert_nested_loops_visit_once();
    assert_int_equal(lender.started, 0);
}

/* Packets go from one thread to the other as pointers in a pipe. */
typedef struct consumer {
    int pipe[2];
    dio_engine *engine;
    int frames_right;
} consumer;

static bool moves_all_to(const dio_packet *packet, double x) {
    size_t count = 0;
    FOR_EACH_RECORD(transforms, dio_packet_transform) count += record->origin.x == x;
    return count == MANY;
}

static void *consume(void *argument) {
    consumer *self = argument;
    dio_checker *checker = dio_checker_create(NULL);
    dio_view view = dio_view_create(self->engine, &(dio_view_desc){8, 8});
    for (void *bytes; read(self->pipe[0], &bytes, sizeof bytes) == sizeof bytes; free(bytes)) {
        const dio_packet *packet = bytes;
        self->frames_right += dio_checker_pass(checker, bytes, packet->size, NULL) &&
                              moves_all_to(packet, packet->time) &&
                              dio_engine_apply(self->engine, packet) &&
                              dio_view_draw(self->engine, view, &(dio_camera){.eye = {0, 0, 1}});
    }
    dio_checker_destroy(checker);
    return NULL;
}

static void post_copy(consumer *to, const dio_packet *packet) {
    void *copy = malloc(packet->size);
    if (!copy) abort();
    memcpy(copy, packet, packet->size);
    assert_int_equal(write(to->pipe[1], &copy, sizeof copy), sizeof copy);
}

SCENE_TEST(bulk_edits_go_on_while_another_thread_runs_the_engine) {
    static dio_object objects[MANY];
    static dio_point places[MANY];
    consumer other = {.engine = dio_capture_create(&(dio_capture_desc){"threads.capture"})};
    pthread_t thread;
    assert_int_equal(pipe(other.pipe), 0);
    assert_int_equal(pthread_create(&thread, NULL, consume, &other), 0);
    assert_true(dio_object_create_many(scene, MANY, &(dio_object_desc){cube}, NULL, objects));
    post_copy(&other, dio_scene_snapshot(scene));
    for (int frame = 1; frame < FRAMES; frame++) {
        for (int i = 0; i < MANY; i++) places[i] = AT(frame, i);
        assert_true(dio_object_move_many(scene, MANY, objects, &(dio_transform_arrays){places}));
        post_copy(&other, dio_scene_commit(scene, frame));
    }
    close(other.pipe[1]);
    pthread_join(thread, NULL);
    close(other.pipe[0]);
    dio_engine_destroy(other.engine);
    remove("threads.capture");
    assert_int_equal(other.frames_right, FRAMES);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(loops_of_several_threads_visit_each_item_once),
        cmocka_unit_test(a_loop_may_run_inside_another),
        cmocka_unit_test(work_goes_to_a_task_system_that_the_program_lends),
        cmocka_unit_test(bulk_edits_go_on_while_another_thread_runs_the_engine),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
