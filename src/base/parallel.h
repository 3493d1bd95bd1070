/* Parallel loops and background tasks, on the thread pool or on the program's own task system. */
#ifndef DIORAMA_BASE_PARALLEL_H
#define DIORAMA_BASE_PARALLEL_H

#include <diorama/tasks.h>

#include <stdatomic.h>

/* Null: the thread pool. */
void parallel_use_tasks(const dio_task_system *tasks);

typedef void parallel_job(void *context, size_t begin, size_t end);

/* Runs `job` over [0, count) in ranges of at most `grain`, on as many cores as there are ranges,
 * and returns when all are done. Any thread may call it, and so may a job. Waking a thread takes
 * some tens of microseconds, so a range should be worth more than that. */
void parallel_for(size_t count, size_t grain, parallel_job *job, void *context);

/* The same for ranges of about ten microseconds each. A few run on the caller's thread alone,
 * unless the others are awake. */
void parallel_for_fine(size_t count, size_t grain, parallel_job *job, void *context);

/* memcpy that shares a large block, and the page faults of fresh memory, among the cores. */
void parallel_copy(void *destination, const void *source, size_t size);

/* What a long job shares with all its loops, on whichever threads they run. */
typedef struct work_scope {
    atomic_bool cancelled;
    size_t most_threads;                /* zero: all */
    atomic_size_t triangles_simplified; /* in large meshes, whose progress has no other measure */
} work_scope;

/* For the calling thread. Returns the scope that it replaces, which may be null. */
work_scope *work_scope_enter(work_scope *scope);
work_scope *work_scope_now(void);

/* Work that sees this may fail as if memory had run out. */
bool work_is_cancelled(void);

/* Long work that the caller does not wait for. */
typedef struct background_task background_task;

/* Null if it cannot be started. Finishing waits for it, and takes null. */
background_task *background_task_start(dio_task *run, void *context);
void background_task_finish(background_task *task);

/* How many may run at once, and still leave the program some cores. */
size_t background_task_limit(void);

#endif
