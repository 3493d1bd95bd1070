/* Libraries that are loaded while the program runs, such as a vendor's driver. */
#ifndef DIORAMA_SYSTEM_SHARED_LIBRARY_H
#define DIORAMA_SYSTEM_SHARED_LIBRARY_H

#include <stdbool.h>

typedef struct shared_library shared_library;
typedef void any_function(void);

extern const struct system_names {
    const char *module_ending, *program_ending;
    const char *vulkan_loader, *vulkan_source; /* the second follows "install" */
} system_names;

typedef struct loader_message {
    char text[512];
} loader_message;

/* By a bare name or an absolute path. Null on failure, and then the optional `why` says why. It
 * stays loaded, since a driver may have started threads. */
shared_library *shared_library_open(const char *name, loader_message *why);

/* Null if it has none of that name. */
any_function *shared_library_find(shared_library *library, const char *name);

/* Whether a regular file is one that can be started. */
bool is_executable(const char *path);

/* Calls `visit` with this library's folder, the running program's, and then those where the loader
 * looks for their libraries, until it returns true. Returns whether it did. */
typedef bool folder_visitor(const char *folder, bool holds_the_program, void *context);
bool visit_library_folders(folder_visitor *visit, void *context);

/* For a file descriptor that one driver gave and another did not take. */
void descriptor_close(int descriptor);

#endif
