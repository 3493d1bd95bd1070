/* The optional files that go with the library: the importer, and the modules that hold large
 * dependencies. */
#ifndef DIORAMA_BASE_COMPANION_H
#define DIORAMA_BASE_COMPANION_H

#include "system/path.h"

#include <diorama/base.h>

typedef struct companion {
    const char *name;     /* of the file, without its ending */
    const char *purpose;  /* as in "the ray tracer" */
    const char *variable; /* of the environment: if it is set, it is the file's path */
} companion;

/* Looks beside this library and the running program, then wherever the loader looks for their
 * shared libraries. An error names the file and lists the folders. */
bool companion_find_program(const companion *wanted, char path[PATH_SIZE], dio_error *error);

/* Finds a module in the same way, and returns its table (see modules/module.h). Null on failure. It
 * stays loaded. */
const void *companion_load_module(const companion *wanted, dio_error *error);

#endif
