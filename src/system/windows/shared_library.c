#include "system/shared_library.h"

#include "system/windows/win32.h"

#include <io.h>
#include <string.h>

const struct system_names system_names = {
    ".dll", ".exe", "vulkan-1.dll",
    "the newest driver for the graphics card, from NVIDIA, AMD or Intel"};

static void explain(loader_message *why, const char *name, DWORD code) {
    wchar_t wide[256] = L"";
    char text[PATH_SIZE] = "";
    FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS, NULL, code, 0, wide,
                   sizeof wide / sizeof *wide, NULL);
    utf8_from_wide(wide, text);
    snprintf(why->text, sizeof why->text, "%s: %.*s", name, (int)strcspn(text, ".\r"), text);
}

/* A bare name is looked for beside the program and in the system's folder, never in the current
 * one. A damaged file must not bring up a dialog. */
shared_library *shared_library_open(const char *name, loader_message *why) {
    wide_path wide;
    DWORD mode;
    SetThreadErrorMode(SEM_FAILCRITICALERRORS, &mode);
    HMODULE library = (path_folder_length(name) > 0 ? wide_from_path : wide_from_utf8)(name, &wide)
                          ? LoadLibraryExW(wide.text, NULL, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS)
                          : NULL;
    if (!library && why) explain(why, name, GetLastError());
    SetThreadErrorMode(mode, NULL);
    return (shared_library *)library;
}

any_function *shared_library_find(shared_library *library, const char *name) {
    return (any_function *)GetProcAddress((HMODULE)library, name);
}

/* Windows has no permission to run a file apart from that to read it. */
bool is_executable(const char *path) {
    return path_exists(path);
}

static bool visit_folder_of(HMODULE module, folder_visitor *visit, void *context) {
    wide_path file;
    char folder[PATH_SIZE];
    DWORD length = GetModuleFileNameW(module, file.text, PATH_SIZE);
    if (length == 0 || length >= PATH_SIZE || !path_from_wide(file.text, folder)) return false;
    folder[path_folder_length(folder) - 1] = '\0';
    return visit(folder, false, context);
}

/* Programs and their libraries share a folder here. */
bool visit_library_folders(folder_visitor *visit, void *context) {
    HMODULE library = NULL;
    GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS |
                           GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
                       (const void *)&system_names, &library);
    return visit_folder_of(library, visit, context) || visit_folder_of(NULL, visit, context);
}

void descriptor_close(int descriptor) {
    _close(descriptor);
}
