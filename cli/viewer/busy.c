/* Opening a large file takes seconds, and a desktop offers to kill a window that is silent for so
 * long. So the work goes to another thread while this one answers. */
#include "viewer.h"

#include <stdatomic.h>
#include <time.h>

/* For this many seconds input is left in its queue, so that a quick reload loses none. */
static const double grace = 0.25;

enum { NANOSECONDS_BETWEEN_LOOKS = 2000000 };

typedef struct task {
    busy_job *job;
    void *context;
    bool succeeded;
    atomic_bool done;
} task;

static void *run(void *argument) {
    task *t = argument;
    t->succeeded = t->job(t->context);
    t->done = true;
    return NULL;
}

static void answer_events(viewer *v, const char *name) {
    if (!v->opening) {
        v->opening = name;
        overlay_update_title(v);
    }
    glfwPollEvents();
    if (glfwWindowShouldClose(v->window)) glfwHideWindow(v->window);
}

bool busy_opening(viewer *v, const char *name, busy_job *job, void *context) {
    task t = {job, context};
    pthread_t thread;
    if (!v->window || pthread_create(&thread, NULL, run, &t) != 0) return job(context);
    for (double start = glfwGetTime(); !t.done;) {
        nanosleep(&(struct timespec){.tv_nsec = NANOSECONDS_BETWEEN_LOOKS}, NULL);
        if (glfwGetTime() > start + grace) answer_events(v, name);
    }
    pthread_join(thread, NULL);
    v->opening = NULL;
    v->ticked_at = glfwGetTime();
    overlay_update_title(v);
    return t.succeeded;
}
