/* What the program says on standard error. Each message is one line, whatever text it quotes. */
#ifndef DIORAMA_CLI_SUPPORT_CONSOLE_H
#define DIORAMA_CLI_SUPPORT_CONSOLE_H

#include <diorama/base.h>

#include <stdio.h>

#define MESSAGE_START "diorama: "

/* Says why the command fails, and returns false. Callers pass the false on and say no more. */
bool fail(const char *format, ...) DIO_PRINTF(1, 2);
bool fail_for_memory(void);

void note(const char *format, ...) DIO_PRINTF(1, 2);

/* Shows, on a terminal only, a line that the next message or progress_clear takes away. With a
 * total above one it includes the share that is done. */
void progress(const char *what, size_t done, size_t total);
void progress_clear(void);

/* Prints text from a user or a file, with control characters replaced so that they do nothing. */
void print_plain(FILE *stream, const char *text);

#endif
