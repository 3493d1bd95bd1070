/* The process's one pool of threads. Use it through parallel.h. */
#ifndef DIORAMA_BASE_THREAD_POOL_H
#define DIORAMA_BASE_THREAD_POOL_H

#include <stddef.h>

enum { MAX_THREADS = 16 };

/* Starts the pool if need be. Returns how many of `threads` there are, the caller included. */
size_t thread_pool_reserve(size_t threads);

/* `thread` is 0 for the caller, and always the same for each of the pool's. */
typedef void pool_job(void *context, size_t thread);

/* Runs `job` on the caller's thread, and on about `threads` - 1 others if they come before it
 * returns there. Then it waits for those. */
void thread_pool_run(size_t threads, pool_job *job, void *context);

/* Call it before each short job. While those come with hardly a pause, some threads spin between
 * them rather than sleep. Returns how many, the caller included. */
size_t thread_pool_keep_spinning(void);

/* Joins the threads. The pool starts again when it is next needed. */
void thread_pool_stop(void);

/* A thread of its own, for work that would hold one of the pool's for seconds. Null on failure. */
typedef struct lone_thread lone_thread;
lone_thread *lone_thread_start(void (*run)(void *context), void *context);
void lone_thread_join(lone_thread *thread);

#endif
