#include "support/interrupts.h"

#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <time.h>
#include <unistd.h>

/* A write to a pipe that nobody reads would never finish. */
enum { MOST_SECONDS_TO_WAIT = 3 };

/* A signal handler has no other way to be told anything. */
static struct {
    atomic_int caught;
    sem_t arrived;
    pthread_rwlock_t holders;
    void (*cleanup)(const void *context);
    const void *context;
} state = {.holders = PTHREAD_RWLOCK_INITIALIZER};

static void on_signal(int number) {
    state.caught = number;
    sem_post(&state.arrived);
}

static void *end_on_signal(void *unused) {
    while (sem_wait(&state.arrived) != 0) continue;
    struct timespec deadline;
    clock_gettime(CLOCK_REALTIME, &deadline);
    deadline.tv_sec += MOST_SECONDS_TO_WAIT;
    pthread_rwlock_timedwrlock(&state.holders, &deadline);
    if (state.cleanup) state.cleanup(state.context);
    int number = state.caught;
    signal(number, SIG_DFL);
    raise(number);
    _exit(128 + number); /* a container's first process does not die of its own signals */
    return unused;
}

/* A signal that is ignored, as under nohup, stays so. */
static void install(void) {
    static const int endings[] = {SIGINT, SIGTERM, SIGHUP};
    pthread_t thread;
    if (sem_init(&state.arrived, 0, 0) != 0 ||
        pthread_create(&thread, NULL, end_on_signal, NULL) != 0)
        return;
    pthread_detach(thread);
    struct sigaction usual, ours = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
    for (size_t i = 0; i < sizeof endings / sizeof *endings; i++)
        if (sigaction(endings[i], NULL, &usual) == 0 && usual.sa_handler != SIG_IGN)
            sigaction(endings[i], &ours, NULL);
}

void interrupts_await(void) {
    while (state.caught) pause();
}

void interrupts_hold(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, install);
    interrupts_await();
    pthread_rwlock_rdlock(&state.holders);
}

void interrupts_release(void) {
    pthread_rwlock_unlock(&state.holders);
}

void interrupts_set_cleanup(void (*cleanup)(const void *context), const void *context) {
    state.cleanup = cleanup;
    state.context = context;
}
