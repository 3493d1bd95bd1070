/* Vulkan's loader unloads drivers before the leak check, which then takes all that their
 * globals held for leaks, and cannot say whose they are. This replaces the C library's call. */
#include <dlfcn.h>

__attribute__((visibility("default"))) int dlclose(void *handle) {
    (void)handle;
    return 0;
}
