/* Running a helper program and talking to it, without disturbing the host: none of its signals,
 * handlers or descriptors are touched, and any number of threads may do this at once. */
#ifndef DIORAMA_BASE_PROCESS_H
#define DIORAMA_BASE_PROCESS_H

#include <diorama/base.h>

#include <stdio.h>

/* Where a helper program is looked for. */
typedef struct program_search {
    const char *name;
    const char *variable;         /* of the environment: if it is set, it is the program's path */
    const char *subfolder;        /* tried within each folder, after the folder itself */
    const char *from_programs;    /* a prefix's folder of libraries, from its folder of programs */
    const char *installed_folder; /* the last resort */
} program_search;

/* Looks beside this library and the running program, then wherever the loader looks for their
 * shared libraries. An error lists the folders. */
bool process_find(const program_search *search, char path[FILENAME_MAX], dio_error *error);

/* A child whose standard input, output and error are one channel to its parent. */
typedef struct process {
    intptr_t id, channel;
    bool ended;
    int status;
} process;

/* Leaves the cause of a failure in errno. The same thread must call process_end. */
bool process_start(process *out, const char *path, const char *argument);

/* Both give up once the child has ended, or has let `patience` seconds pass in silence, or the work
 * is cancelled. The second returns how many bytes came. */
bool process_send(process *child, const void *data, size_t size, double patience);
size_t process_receive(process *child, void *data, size_t size, double patience);

/* Kills the child if it still runs, and leaves nothing of it. True if it had used up the time that
 * process_confine gave it, which cannot be known if the host collects all children itself. */
bool process_end(process *child);

/* For the child: it will be killed when its parent ends. */
void process_follow_parent(void);

/* For the child: limits its memory and CPU time, closes its standard error, and leaves it unable
 * to open a file or to dump core. */
void process_confine(uint64_t bytes, uint64_t seconds);

#endif
