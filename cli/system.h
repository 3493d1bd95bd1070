/* What the command line needs from the operating system beyond standard C. */
#ifndef DIORAMA_CLI_SYSTEM_H
#define DIORAMA_CLI_SYSTEM_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

bool is_terminal(FILE *stream);

/* Milliseconds on a clock that never goes back. */
double now_ms(void);

/* What the whole process has taken with malloc and not yet freed. */
size_t heap_bytes(void);

/* Why no file can be saved at `path`, or null if one can. Leaves the path as it was. */
const char *why_unwritable(const char *path);

/* Zero for anything but a regular file. */
uint64_t file_size(const char *path);

typedef enum process_end {
    PROCESS_ANSWERED,
    PROCESS_NOT_STARTED, /* errno says why */
    PROCESS_OUT_OF_TIME,
    PROCESS_CRASHED
} process_end;

/* Runs this program again with two arguments, and reads `size` bytes, at most PIPE_BUF, that it
 * writes at once to standard output. */
process_end ask_second_process(const char *first, const char *second, void *answer, size_t size);

/* From now on the process may take this much CPU time, and this much more memory. */
void limit_this_process(unsigned seconds, uint64_t bytes);

#endif
