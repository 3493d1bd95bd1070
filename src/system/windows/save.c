#include "system/save.h"

#include "system/windows/win32.h"

#include <errno.h>
#include <stdatomic.h>
#include <string.h>

enum { MAX_TEMPORARY_NAMES = 1000, LARGEST_WRITE = 1 << 30 };

static bool resolve_all_but_name(const wide_path *path, char out[PATH_SIZE]) {
    char full[PATH_SIZE], folder[PATH_SIZE];
    if (!path_from_wide(path->text, full)) return false;
    const char *name = full + path_folder_length(full);
    if (!name[0]) return fail_with(ENOENT);
    if (name[strcspn(name, "<>:\"|?*")]) return fail_with(EINVAL);
    snprintf(folder, sizeof folder, "%.*s", (int)(name - full), full);
    if (!path_resolve(folder, out)) return false;
    size_t length = strlen(out) - (out[strlen(out) - 1] == '/');
    return (size_t)snprintf(out + length, PATH_SIZE - length, "/%s", name) < PATH_SIZE - length ||
           fail_with(ENAMETOOLONG);
}

/* Most programs that have a file open let nobody replace it. */
static bool is_replaceable(const wide_path *path) {
    HANDLE file = CreateFileW(path->text, DELETE, SHARE_ALL, NULL, OPEN_EXISTING, 0, NULL);
    return file != INVALID_HANDLE_VALUE ? CloseHandle(file) : fail_as_windows();
}

bool save_find_target(const char *path, save_target *out) {
    wide_path wide;
    if (!wide_from_path(path, &wide)) return false;
    out->is_stream = is_device(&wide);
    if (out->is_stream) return utf8_from_wide(wide.text, out->path);
    DWORD attributes = GetFileAttributesW(wide.text);
    if (attributes == INVALID_FILE_ATTRIBUTES) return resolve_all_but_name(&wide, out->path);
    if (attributes & FILE_ATTRIBUTE_DIRECTORY) return fail_with(EISDIR);
    if (attributes & FILE_ATTRIBUTE_READONLY) return fail_with(EACCES);
    return is_replaceable(&wide) && path_resolve(path, out->path);
}

/* While this is set, the file vanishes with the process, however that ends. */
static bool set_doomed(HANDLE file, bool doomed) {
    FILE_DISPOSITION_INFO fate = {doomed};
    return SetFileInformationByHandle(file, FileDispositionInfo, &fate, sizeof fate) ||
           fail_as_windows();
}

/* In the target's folder. No name is used twice, since a scanner may keep a deleted one taken. */
static bool create_temporary(const char *target, HANDLE *out) {
    static atomic_uint made;
    for (int attempt = 0; attempt < MAX_TEMPORARY_NAMES; attempt++) {
        char name[PATH_SIZE + 64];
        wide_path wide;
        snprintf(name, sizeof name, "%.*s.diorama-%lu-%u.tmp", (int)path_folder_length(target),
                 target, GetCurrentProcessId(), made++);
        if (!wide_from_path(name, &wide)) return false;
        *out = CreateFileW(wide.text, GENERIC_WRITE | DELETE, 0, NULL, CREATE_NEW,
                           FILE_ATTRIBUTE_NORMAL, NULL);
        if (*out != INVALID_HANDLE_VALUE) return set_doomed(*out, true), true;
        if (GetLastError() != ERROR_FILE_EXISTS) break;
    }
    return fail_as_windows();
}

bool save_probe(const save_target *target) {
    HANDLE file = NULL;
    return target->is_stream || (create_temporary(target->path, &file) && CloseHandle(file));
}

static bool write_all(HANDLE file, const uint8_t *data, size_t size) {
    for (DWORD count; size > 0; data += count, size -= count)
        if (!WriteFile(file, data, (DWORD)min(size, LARGEST_WRITE), &count, NULL))
            return fail_as_windows();
    return true;
}

/* Through the handle, so that no other program can take the file in between. */
static bool rename_over(HANDLE file, const wide_path *target) {
    union {
        FILE_RENAME_INFO info;
        char room[sizeof(FILE_RENAME_INFO) + sizeof *target];
    } request = {.room = {0}};
    size_t size = wcslen(target->text) * sizeof(wchar_t);
    request.info.ReplaceIfExists = TRUE;
    request.info.FileNameLength = (DWORD)size;
    memcpy(request.room + offsetof(FILE_RENAME_INFO, FileName), target->text, size);
    return SetFileInformationByHandle(file, FileRenameInfo, &request, sizeof request) ||
           fail_as_windows();
}

static bool replace(const char *target, const wide_path *wide, const uint8_t *data, size_t size) {
    HANDLE file = NULL;
    if (!create_temporary(target, &file)) return false;
    bool placed = write_all(file, data, size) && set_doomed(file, false) && rename_over(file, wide);
    int cause = errno;
    if (!placed) set_doomed(file, true);
    CloseHandle(file);
    return placed || fail_with(cause);
}

bool save_write(const save_target *target, const uint8_t *data, size_t size) {
    wide_path wide;
    if (!wide_from_path(target->path, &wide)) return false;
    if (!target->is_stream) return replace(target->path, &wide, data, size);
    HANDLE stream = CreateFileW(wide.text, GENERIC_WRITE, SHARE_ALL, NULL, OPEN_EXISTING, 0, NULL);
    if (stream == INVALID_HANDLE_VALUE) return fail_as_windows();
    bool written = write_all(stream, data, size);
    CloseHandle(stream);
    return written;
}
