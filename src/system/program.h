/* What only a whole program may do: the library calls none of this. */
#ifndef DIORAMA_SYSTEM_PROGRAM_H
#define DIORAMA_SYSTEM_PROGRAM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

/* Sets the standard streams up for UTF-8, and returns main's arguments in it. Null if memory ran
 * out. */
char **program_start(char **arguments);

/* One that takes escape sequences. */
bool is_terminal(FILE *stream);

/* What the whole process has taken with malloc and not yet freed. */
size_t heap_bytes(void);

/* On Ctrl-C, a request to end or a closed terminal, `finish` runs on a thread of its own. Then the
 * process ends as it would have. */
void interrupts_catch(void (*finish)(void));
bool interrupt_has_come(void);

typedef struct run_outcome {
    bool succeeded;
    double cpu_seconds;
    char said[4096]; /* the start of what it wrote, on either stream */
} run_outcome;

/* Runs this program again, with a null-ended list of arguments. False if it cannot be started, with
 * the cause in errno. */
bool run_self(const char *const *arguments, run_outcome *out);

#endif
