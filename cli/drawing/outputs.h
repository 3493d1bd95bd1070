/* The files that a command writes. Each must be writable, and be no input and no other output,
 * however their paths are spelled. */
#ifndef DIORAMA_CLI_DRAWING_OUTPUTS_H
#define DIORAMA_CLI_DRAWING_OUTPUTS_H

#include "options/options.h"

#include <diorama/assets.h>

typedef struct file_name {
    char text[DIO_MAX_PATH + 16]; /* so that a name cut short is still refused as too long */
} file_name;

/* The path, with the number in it if there are --frames or a --turntable. */
file_name output_name(const options *given, const char *path, uint32_t number);

typedef enum outputs_verdict { OUTPUTS_FINE, OUTPUTS_UNWRITABLE, OUTPUTS_CLASH } outputs_verdict;

/* Before any work, against the inputs that the command line names. It says what is wrong. */
outputs_verdict outputs_check(const options *given, bool operands_are_files);

/* For the inputs that come to light as models load. */
typedef struct outputs {
    struct output *items;
    size_t count, capacity;
    bool clashed; /* with an input, which has been said */
} outputs;

/* Call outputs_free whether or not this succeeds. */
bool outputs_list(outputs *list, const options *given);
void outputs_free(outputs *list);

/* A dio_file_handler, whose `user` is the list. */
void outputs_check_input(const char *path, void *user);

#endif
