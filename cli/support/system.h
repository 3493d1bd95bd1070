/* What the command line needs from the operating system beyond standard C. */
#ifndef DIORAMA_CLI_SUPPORT_SYSTEM_H
#define DIORAMA_CLI_SUPPORT_SYSTEM_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

bool is_terminal(FILE *stream);

/* Milliseconds on a clock that never goes back. */
double now_ms(void);

/* Sleeps between two looks at another thread's work. */
void pause_briefly(void);

/* What the whole process has taken with malloc and not yet freed. */
size_t heap_bytes(void);

/* Runs this program again, with a null-ended list of arguments, and returns whether it succeeded.
 * `said` gets the start of what it wrote on either stream; after a failure, the cause alone. */
bool run_self(const char *const *arguments, char *said, size_t size);

#endif
