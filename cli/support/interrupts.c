#include "support/interrupts.h"

#include "system/clock.h"
#include "system/program.h"

#include <pthread.h>
#include <stdatomic.h>

/* A write to a pipe that nobody reads would never finish. */
enum { MOST_SECONDS_TO_WAIT = 3 };

static struct {
    atomic_int holders;
    void (*_Atomic cleanup)(const void *context);
    const void *context;
} state;

static void finish(void) {
    for (double start = clock_seconds();
         state.holders > 0 && clock_seconds() - start < MOST_SECONDS_TO_WAIT;)
        pause_briefly();
    if (state.cleanup) state.cleanup(state.context);
}

static void install(void) {
    interrupts_catch(finish);
}

void interrupts_await(void) {
    while (interrupt_has_come()) pause_briefly();
}

void interrupts_hold(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, install);
    state.holders++;
    if (!interrupt_has_come()) return;
    state.holders--;
    interrupts_await();
}

void interrupts_release(void) {
    state.holders--;
}

void interrupts_set_cleanup(void (*cleanup)(const void *context), const void *context) {
    state.context = context;
    state.cleanup = cleanup;
}
