/* The clocks, threads and locales that standard C lacks. */
#ifndef DIORAMA_BASE_SYSTEM_H
#define DIORAMA_BASE_SYSTEM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Seconds from some fixed moment. It never runs backwards. */
double clock_seconds(void);

/* A number that all but surely differs from that of any other thing, at any address and time. */
uint32_t new_identity(const void *thing);

/* Where the generations of a new scene's or engine's ids start: odd, under 2^31, and far from that
 * of any made shortly before. It is the same on each run of a program, and 1 for the first. */
uint32_t new_first_generation(void);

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

/* As parallel_for, for ranges of about ten microseconds each. A few run on the caller's thread
 * alone, unless the others are awake. A null crew is parallel_for itself. */
void crew_run(crew *workers, size_t count, size_t grain, parallel_job *job, void *context);
void crew_dismiss(crew *workers);

/* memcpy that shares a large block, and the page faults of fresh memory, among the cores. */
void crew_copy(crew *workers, void *destination, const void *source, size_t size);

/* A job on a thread of its own, which the caller does not wait for. */
typedef struct errand errand;

/* Null if no thread can be started. Finishing waits for the job, and takes null. */
errand *errand_start(void (*job)(void *context), void *context);
void errand_finish(errand *running);

/* Gives this thread the "C" locale, and returns the one to go back to. Null if memory ran out. */
void *plain_locale_enter(void);
void plain_locale_leave(void *previous);

/* As strcmp, of UTF-8 text whose Latin, Greek and Cyrillic capitals count as small letters. */
int compare_in_any_case(const char *a, const char *b);
bool same_in_any_case(const char *a, const char *b);

#endif
