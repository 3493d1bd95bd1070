#include "base/parallel.h"

#include "base/array.h"
#include "base/thread_pool.h"
#include "system/threads.h"

#include <diorama/memory.h>

#include <assert.h>
#include <stdalign.h>
#include <stdatomic.h>
#include <string.h>

enum { CACHE_LINE = 64 };

/* Each thread starts on a share of its own, which is the same from one loop to the next and so is
 * often in its cache. Then it steals from the others. */
typedef struct loop {
    parallel_job *job;
    void *context;
    work_scope *scope;
    size_t count, grain, share_count;
    atomic_size_t helpers_come; /* of the program's task system, which does not number them */
    struct {
        alignas(CACHE_LINE) atomic_size_t taken; /* ranges */
    } shares[MAX_THREADS];
} loop;

static dio_task_system host_tasks;
static _Thread_local bool is_in_host_task;
static _Thread_local work_scope *own_scope;

work_scope *work_scope_now(void) {
    return own_scope;
}

work_scope *work_scope_enter(work_scope *scope) {
    work_scope *before = own_scope;
    own_scope = scope;
    return before;
}

bool work_is_cancelled(void) {
    return own_scope && own_scope->cancelled;
}

static size_t most_threads(const work_scope *scope) {
    return scope && scope->most_threads ? scope->most_threads : MAX_THREADS;
}

void parallel_use_tasks(const dio_task_system *tasks) {
    host_tasks = tasks ? *tasks : (dio_task_system){0};
    if (tasks) thread_pool_stop();
}

static void run_share(loop *work, size_t share) {
    size_t ranges = DIVIDE_UP(work->count, work->grain);
    size_t first = ranges * share / work->share_count,
           end = ranges * (share + 1) / work->share_count;
    atomic_size_t *taken = &work->shares[share].taken;
    for (size_t range; first + *taken < end && (range = first + (*taken)++) < end;)
        work->job(work->context, range * work->grain, MIN((range + 1) * work->grain, work->count));
}

static void run_shares(void *context, size_t thread) {
    loop *work = context;
    if (thread >= most_threads(work->scope)) return;
    work_scope *before = work_scope_enter(work->scope);
    for (size_t i = 0; i < work->share_count; i++)
        run_share(work, (thread + i) % work->share_count);
    work_scope_enter(before);
}

static void run_as_host_task(void *context) {
    bool was_in_task = is_in_host_task;
    is_in_host_task = true;
    run_shares(context, ++((loop *)context)->helpers_come);
    is_in_host_task = was_in_task;
}

/* A loop inside a task stays on its thread, so that no task waits for another. */
static void run_on_host(loop *work, size_t threads) {
    work->share_count =
        is_in_host_task ? 1 : MIN(MIN(threads, host_tasks.thread_count), MAX_THREADS);
    void *handles[MAX_THREADS];
    size_t started = 0;
    while (started + 1 < work->share_count &&
           (handles[started] = host_tasks.start(run_as_host_task, work, false, host_tasks.user)))
        started++;
    run_shares(work, 0);
    while (started > 0) host_tasks.finish(handles[--started], host_tasks.user);
}

static size_t worth_waking(size_t fine_ranges) {
    enum { RANGES_WORTH_A_WAKING = 3, LEAST_WOKEN = 3 };
    size_t threads = fine_ranges / RANGES_WORTH_A_WAKING;
    return threads < LEAST_WOKEN ? 1 : threads;
}

static void run_loop(size_t count, size_t grain, bool is_fine, parallel_job *job, void *context) {
    assert(grain > 0);
    if (count <= grain) {
        if (count > 0) job(context, 0, count);
        return;
    }
    loop work = {job, context, own_scope, count, grain};
    size_t ranges = DIVIDE_UP(count, grain), threads = is_fine ? worth_waking(ranges) : ranges;
    threads = MIN(threads, most_threads(own_scope));
    if (host_tasks.start) {
        run_on_host(&work, threads);
        return;
    }
    size_t spinning = is_fine && !own_scope ? thread_pool_keep_spinning() : 0;
    work.share_count = thread_pool_reserve(spinning > 1 ? MIN(ranges, spinning) : threads);
    thread_pool_run(work.share_count, run_shares, &work);
}

void parallel_for(size_t count, size_t grain, parallel_job *job, void *context) {
    run_loop(count, grain, false, job, context);
}

void parallel_for_fine(size_t count, size_t grain, parallel_job *job, void *context) {
    run_loop(count, grain, true, job, context);
}

typedef struct block_copy {
    char *destination;
    const char *source;
} block_copy;

static void copy_range(void *context, size_t begin, size_t end) {
    const block_copy *copy = context;
    memcpy(copy->destination + begin, copy->source + begin, end - begin);
}

void parallel_copy(void *destination, const void *source, size_t size) {
    enum { GRAIN = 64 << 10 };
    parallel_for_fine(size, GRAIN, copy_range, &(block_copy){destination, source});
}

size_t background_task_limit(void) {
    return MAX((host_tasks.start ? host_tasks.thread_count : core_count()) * 3 / 4, 1);
}

background_task *background_task_start(dio_task *run, void *context) {
    return host_tasks.start ? host_tasks.start(run, context, true, host_tasks.user)
                            : (background_task *)lone_thread_start(run, context);
}

void background_task_finish(background_task *task) {
    if (task && host_tasks.finish)
        host_tasks.finish(task, host_tasks.user);
    else if (task)
        lone_thread_join((lone_thread *)task);
}
