#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): the C library's own switch */
#include "base/system.h"

#include "base/array.h"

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
