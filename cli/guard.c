#define _XOPEN_SOURCE 700 /* NOLINT(bugprone-reserved-identifier): for sigaltstack */
#include "guard.h"

#include "console.h"
#include "system.h"
#include "values.h"

#include <diorama/scene.h>

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <time.h>

enum { BASE_SECONDS = 5, BYTES_PER_SECOND = 1 << 19, BASE_BYTES = 1 << 30, BYTES_PER_BYTE = 200 };
enum { CRASHES = 5, SPARE_STACK = 1 << 16, NANOSECONDS_BETWEEN_LOOKS = 2000000 };

static const int crashes[CRASHES] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};

typedef struct guard {
    const char *path;
    const dio_load_desc *desc;
    clockid_t clock; /* the loading thread's */
    pthread_t watcher;
    atomic_bool watching;
    struct sigaction usual_actions[CRASHES];
    stack_t usual_stack;
    char spare_stack[SPARE_STACK]; /* for when the usual one has overflowed */
} guard;

/* A signal handler has no other way to be told anything. */
static _Thread_local const char *being_parsed;

static bool is_for_assimp(const char *path) {
    const char *extension = path_extension(path);
    return strcasecmp(extension, ".fbx") == 0 || strcasecmp(extension, ".obj") == 0 ||
           strcasecmp(extension, ".dae") == 0;
}

/* The handler has been reset, so another thread's crash is the usual kind. */
static void on_crash(int number) {
    if (!being_parsed) {
        raise(number);
        return;
    }
    fail("%s: is damaged: it crashes Assimp", being_parsed);
    _Exit(EXIT_FAILURE);
}

static time_t seconds_on(clockid_t clock) {
    struct timespec used = {0};
    clock_gettime(clock, &used);
    return used.tv_sec;
}

static void *watch(void *argument) {
    const guard *g = argument;
    uint64_t size = file_size(g->path), bytes = BASE_BYTES + BYTES_PER_BYTE * size;
    uint64_t most_bytes = peak_bytes() + bytes;
    unsigned seconds = BASE_SECONDS + (unsigned)(size / BYTES_PER_SECOND);
    time_t deadline = seconds_on(g->clock) + seconds;
    while (peak_bytes() <= most_bytes && seconds_on(g->clock) <= deadline) {
        nanosleep(&(struct timespec){.tv_nsec = NANOSECONDS_BETWEEN_LOOKS}, NULL);
        if (!g->watching) return NULL;
    }
    if (peak_bytes() > most_bytes)
        fail("%s: is damaged: Assimp wants more than %u MiB of memory for it", g->path,
             (unsigned)(bytes >> 20));
    else
        fail("%s: is damaged: Assimp had not finished with it after %u seconds", g->path, seconds);
    _Exit(EXIT_FAILURE);
}

static bool start_watching(guard *g) {
    g->watching = true;
    if (pthread_getcpuclockid(pthread_self(), &g->clock) != 0 ||
        pthread_create(&g->watcher, NULL, watch, g) != 0)
        return false;
    being_parsed = g->path;
    sigaltstack(&(stack_t){.ss_sp = g->spare_stack, .ss_size = SPARE_STACK}, &g->usual_stack);
    struct sigaction action = {.sa_handler = on_crash,
                               .sa_flags = (int)(SA_ONSTACK | SA_RESETHAND)};
    for (size_t i = 0; i < CRASHES; i++) sigaction(crashes[i], &action, &g->usual_actions[i]);
    return true;
}

static void stop_watching(guard *g) {
    if (!atomic_exchange(&g->watching, false)) return;
    for (size_t i = 0; i < CRASHES; i++) sigaction(crashes[i], &g->usual_actions[i], NULL);
    sigaltstack(&g->usual_stack, NULL);
    being_parsed = NULL;
    pthread_join(g->watcher, NULL);
}

/* Progress starts once Assimp's part is over. */
static void pass_on_progress(const char *stage, size_t done, size_t total, void *user) {
    guard *g = user;
    stop_watching(g);
    if (g->desc->on_progress) g->desc->on_progress(stage, done, total, g->desc->user);
}

static void pass_on_notice(const char *message, void *user) {
    const guard *g = user;
    if (g->desc->on_notice) g->desc->on_notice(message, g->desc->user);
}

static void pass_on_file(const char *path, void *user) {
    const guard *g = user;
    if (g->desc->on_file) g->desc->on_file(path, g->desc->user);
}

dio_model guard_load(dio_scene *scene, const char *path, const dio_load_desc *desc) {
    if (!is_for_assimp(path)) return dio_model_load_with(scene, path, desc);
    guard g = {path, desc};
    if (!start_watching(&g)) {
        dio_scene_fail(scene, DIO_ERROR_MEMORY, "%s: cannot start a thread to watch Assimp", path);
        return (dio_model){0};
    }
    dio_load_desc watched = {desc->scene_name, pass_on_progress, pass_on_notice, &g,
                             desc->root,       desc->strict,     pass_on_file};
    dio_model model = dio_model_load_with(scene, path, &watched);
    stop_watching(&g);
    return model;
}

bool guard_rehearse(const char *path, dio_error *error) {
    const char *arguments[] = {"diorama", "info", "--", path, NULL};
    return !is_for_assimp(path) || run_self(arguments, error->message, sizeof error->message);
}
