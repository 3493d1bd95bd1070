#include "base/thread_pool.h"

#include "base/array.h"
#include "system/clock.h"
#include "system/threads.h"

#include <diorama/memory.h>

#include <stdatomic.h>

/* Waking a thread takes longer than a small job does. So threads spin for a moment after each job,
 * since a frame's come close together. While a program runs frame after frame with hardly a pause,
 * up to half the cores spin throughout. At a display's rate none do. All are in seconds. */
static const double usual_spin = 250e-6, short_pause = 3e-3, time_until_spinning = 20e-3;

enum { MAX_JOBS = 16, WOKEN_BY_EACH = 4 };

typedef struct worker {
    pthread_t thread;
    pthread_cond_t wake;
    atomic_bool asleep;
} worker;

/* A job that threads may join. */
typedef struct job_slot {
    pool_job *job;
    void *context;
    atomic_bool taken, open, awaited;
    atomic_uint helpers;
} job_slot;

static struct {
    pthread_mutex_t lock, start_lock;
    pthread_cond_t helper_left;
    atomic_size_t size;             /* threads, the caller included; zero until it starts */
    atomic_size_t wanted, spinning; /* likewise */
    atomic_uint round, job_count;
    atomic_bool stopping;
    _Atomic double last_job, last_pause; /* when each ended */
    job_slot slots[MAX_JOBS];
    worker workers[MAX_THREADS]; /* from 1 */
} pool = {PTHREAD_MUTEX_INITIALIZER, PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER};

/* Taking the lock makes sure that a thread which has decided to wait is by then waiting. */
static void notify(pthread_cond_t *condition) {
    pthread_mutex_lock(&pool.lock);
    pthread_mutex_unlock(&pool.lock);
    pthread_cond_broadcast(condition);
}

/* The caller pays for waking only one thread, and each of the others wakes a few more. */
static void wake_after(size_t number) {
    size_t first = number ? 2 + WOKEN_BY_EACH * (number - 1) : 1, end = 2 + WOKEN_BY_EACH * number;
    for (size_t next = first; next < end && next < pool.wanted; next++)
        if (pool.workers[next].asleep) notify(&pool.workers[next].wake);
}

static bool is_called(size_t number, unsigned seen) {
    return pool.stopping || (pool.round != seen && number < pool.wanted);
}

static void await_round_after(size_t number, unsigned seen) {
    double spin = number < pool.spinning ? short_pause : usual_spin;
    for (double start = clock_seconds();
         !is_called(number, seen) && clock_seconds() - start < spin;)
        thread_yield();
    if (is_called(number, seen)) return;
    worker *self = &pool.workers[number];
    pthread_mutex_lock(&pool.lock);
    self->asleep = true;
    while (!is_called(number, seen)) pthread_cond_wait(&self->wake, &pool.lock);
    self->asleep = false;
    pthread_mutex_unlock(&pool.lock);
}

static void help_with(job_slot *slot, size_t number) {
    if (!slot->open) return;
    slot->helpers++;
    if (slot->open) slot->job(slot->context, number);
    if (--slot->helpers == 0 && slot->awaited) notify(&pool.helper_left);
}

static void *serve(void *self) {
    size_t number = (size_t)((worker *)self - pool.workers);
    for (unsigned seen = pool.round; !pool.stopping; seen = pool.round) {
        wake_after(number);
        for (size_t i = 0; i < MAX_JOBS; i++) help_with(&pool.slots[i], number);
        await_round_after(number, seen);
    }
    return NULL;
}

/* A forked child has none of the threads. */
static void forget_threads(void) {
    memset(&pool, 0, sizeof pool);
    pthread_mutex_init(&pool.lock, NULL);
    pthread_mutex_init(&pool.start_lock, NULL);
    pthread_cond_init(&pool.helper_left, NULL);
}

static void guard_threads(void) {
    threads_guard(thread_pool_stop, forget_threads);
}

