/* Work that is shared among threads, with enough of it for ThreadSanitizer to see them overlap. */
#include "base/system.h"
#include "scene/fixture.h"

#include <diorama/capture.h>
#include <diorama/checker.h>

#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

enum { MANY = 100000, FRAMES = 4 };

static void count_visits(void *context, size_t begin, size_t end) {
    for (size_t i = begin; i < end; i++) ((int *)context)[i]++;
}

TEST(each_item_is_visited_once_a_round) {
    enum { ITEMS = 1000, ROUNDS = 300 };
    int visits[ITEMS] = {0};
    crew workers = {0};
    for (int round = 0; round < ROUNDS; round++) {
        crew_run(round % 10 ? &workers : NULL, ITEMS, 7, count_visits, visits);
        if (round % 50 == 49) crew_dismiss(&workers);
    }
    for (int i = 0; i < ITEMS; i++) assert_int_equal(visits[i], ROUNDS);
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
        cmocka_unit_test(each_item_is_visited_once_a_round),
        cmocka_unit_test(bulk_edits_go_on_while_another_thread_runs_the_engine),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
