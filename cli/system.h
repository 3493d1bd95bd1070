/* What the command line needs from the operating system beyond standard C. */
#ifndef DIORAMA_CLI_SYSTEM_H
#define DIORAMA_CLI_SYSTEM_H

#include <stdbool.h>
#include <stdio.h>

bool is_terminal(FILE *stream);

/* Milliseconds on a clock that never goes back. */
double now_ms(void);

/* What the whole process has taken with malloc and not yet freed. */
size_t heap_bytes(void);

/* Why no file can be saved at `path`, or null if one can. Leaves the path as it was. */
const char *why_unwritable(const char *path);

#endif
