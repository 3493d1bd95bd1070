#include "vulkan/gpu/loader.h"

#include "base/error.h"
#include "system/path.h"
#include "system/shared_library.h"

#include <pthread.h>

#define DEFINE_FUNCTION(name) PFN_##name name;
VULKAN_FUNCTIONS(DEFINE_FUNCTION)

#define FIND_FUNCTION(name)                                                                        \
    if (!((name) = (PFN_##name)shared_library_find(loader, #name))) missing = #name;

/* Returns the name of one that the loader lacks, or null. */
static const char *find_functions(shared_library *loader) {
    const char *missing = NULL;
    VULKAN_FUNCTIONS(FIND_FUNCTION)
    return missing;
}

static bool load(dio_error *error) {
    char chosen[PATH_SIZE];
    const char *name = path_from_environment("DIORAMA_VULKAN_LOADER", chosen)
                           ? chosen
                           : system_names.vulkan_loader;
    loader_message why;
    shared_library *loader = shared_library_open(name, &why);
    if (!loader)
        return error_set(error, DIO_ERROR_DEVICE, "no usable Vulkan device: install %s (%s)",
                         system_names.vulkan_source, why.text);
    const char *missing = find_functions(loader);
    return !missing ||
           error_set(
               error, DIO_ERROR_DEVICE,
               "no usable Vulkan device: install %s (%s is older than Vulkan 1.3: it lacks %s)",
               system_names.vulkan_source, name, missing);
}

bool vulkan_load(dio_error *error) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static bool is_loaded;
    pthread_mutex_lock(&lock);
    bool loaded = is_loaded = is_loaded || load(error);
    pthread_mutex_unlock(&lock);
    return loaded;
}
