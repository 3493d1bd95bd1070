#include "base/shared_library.h"

#include <dlfcn.h>
#include <string.h>
#include <unistd.h>

shared_library *shared_library_open(const char *name) {
    return dlopen(name, RTLD_NOW | RTLD_LOCAL);
}

any_function *shared_library_find(shared_library *library, const char *name) {
    void *symbol = dlsym(library, name);
    any_function *function;
    memcpy(&function, &symbol, sizeof function); /* ISO C has no cast between the two */
    return function;
}

void descriptor_close(int descriptor) {
    close(descriptor);
}
