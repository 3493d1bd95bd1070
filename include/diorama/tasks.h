/* The threads that Diorama's work runs on. By default it starts one pool for the whole process,
 * with a thread for each core up to 16. A program with a task system of its own can lend that
 * instead. */
#ifndef DIORAMA_TASKS_H
#define DIORAMA_TASKS_H

#include "base.h"

/* A piece of Diorama's work. It never waits for another task. */
typedef void dio_task(void *context);

/* Both calls may come from any thread that calls Diorama. */
typedef struct dio_task_system {
    uint32_t thread_count; /* that one job may use, the calling thread included */

    /* Has `task` run once, on another thread, and returns a handle for `finish`. One that is
     * `long_running`, such as compiling shaders, may take many seconds. Null refuses it: Diorama
     * then does the work on the calling thread. */
    void *(*start)(dio_task *task, void *context, bool long_running, void *user);

    /* Returns once the task has run. It is called once for each handle. */
    void (*finish)(void *handle, void *user);

    void *user; /* passed to both */
} dio_task_system;

/* Copies `tasks`; null goes back to Diorama's own pool. Call it while no scene, engine or load is
 * in use. False if a field but `user` is zero. */
DIO_API bool dio_set_task_system(const dio_task_system *tasks);

#endif
