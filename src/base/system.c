#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): the C library's own switch */
#include "base/system.h"

#include "base/array.h"

#include <diorama/memory.h>

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <locale.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { MAX_THREADS = 16, MAX_TEMPORARY_NAMES = 1000 };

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

void run_alone(void (*job)(void *context), void *context) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    job(context);
    pthread_mutex_unlock(&lock);
}

void *plain_locale_enter(void) {
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    return plain ? uselocale(plain) : NULL;
}

void plain_locale_leave(void *previous) {
    freelocale(uselocale(previous));
}

bool same_in_any_case(const char *a, const char *b) {
    return strcasecmp(a, b) == 0;
}

size_t path_folder_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (size_t)(slash - path) + 1 : 0;
}

bool path_match_case(char *path) {
    if (access(path, F_OK) == 0) return true;
    char folder[PATH_MAX], *name = path + path_folder_length(path);
    snprintf(folder, sizeof folder, "%.*s.", (int)(name - path), path);
    DIR *listing = opendir(folder);
    if (!listing) return false;
    const struct dirent *entry = readdir(listing);
    while (entry && !same_in_any_case(entry->d_name, name)) entry = readdir(listing);
    if (entry) memcpy(name, entry->d_name, strlen(name));
    closedir(listing);
    return entry != NULL;
}

bool path_examine(const char *path, path_status *out) {
    struct stat status;
    if (stat(path, &status) != 0) return false;
    *out = (path_status){S_ISREG(status.st_mode), S_ISDIR(status.st_mode), status.st_dev,
                         status.st_ino, (uint64_t)status.st_size};
    return true;
}

bool path_read(const char *path, uint8_t *data, size_t size, size_t *done) {
    /* Without blocking, in case a pipe has taken the file's place since it was examined. */
    int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0) return false;
    ssize_t count = 1;
    for (*done = 0; *done < size && count != 0;) {
        count = read(descriptor, data + *done, size - *done);
        if (count < 0 && errno != EINTR) break;
        if (count > 0) *done += (size_t)count;
    }
    close(descriptor);
    return count >= 0;
}

static bool write_and_close(int descriptor, const uint8_t *data, size_t size) {
    if (descriptor < 0) return false;
    while (size > 0) {
        ssize_t count = write(descriptor, data, size);
        if (count < 0 && errno != EINTR) break;
        if (count <= 0) continue;
        data += count;
        size -= (size_t)count;
    }
    return close(descriptor) == 0 && size == 0;
}

/* mkstemp would ignore the user's umask, and leave pictures that only their owner can read. */
static int create_beside(const char *path, mode_t mode, char name[PATH_MAX]) {
    for (int attempt = 0; attempt < MAX_TEMPORARY_NAMES; attempt++) {
        int length = snprintf(name, PATH_MAX, "%.*s.diorama-%ld-%d.tmp",
                              (int)path_folder_length(path), path, (long)getpid(), attempt);
        errno = ENAMETOOLONG;
        if (length >= PATH_MAX) break;
        int descriptor = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
        if (descriptor >= 0 || errno != EEXIST) return descriptor;
    }
    return -1;
}

static bool replace(const char *path, mode_t mode, const uint8_t *data, size_t size) {
    char temporary[PATH_MAX];
    int descriptor = create_beside(path, mode, temporary);
    if (descriptor < 0) return false;
    if (write_and_close(descriptor, data, size) && rename(temporary, path) == 0) return true;
    int cause = errno;
    unlink(temporary);
    errno = cause;
    return false;
}

bool path_write(const char *path, const uint8_t *data, size_t size) {
    const mode_t new_file_mode = 0666;
    struct stat status;
    if (lstat(path, &status) != 0) return replace(path, new_file_mode, data, size);
    if (S_ISREG(status.st_mode)) return replace(path, status.st_mode & new_file_mode, data, size);
    return write_and_close(open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, new_file_mode),
                           data, size);
}
