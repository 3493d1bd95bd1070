#include "system/shared_library.h"

#include "system/path.h"

#include <diorama/memory.h>

#include <dlfcn.h>
#include <link.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

const struct system_names system_names = {".so", "", "libvulkan.so.1",
                                          "the Vulkan loader (libvulkan1 on Debian and Ubuntu, "
                                          "vulkan-loader on Fedora, vulkan-icd-loader "
                                          "on Arch) and the graphics card's driver"};

shared_library *shared_library_open(const char *name, loader_message *why) {
    shared_library *library = dlopen(name, RTLD_NOW | RTLD_LOCAL);
    if (!library && why) snprintf(why->text, sizeof why->text, "%s", dlerror());
    return library;
}

any_function *shared_library_find(shared_library *library, const char *name) {
    void *symbol = dlsym(library, name);
    any_function *function;
    memcpy(&function, &symbol, sizeof function); /* ISO C has no cast between the two */
    return function;
}

bool is_executable(const char *path) {
    return access(path, X_OK) == 0;
}

static bool visit_own_folder(struct link_map *library, folder_visitor *visit, void *context) {
    char folder[PATH_SIZE];
    bool is_the_program = !library->l_name[0];
    return !is_the_program && dlinfo(library, RTLD_DI_ORIGIN, folder) == 0 &&
           visit(folder, false, context);
}

static bool visit_program_folder(folder_visitor *visit, void *context) {
    char folder[PATH_SIZE] = "";
    if (readlink("/proc/self/exe", folder, sizeof folder - 1) <= 0) return false;
    folder[MAX(path_folder_length(folder), 2) - 1] = '\0';
    return visit(folder, true, context);
}

/* LD_LIBRARY_PATH, the run path that was linked in, and the system's folders. A relative folder
 * would run code from wherever the user happens to be. */
static bool visit_loader_path(struct link_map *library, folder_visitor *visit, void *context) {
    Dl_serinfo size, *list;
    if (dlinfo(library, RTLD_DI_SERINFOSIZE, &size) != 0 ||
        !(list = dio_malloc(MAX(size.dls_size, sizeof size))))
        return false;
    *list = size;
    bool found = false, listed = dlinfo(library, RTLD_DI_SERINFO, list) == 0;
    const Dl_serpath *folders = list->dls_serpath;
    for (size_t i = 0; listed && !found && i < list->dls_cnt; i++)
        found = folders[i].dls_name[0] == '/' && visit(folders[i].dls_name, false, context);
    dio_free(list);
    return found;
}

bool visit_library_folders(folder_visitor *visit, void *context) {
    struct link_map *library = NULL;
    dladdr1(&system_names, &(Dl_info){0}, (void **)&library, RTLD_DL_LINKMAP);
    return (library && visit_own_folder(library, visit, context)) ||
           visit_program_folder(visit, context) ||
           (library && visit_loader_path(library, visit, context));
}

void descriptor_close(int descriptor) {
    close(descriptor);
}
