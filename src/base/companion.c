#include "base/companion.h"

#include "base/error.h"
#include "modules/module.h"
#include "system/shared_library.h"

#include <string.h>

#define SUBFOLDER "diorama"

typedef struct finder {
    char name[64];
    bool is_program;
    char *path;
    dio_error tried; /* the folders, each followed by a comma */
} finder;

static bool is_usable(const finder *f) {
    path_status status;
    return path_examine(f->path, &status) && status.is_regular &&
           (!f->is_program || is_executable(f->path));
}

static bool try_path(finder *f, const char *folder, const char *subfolder) {
    return snprintf(f->path, PATH_SIZE, "%s/%s%s", folder, subfolder, f->name) < PATH_SIZE &&
           is_usable(f);
}

/* NOLINTNEXTLINE(misc-no-recursion): at most two deep */
static bool try_folder(const char *folder, bool holds_the_program, void *context) {
    finder *f = context;
    char text[PATH_SIZE + sizeof LIBRARIES_FROM_PROGRAMS + 2];
    snprintf(text, sizeof text, " %s,", folder);
    if (!strstr(f->tried.message, text))
        error_set(&f->tried, DIO_OK, "%s%s", f->tried.message, text);
    if (try_path(f, folder, "") || try_path(f, folder, SUBFOLDER "/")) return true;
    snprintf(text, sizeof text, "%s/%s", folder, LIBRARIES_FROM_PROGRAMS);
    return holds_the_program && try_folder(text, false, f);
}

static bool find(const companion *wanted, bool is_program, char path[PATH_SIZE], dio_error *error) {
    finder f = {.is_program = is_program, .path = path};
    snprintf(f.name, sizeof f.name, "%s%s", wanted->name,
             is_program ? system_names.program_ending : system_names.module_ending);
    if (path_from_environment(wanted->variable, path))
        return is_usable(&f) ||
               error_set(error, DIO_ERROR_UNSUPPORTED, "%s is %s, which is not a %s",
                         wanted->variable, path, is_program ? "program" : "file");
    return visit_library_folders(try_folder, &f) ||
           (INSTALLED_LIBRARIES[0] && try_folder(INSTALLED_LIBRARIES, false, &f)) ||
           error_set(error, DIO_ERROR_UNSUPPORTED,
                     "%s, %s, cannot be found: put it beside this program, or set %s to its path. "
                     "It was looked for in%s and in a folder \"" SUBFOLDER "\" within each",
                     wanted->purpose, f.name, wanted->variable, f.tried.message);
}

bool companion_find_program(const companion *wanted, char path[PATH_SIZE], dio_error *error) {
    return find(wanted, true, path, error);
}

const void *companion_load_module(const companion *wanted, dio_error *error) {
    char path[PATH_SIZE], real[PATH_SIZE];
    loader_message why;
    if (!find(wanted, false, path, error)) return NULL;
    shared_library *module = shared_library_open(path_resolve(path, real) ? real : path, &why);
    module_entry *entry = module ? (module_entry *)shared_library_find(module, "dio_module") : NULL;
    const void *table = entry ? entry(wanted->name, DIO_VERSION) : NULL;
    if (!module)
        error_set(error, DIO_ERROR_UNSUPPORTED, "%s cannot be loaded: %s", wanted->purpose,
                  why.text);
    else if (!table)
        error_set(error, DIO_ERROR_UNSUPPORTED, "%s is not %s of Diorama " DIO_VERSION, path,
                  wanted->purpose);
    return table;
}
