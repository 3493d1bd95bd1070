/* A module holds a large dependency, and is loaded when a call first needs it. It calls nothing in
 * the library. */
#ifndef DIORAMA_MODULES_MODULE_H
#define DIORAMA_MODULES_MODULE_H

#include <diorama/base.h>

#include <string.h>

/* A module exports only this, as dio_module. It returns the module's table of functions, or null if
 * the name or the version is not its own. */
typedef const void *module_entry(const char *name, const char *version);

#define DEFINE_MODULE(own_name, table)                                                             \
    DIO_API module_entry dio_module;                                                               \
    const void *dio_module(const char *name, const char *version) {                                \
        return strcmp(name, own_name) == 0 && strcmp(version, DIO_VERSION) == 0 ? &(table) : NULL; \
    }

#endif
