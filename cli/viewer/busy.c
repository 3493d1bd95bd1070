#include "viewer/busy.h"

#include "system/clock.h"
#include "viewer/status.h"

#include <stdatomic.h>

/* For this many seconds input is left in its queue, so that a quick reload loses none. */
static const double grace = 0.25;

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
    if (!v->opening) status_title_opening(v, name);
    v->opening = true;
    glfwPollEvents();
    if (glfwWindowShouldClose(v->window)) glfwHideWindow(v->window);
}

bool busy_opening(viewer *v, const char *name, busy_job *job, void *context) {
    task t = {job, context};
    pthread_t thread;
    if (!v->window || pthread_create(&thread, NULL, run, &t) != 0) return job(context);
    double start = glfwGetTime();
    while (!t.done) {
        pause_briefly();
        if (v->opening || glfwGetTime() > start + grace) answer_events(v, name);
    }
    pthread_join(thread, NULL);
    v->ticked_at = glfwGetTime();
    if (v->notice.expires > 0) v->notice.expires += v->ticked_at - start; /* it is yet to be seen */
    return t.succeeded;
}

void busy_end(viewer *v) {
    if (!v->opening) return;
    v->opening = false;
    status_update_title(v);
}
