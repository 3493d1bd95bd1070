/* What POSIX threads, which both systems have, leave to the system. */
#ifndef DIORAMA_SYSTEM_THREADS_H
#define DIORAMA_SYSTEM_THREADS_H

#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>

/* That the process may run on. */
size_t core_count(void);

/* A thread that takes none of the host's signals. */
bool thread_start(pthread_t *thread, void *(*run)(void *), void *argument);

/* Runs it on a thread with this many bytes of stack, and waits. False if none can be started. */
bool call_with_stack(size_t size, void (*run)(void *context), void *context);

void thread_yield(void);

/* Keeps long-lived threads from outliving their code. Linux calls `stop` as the library is
 * unloaded, and `forget` in a forked child. Windows can join no thread then, so there the library
 * stays loaded. Call it once. */
void threads_guard(void (*stop)(void), void (*forget)(void));

#endif
