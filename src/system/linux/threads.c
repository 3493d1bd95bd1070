#include "system/threads.h"

#include <sched.h>
#include <signal.h>

size_t core_count(void) {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? (size_t)CPU_COUNT(&allowed) : 1;
}

bool thread_start(pthread_t *thread, void *(*run)(void *), void *argument) {
    const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGSYS};
    sigset_t blocked, before;
    sigfillset(&blocked);
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) sigdelset(&blocked, faults[i]);
    pthread_sigmask(SIG_BLOCK, &blocked, &before);
    bool started = pthread_create(thread, NULL, run, argument) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return started;
}

typedef struct call {
    void (*run)(void *context);
    void *context;
} call;

static void *make_call(void *argument) {
    const call *wanted = argument;
    wanted->run(wanted->context);
    return NULL;
}

bool call_with_stack(size_t size, void (*run)(void *context), void *context) {
    call wanted = {run, context};
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    bool started = pthread_attr_setstacksize(&attributes, size) == 0 &&
                   pthread_create(&thread, &attributes, make_call, &wanted) == 0;
    pthread_attr_destroy(&attributes);
    return started && pthread_join(thread, NULL) == 0;
}

void thread_yield(void) {
    sched_yield();
}

static void (*stop_threads)(void);

__attribute__((destructor)) static void on_unload(void) {
    if (stop_threads) stop_threads();
}

void threads_guard(void (*stop)(void), void (*forget)(void)) {
    stop_threads = stop;
    pthread_atfork(NULL, NULL, forget);
}
