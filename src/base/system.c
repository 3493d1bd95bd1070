#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): the C library's own switch */
#include "base/system.h"

#include "base/array.h"

#include <diorama/memory.h>

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <time.h>

enum { MAX_THREADS = 16 };

typedef struct shared_work {
    parallel_job *job;
    void *context;
    size_t count, grain;
    atomic_size_t next;
} shared_work;

double clock_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static size_t core_count(void) {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? (size_t)CPU_COUNT(&allowed) : 1;
}

static void *take_ranges(void *argument) {
    shared_work *work = argument;
    for (size_t begin; (begin = atomic_fetch_add(&work->next, work->grain)) < work->count;)
        work->job(work->context, begin, MIN(begin + work->grain, work->count));
    return NULL;
}

void parallel_for(size_t count, size_t grain, parallel_job *job, void *context) {
    shared_work work = {.job = job, .context = context, .count = count, .grain = grain};
    size_t ranges = DIVIDE_UP(count, grain);
    size_t cores = ranges > 1 ? core_count() : 1;
    size_t wanted = MIN(MIN(ranges, cores), MAX_THREADS);

    /* If a thread cannot start, the others do its share. */
    pthread_t helpers[MAX_THREADS];
    size_t started = 0;
    while (started + 1 < wanted && pthread_create(&helpers[started], NULL, take_ranges, &work) == 0)
        started++;
    take_ranges(&work);
    while (started > 0) pthread_join(helpers[--started], NULL);
}

enum { MAX_CREW = 7 }; /* more would only wait for memory */

typedef struct crew_state {
    pthread_mutex_t lock;
    pthread_cond_t wake;
    _Atomic(shared_work *) work;
    atomic_uint round, busy, sleepers;
    atomic_bool dismissed;
    size_t count;
    pthread_t threads[MAX_CREW];
} crew_state;

static void wake_one(crew_state *state) {
    if (state->sleepers == 0) return;
    pthread_mutex_lock(&state->lock);
    pthread_cond_signal(&state->wake);
    pthread_mutex_unlock(&state->lock);
}

/* A frame's jobs come close together, so it is worth staying awake for a moment after each. */
static void await_round_after(crew_state *state, unsigned seen) {
    const double PATIENCE = 200e-6;
    for (double start = clock_seconds();
         state->round == seen && clock_seconds() - start < PATIENCE;)
        continue;
    if (state->round != seen) return;
    pthread_mutex_lock(&state->lock);
    state->sleepers++;
    while (state->round == seen) pthread_cond_wait(&state->wake, &state->lock);
    state->sleepers--;
    pthread_mutex_unlock(&state->lock);
}

/* Waking a thread is slow, so the caller wakes one and each wakes two more while there is work. */
static void *serve(void *argument) {
    crew_state *state = argument;
    for (unsigned seen = state->round; !state->dismissed; seen = state->round) {
        state->busy++;
        shared_work *work = state->work;
        for (int i = 0; work && i < 2 && work->next + 2 * work->grain < work->count; i++)
            wake_one(state);
        if (work) take_ranges(work);
        state->busy--;
        await_round_after(state, seen);
    }
    return NULL;
}

static crew_state *hire(void) {
    crew_state *state = dio_malloc(sizeof *state);
    if (!state) return NULL;
    *state = (crew_state){PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER};
    size_t others = core_count() - 1;
    while (state->count < MIN(others, MAX_CREW) &&
           pthread_create(&state->threads[state->count], NULL, serve, state) == 0)
        state->count++;
    return state;
}

void crew_run(crew *workers, size_t count, size_t grain, parallel_job *job, void *context) {
    if (workers && !workers->state && count > grain) workers->state = hire();
    crew_state *state = workers && count > grain ? workers->state : NULL;
    if (!state) {
        parallel_for(count, grain, job, context);
        return;
    }
    shared_work work = {.job = job, .context = context, .count = count, .grain = grain};
    state->work = &work;
    state->round++;
    wake_one(state);
    take_ranges(&work);
    /* Only those that are at work are waited for, never one that is still waking. */
    state->work = NULL;
    while (state->busy > 0) sched_yield();
}

void crew_dismiss(crew *workers) {
    crew_state *state = workers->state;
    if (!state) return;
    pthread_mutex_lock(&state->lock);
    state->dismissed = true;
    state->round++;
    pthread_cond_broadcast(&state->wake);
    pthread_mutex_unlock(&state->lock);
    while (state->count > 0) pthread_join(state->threads[--state->count], NULL);
    dio_free(state);
    workers->state = NULL;
}
