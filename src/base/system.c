#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): the C library's own switch */
#include "base/system.h"

#include "base/array.h"

#include <diorama/memory.h>

#include <locale.h>
#include <pthread.h>
#include <sched.h>
#include <stdalign.h>
#include <stdatomic.h>
#include <string.h>
#include <time.h>

enum { MAX_THREADS = 16, CACHE_LINE = 64 };

/* Each thread starts on a share of its own, which is the same from one job to the next and so is
 * often in its cache. Then it helps with the others. */
typedef struct shared_work {
    parallel_job *job;
    void *context;
    size_t count, grain, share_count;
    struct {
        alignas(CACHE_LINE) atomic_size_t taken; /* ranges */
    } shares[MAX_THREADS];
} shared_work;

double clock_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

uint32_t new_identity(const void *thing) {
    const uint64_t golden_ratio = 0x9E3779B97F4A7C15u;
    uint64_t nanoseconds = (uint64_t)(clock_seconds() * 1e9);
    return (uint32_t)(((uintptr_t)thing * golden_ratio + nanoseconds) * golden_ratio >> 32) | 1;
}

/* Fibonacci hashing, which spreads consecutive counts evenly. */
uint32_t new_first_generation(void) {
    static atomic_uint made;
    return (atomic_fetch_add(&made, 1) * 0x9E3779B9u >> 1) | 1;
}

static size_t core_count(void) {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? (size_t)CPU_COUNT(&allowed) : 1;
}

static void take_share(shared_work *work, size_t share) {
    size_t ranges = DIVIDE_UP(work->count, work->grain);
    size_t first = ranges * share / work->share_count,
           end = ranges * (share + 1) / work->share_count;
    atomic_size_t *taken = &work->shares[share].taken;
    for (size_t range; first + *taken < end && (range = first + (*taken)++) < end;)
        work->job(work->context, range * work->grain, MIN((range + 1) * work->grain, work->count));
}

static void take_shares(shared_work *work, size_t own) {
    for (size_t i = 0; i < work->share_count; i++) take_share(work, (own + i) % work->share_count);
}

static void *take_ranges(void *work) {
    take_shares(work, 0);
    return NULL;
}