/* If a thread cannot start, the others do its share. */
static void start_pool(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, guard_threads);
    pthread_mutex_lock(&pool.start_lock);
    size_t size = 1;
    for (size_t cores = MIN(core_count(), MAX_THREADS); pool.size == 0 && size < cores; size++) {
        worker *next = &pool.workers[size];
        pthread_cond_init(&next->wake, NULL);
        if (!thread_start(&next->thread, serve, next)) break;
    }
    if (pool.size == 0) pool.size = size;
    pthread_mutex_unlock(&pool.start_lock);
}

size_t thread_pool_reserve(size_t threads) {
    if (threads <= 1) return 1;
    if (pool.size == 0) start_pool();
    size_t size = pool.size;
    return MAX(MIN(threads, size), 1);
}

void thread_pool_stop(void) {
    pthread_mutex_lock(&pool.start_lock);
    size_t size = pool.size;
    pool.stopping = true;
    for (size_t i = 1; i < size; i++) notify(&pool.workers[i].wake);
    for (size_t i = 1; i < size; i++) pthread_join(pool.workers[i].thread, NULL);
    pool.size = 0;
    pool.stopping = false;
    pthread_mutex_unlock(&pool.start_lock);
}

size_t thread_pool_keep_spinning(void) {
    double now = clock_seconds();
    if (now - pool.last_job > short_pause) pool.last_pause = now;
    size_t spinning =
        now - pool.last_pause > time_until_spinning ? thread_pool_reserve(MAX_THREADS) / 2 : 0;
    pool.spinning = spinning;
    return spinning;
}

/* Null if every slot is taken, in which case the threads have enough to do. */
static job_slot *open_job(size_t threads, pool_job *job, void *context) {
    for (job_slot *slot = pool.slots; slot < pool.slots + MAX_JOBS; slot++) {
        if (atomic_exchange(&slot->taken, true)) continue;
        slot->job = job;
        slot->context = context;
        slot->open = true;
        /* Beside another job the first threads may be busy, so all are called. */
        bool is_alone = pool.job_count++ == 0;
        size_t size = pool.size;
        pool.wanted = is_alone ? threads : size;
        pool.round++;
        for (size_t number = 0; number < (is_alone ? 1 : size); number++) wake_after(number);
        return slot;
    }
    return NULL;
}

/* Only threads that are at work are waited for, never one that is still waking. */
static void close_job(job_slot *slot) {
    slot->open = false;
    for (double start = clock_seconds();
         slot->helpers > 0 && clock_seconds() - start < short_pause;)
        thread_yield();
    if (slot->helpers > 0) {
        pthread_mutex_lock(&pool.lock);
        slot->awaited = true;
        while (slot->helpers > 0) pthread_cond_wait(&pool.helper_left, &pool.lock);
        slot->awaited = false;
        pthread_mutex_unlock(&pool.lock);
    }
    pool.job_count--;
    slot->taken = false;
}

void thread_pool_run(size_t threads, pool_job *job, void *context) {
    job_slot *slot = threads > 1 ? open_job(threads, job, context) : NULL;
    job(context, 0);
    if (slot) close_job(slot);
    pool.last_job = clock_seconds();
}

struct lone_thread {
    void (*run)(void *context);
    void *context;
    pthread_t handle;
};

static void *run_alone(void *argument) {
    const lone_thread *self = argument;
    self->run(self->context);
    return NULL;
}

lone_thread *lone_thread_start(void (*run)(void *context), void *context) {
    lone_thread *made = dio_malloc(sizeof *made);
    if (!made) return NULL;
    *made = (lone_thread){run, context};
    if (thread_start(&made->handle, run_alone, made)) return made;
    dio_free(made);
    return NULL;
}

void lone_thread_join(lone_thread *thread) {
    pthread_join(thread->handle, NULL);
    dio_free(thread);
}
