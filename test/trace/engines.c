/* One scene, and engines that come and go or run on another thread. */
#include "render/support/random_scene.h"
#include "tracing.h"

#include <diorama/packet.h>

#include <pthread.h>
#include <stdlib.h>

enum { FRAMES = 12, CUBES = 60, SIZE = 64 };

static const dio_camera CAMERA = {.eye = {2, 5, 12}};

static void move_some(rig *r, const dio_object *cubes, uint64_t frame) {
    for (int i = 0; i < 10; i++) {
        dio_object cube = cubes[random_below(&frame, CUBES)];
        dio_object_set_position(r->scene, cube, random_recipe(&frame).position);
    }
}

static dio_object *add_crowd_of_cubes(rig *r) {
    return add_cubes(r, CUBES, (dio_point){0}, (dio_vec3){5, 5, 5});
}

/* Each newcomer takes its snapshot with edits still queued, and then gets those again. */
PICTURE_TEST(engines_are_swapped_while_the_scene_runs) {
    dio_object *cubes = add_crowd_of_cubes(r);
    screen steady = open_screen(r, plain_view(SIZE, SIZE)), passing = {0};
    for (int frame = 0; frame < FRAMES; frame++) {
        move_some(r, cubes, frame);
        if (frame % 4 == 0) {
            if (passing.engine) close_screen(r, passing);
            if (passing.engine) dio_engine_destroy(r->followers[--r->follower_count]);
            dio_engine *next = frame == 4 ? rig_add_engine(r, (dio_vulkan_desc){0}) : add_tracer(r);
            passing = open_screen_on(r, next, plain_view(SIZE, SIZE));
        }
        picture expected = draw(r, steady, CAMERA), actual = draw(r, passing, CAMERA);
        assert_true(pixels_covered(&actual) > 500);
        check_agreement(&actual, &expected, dio_engine_device(passing.engine));
    }
}

PICTURE_TEST(an_engine_that_misses_a_commit_catches_up_from_a_snapshot) {
    dio_object *cubes = add_crowd_of_cubes(r);
    screen s = open_screen(r, plain_view(SIZE, SIZE));
    rig_commit(r);
    move_some(r, cubes, 1);
    dio_scene_commit(r->scene, 0);
    move_some(r, cubes, 2);
    assert_refused(r, dio_engine_apply(r->engine, dio_scene_commit(r->scene, 0)),
                   DIO_ERROR_ARGUMENT);
    assert_true(dio_engine_apply(r->engine, dio_scene_snapshot(r->scene)));
    picture expected = draw(r, open_screen_on(r, add_tracer(r), plain_view(SIZE, SIZE)), CAMERA);
    picture actual = draw(r, s, CAMERA);
    assert_same_picture(&actual, &expected);
}

typedef struct mailbox {
    pthread_mutex_t lock;
    pthread_cond_t posted;
    dio_packet *packets[FRAMES];
    screen target;
    uint32_t ids[FRAMES][SIZE * SIZE];
    int drawn;
} mailbox;

static void *draw_what_is_posted(void *argument) {
    mailbox *box = argument;
    screen s = box->target;
    for (int frame = 0; frame < FRAMES; frame++) {
        pthread_mutex_lock(&box->lock);
        while (!box->packets[frame]) pthread_cond_wait(&box->posted, &box->lock);
        pthread_mutex_unlock(&box->lock);
        bool applied = dio_engine_apply(s.engine, box->packets[frame]);
        free(box->packets[frame]);
        box->drawn += applied && dio_view_draw(s.engine, s.view, &CAMERA) &&
                      dio_view_read_ids(s.engine, s.view, box->ids[frame]);
    }
    return NULL;
}

static void post_copy(mailbox *box, int frame, const dio_packet *packet) {
    dio_packet *copy = malloc(packet->size);
    if (!copy) abort();
    memcpy(copy, packet, packet->size);
    pthread_mutex_lock(&box->lock);
    box->packets[frame] = copy;
    pthread_cond_signal(&box->posted);
    pthread_mutex_unlock(&box->lock);
}

static void check_threaded(rig *r, dio_engine *engine) {
    mailbox *box = rig_allocate(r, 1, sizeof *box);
    *box = (mailbox){PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER,
                     .target = open_screen_on(r, engine, plain_view(SIZE, SIZE))};
    pthread_t drawer;
    assert_int_equal(pthread_create(&drawer, NULL, draw_what_is_posted, box), 0);
    dio_object *cubes = add_crowd_of_cubes(r);
    for (int frame = 0; frame < FRAMES; frame++) {
        move_some(r, cubes, frame);
        post_copy(box, frame, dio_scene_commit(r->scene, 0));
    }
    dio_scene_destroy(r->scene); /* the copies need nothing of the scene that made them */
    r->scene = NULL;
    pthread_join(drawer, NULL);
    rig_new_scene(r);
    assert_int_equal(box->drawn, FRAMES);

    cubes = add_crowd_of_cubes(r);
    for (int frame = 0; frame < FRAMES; frame++) {
        move_some(r, cubes, frame);
        assert_memory_equal(draw(r, box->target, CAMERA).ids, box->ids[frame],
                            sizeof box->ids[frame]);
    }
}

PICTURE_TEST(the_ray_traced_engine_draws_copies_on_another_thread) {
    check_threaded(r, r->engine);
}

PICTURE_TEST(the_vulkan_engine_draws_copies_on_another_thread) {
    check_threaded(r, rig_add_engine(r, (dio_vulkan_desc){0}));
}

int main(int argc, char **argv) {
    struct CMUnitTest tests[] = {
        picture_test(engines_are_swapped_while_the_scene_runs),
        picture_test(an_engine_that_misses_a_commit_catches_up_from_a_snapshot),
        picture_test(the_ray_traced_engine_draws_copies_on_another_thread),
        picture_test(the_vulkan_engine_draws_copies_on_another_thread),
    };
    return run_trace_tests(argc, argv, tests, COUNT_OF(tests));
}
