/* Running a helper program and talking to it, without disturbing the host: none of its signals,
 * handlers or descriptors are touched, and any number of threads may do this at once. */
#ifndef DIORAMA_SYSTEM_PROCESS_H
#define DIORAMA_SYSTEM_PROCESS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A child whose standard input, output and error are one channel to its parent. */
typedef struct process {
    intptr_t id, channel, job;
    bool (*is_cancelled)(void); /* asked while the child is waited for */
    bool ended;
    int status;
} process;

/* Leaves the cause of a failure in errno. The same thread must call process_end. */
bool process_start(process *out, const char *path, const char *argument,
                   bool (*is_cancelled)(void));

/* Both give up once the child has ended, or has let `patience` seconds pass in silence, or the work
 * is cancelled. The second returns how many bytes came. */
bool process_send(process *child, const void *data, size_t size, double patience);
size_t process_receive(process *child, void *data, size_t size, double patience);

/* Kills the child if it still runs, and leaves nothing of it. True if it had used up the time that
 * process_confine gave it, which cannot be known if the host collects all children itself. */
bool process_end(process *child);

/* For the child, first: its streams carry bytes, and it will be killed when its parent ends. */
void process_follow_parent(void);

/* For the child: limits its memory and CPU time, closes its standard error, and leaves it unable
 * to dump core or to open a file. On Windows it can still open the user's files to read them. */
void process_confine(uint64_t bytes, uint64_t seconds);

#endif
