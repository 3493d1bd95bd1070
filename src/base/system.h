/* Every call to the operating system that standard C lacks. */
#ifndef DIORAMA_BASE_SYSTEM_H
#define DIORAMA_BASE_SYSTEM_H

#include <stddef.h>

/* Seconds from some fixed moment. It never runs backwards. */
double clock_seconds(void);

typedef void parallel_job(void *context, size_t begin, size_t end);

/* Runs `job` over [0, count) in ranges of at most `grain`, on as many cores as there are ranges,
 * and returns when all are done. A thread takes some tens of microseconds to start, so a range
 * should be worth more than that. One range runs on the caller's thread alone. */
void parallel_for(size_t count, size_t grain, parallel_job *job, void *context);

/* Threads that are kept for work that comes every frame, where starting them would cost too much.
 * All zero is a crew with none yet. One thread at a time may give it work. */
typedef struct crew {
    struct crew_state *state;
} crew;

/* As parallel_for, for ranges of some microseconds each. A null crew is parallel_for itself. */
void crew_run(crew *workers, size_t count, size_t grain, parallel_job *job, void *context);
void crew_dismiss(crew *workers);

#endif