void parallel_for(size_t count, size_t grain, parallel_job *job, void *context) {
    shared_work work = {job, context, count, grain, .share_count = 1};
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

/* Waking a thread takes longer than a small job does. So threads stay awake for a moment after each
 * job, since a frame's come close together. While a program runs frame after frame with hardly a
 * pause, up to half the cores are keen, and stay awake throughout. At a display's rate none are. */
static const double usual_patience = 250e-6, short_pause = 2e-3, time_to_grow_keen = 20e-3;
enum { RANGES_WORTH_A_WAKING = 3, LEAST_WOKEN = 3, WOKEN_BY_EACH = 4 };

typedef struct crew_member {
    struct crew_state *state;
    size_t number; /* from 1; the caller is 0 */
    pthread_t thread;
    pthread_cond_t wake;
    atomic_bool asleep;
} crew_member;

typedef struct crew_state {
    pthread_mutex_t lock;
    _Atomic(shared_work *) work;
    atomic_uint round, busy;
    atomic_size_t wanted, keen; /* threads, the caller included */
    atomic_bool dismissed;
    size_t count;
    double last_job, last_pause; /* when each ended */
    crew_member members[MAX_THREADS];
} crew_state;

/* The caller pays for waking only one thread, and each of the others wakes a few more. */
static void wake_after(crew_state *state, size_t number) {
    size_t first = number ? 2 + WOKEN_BY_EACH * (number - 1) : 1, end = 2 + WOKEN_BY_EACH * number;
    for (size_t next = first; next < end && next < state->wanted; next++) {
        if (!state->members[next].asleep) continue;
        pthread_mutex_lock(&state->lock); /* by which time it is waiting */
        pthread_mutex_unlock(&state->lock);
        pthread_cond_signal(&state->members[next].wake);
    }
}

static bool is_called(const crew_member *self, unsigned seen) {
    const crew_state *state = self->state;
    return state->dismissed || (state->round != seen && self->number < state->wanted);
}

static void await_round_after(crew_member *self, unsigned seen) {
    crew_state *state = self->state;
    double patience = self->number < state->keen ? short_pause : usual_patience;
    for (double start = clock_seconds();
         !is_called(self, seen) && clock_seconds() - start < patience;)
        sched_yield();
    if (is_called(self, seen)) return;
    pthread_mutex_lock(&state->lock);
    self->asleep = true;
    while (!is_called(self, seen)) pthread_cond_wait(&self->wake, &state->lock);
    self->asleep = false;
    pthread_mutex_unlock(&state->lock);
}

static void *serve(void *argument) {
    crew_member *self = argument;
    crew_state *state = self->state;
    for (unsigned seen = state->round; !state->dismissed; seen = state->round) {
        wake_after(state, self->number);
        state->busy++;
        shared_work *work = state->work;
        if (work) take_shares(work, self->number);
        state->busy--;
        await_round_after(self, seen);
    }
    return NULL;
}

static crew_state *hire(void) {
    crew_state *state = dio_malloc(sizeof *state);
    if (!state) return NULL;
    *state = (crew_state){PTHREAD_MUTEX_INITIALIZER, .count = 1};
    for (size_t cores = MIN(core_count(), MAX_THREADS); state->count < cores; state->count++) {
        crew_member *member = &state->members[state->count];
        *member = (crew_member){state, state->count, .wake = PTHREAD_COND_INITIALIZER};
        if (pthread_create(&member->thread, NULL, serve, member) != 0) break;
    }
    return state;
}

static size_t threads_for(crew_state *state, size_t ranges) {
    double now = clock_seconds();
    if (now - state->last_job > short_pause) state->last_pause = now;
    state->keen = now - state->last_pause > time_to_grow_keen ? state->count / 2 : 0;
    if (state->keen > 1) return MIN(ranges, state->keen);
    size_t worth_waking = ranges / RANGES_WORTH_A_WAKING;
    return worth_waking < LEAST_WOKEN ? 1 : MIN(worth_waking, state->count);
}

void crew_run(crew *workers, size_t count, size_t grain, parallel_job *job, void *context) {
    if (count <= grain) {
        if (count > 0) job(context, 0, count);
        return;
    }
    if (workers && !workers->state) workers->state = hire();
    crew_state *state = workers ? workers->state : NULL;
    if (!state) {
        parallel_for(count, grain, job, context);
        return;
    }
    shared_work work = {job, context, count, grain, threads_for(state, DIVIDE_UP(count, grain))};
    if (work.share_count > 1) {
        state->wanted = work.share_count;
        state->work = &work;
        state->round++;
        wake_after(state, 0);
    }
    take_shares(&work, 0);
    /* Only those that are at work are waited for, never one that is still waking. */
    state->work = NULL;
    while (state->busy > 0) sched_yield();
    state->last_job = clock_seconds();
}

void crew_dismiss(crew *workers) {
    crew_state *state = workers->state;
    if (!state) return;
    pthread_mutex_lock(&state->lock);
    state->dismissed = true;
    pthread_mutex_unlock(&state->lock);
    for (size_t i = 1; i < state->count; i++) pthread_cond_signal(&state->members[i].wake);
    for (size_t i = 1; i < state->count; i++) pthread_join(state->members[i].thread, NULL);
    dio_free(state);
    workers->state = NULL;
}

typedef struct block_copy {
    char *destination;
    const char *source;
} block_copy;

static void copy_range(void *context, size_t begin, size_t end) {
    const block_copy *copy = context;
    memcpy(copy->destination + begin, copy->source + begin, end - begin);
}

void crew_copy(crew *workers, void *destination, const void *source, size_t size) {
    enum { WORTH_A_MEMBER = 64 << 10, WORTH_A_NEW_THREAD = 2 << 20 };
    crew_run(workers, size, workers ? WORTH_A_MEMBER : WORTH_A_NEW_THREAD, copy_range,
             &(block_copy){destination, source});
}

struct errand {
    void (*job)(void *context);
    void *context;
    pthread_t thread;
};

static void *run_errand(void *argument) {
    const errand *self = argument;
    self->job(self->context);
    return NULL;
}

errand *errand_start(void (*job)(void *context), void *context) {
    errand *made = dio_malloc(sizeof *made);
    if (!made) return NULL;
    *made = (errand){job, context};
    if (pthread_create(&made->thread, NULL, run_errand, made) == 0) return made;
    dio_free(made);
    return NULL;
}

void errand_finish(errand *running) {
    if (running) pthread_join(running->thread, NULL);
    dio_free(running);
}

void *plain_locale_enter(void) {
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    return plain ? uselocale(plain) : NULL;
}

void plain_locale_leave(void *previous) {
    freelocale(uselocale(previous));
}

/* The C library's case tables depend on which locales are installed. */
static unsigned small_letter(unsigned letter) {
    static const struct {
        unsigned first, last, step, to_small;
    } capitals[] = {{'A', 'Z', 1, 32},    {0xC0, 0xD6, 1, 32},   {0xD8, 0xDE, 1, 32},
                    {0x100, 0x136, 2, 1}, {0x139, 0x147, 2, 1},  {0x14A, 0x176, 2, 1},
                    {0x179, 0x17D, 2, 1}, {0x391, 0x3AB, 1, 32}, {0x400, 0x40F, 1, 80},
                    {0x410, 0x42F, 1, 32}};
    for (size_t i = 0; i < COUNT_OF(capitals) && letter >= capitals[i].first; i++)
        if (letter <= capitals[i].last && (letter - capitals[i].first) % capitals[i].step == 0)
            return letter + capitals[i].to_small;
    return letter;
}

/* Takes a character of one or two bytes, or else one byte, which is numbered beyond those. */
static unsigned next_small_letter(const char **text) {
    const uint8_t *bytes = (const uint8_t *)(*text)++;
    if (bytes[0] < 0x80) return small_letter(bytes[0]);
    if (bytes[0] < 0xC2 || bytes[0] > 0xDF || (bytes[1] & 0xC0) != 0x80) return 0x800u + bytes[0];
    ++*text;
    return small_letter((bytes[0] & 0x1Fu) << 6 | (bytes[1] & 0x3Fu));
}

int compare_in_any_case(const char *a, const char *b) {
    for (;;) {
        unsigned first = next_small_letter(&a), second = next_small_letter(&b);
        if (first != second || first == 0) return (int)first - (int)second;
    }
}

bool same_in_any_case(const char *a, const char *b) {
    return compare_in_any_case(a, b) == 0;
}
