#include "system/path.h"

#include "system/windows/win32.h"

#include <ctype.h>
#include <errno.h>
#include <string.h>
#include <wchar.h>

#define SLASHES "/\\"

enum { MAX_TEMPORARY_NAMES = 1000, LARGEST_READ = 1 << 30 };

size_t path_volume_length(const char *path) {
    if (isalpha((unsigned char)path[0]) && path[1] == ':') return 2;
    if (strspn(path, SLASHES) != 2) return 0;
    size_t server_end = 2 + strcspn(path + 2, SLASHES);
    return path[server_end] ? server_end + 1 + strcspn(path + server_end + 1, SLASHES) : server_end;
}

size_t path_folder_length(const char *path) {
    const char *name = path + path_volume_length(path);
    for (const char *slash; (slash = strpbrk(name, SLASHES));) name = slash + 1;
    return (size_t)(name - path);
}

/* This is the comparison that NTFS makes. */
int path_compare(const char *a, const char *b) {
    wide_path first, second;
    if (!wide_from_utf8(a, &first) || !wide_from_utf8(b, &second)) return strcmp(a, b);
    return CompareStringOrdinal(first.text, -1, second.text, -1, TRUE) - CSTR_EQUAL;
}

/* Folders open too. A device is never opened: a model could name a serial port. */
static bool open_existing(const wide_path *path, DWORD access, HANDLE *out) {
    if (is_device(path)) return fail_with(ENODEV);
    *out = CreateFileW(path->text, access, SHARE_ALL, NULL, OPEN_EXISTING,
                       FILE_FLAG_BACKUP_SEMANTICS, NULL);
    return *out != INVALID_HANDLE_VALUE || fail_as_windows();
}

static bool has_link(wide_path path) {
    for (wchar_t *end = path.text + wcslen(path.text); end; end = wcsrchr(path.text, '\\')) {
        *end = 0;
        DWORD attributes = GetFileAttributesW(path.text);
        if (attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_REPARSE_POINT)
            return true;
    }
    return false;
}

/* Some RAM disks cannot name an open file, nor can Wine if the name is long. A path with no link in
 * it is then its own real path. */
static bool real_path_of(HANDLE file, const wide_path *opened, char out[PATH_SIZE]) {
    wide_path real;
    DWORD length = GetFinalPathNameByHandleW(file, real.text, PATH_SIZE, FILE_NAME_NORMALIZED);
    if (length == 0)
        return has_link(*opened) ? fail_with(EACCES) : path_from_wide(opened->text, out);
    return length < PATH_SIZE ? path_from_wide(real.text, out) : fail_with(ENAMETOOLONG);
}

bool path_resolve(const char *path, char out[PATH_SIZE]) {
    wide_path wide;
    HANDLE file = NULL;
    if (!wide_from_path(path, &wide) || !open_existing(&wide, 0, &file)) return false;
    bool resolved = real_path_of(file, &wide, out);
    CloseHandle(file);
    return resolved;
}

bool path_exists(const char *path) {
    wide_path wide;
    return wide_from_path(path, &wide) && !is_device(&wide) &&
           GetFileAttributesW(wide.text) != INVALID_FILE_ATTRIBUTES;
}

bool path_from_environment(const char *variable, char out[PATH_SIZE]) {
    wide_path name, value;
    DWORD length = wide_from_utf8(variable, &name)
                       ? GetEnvironmentVariableW(name.text, value.text, PATH_SIZE)
                       : 0;
    return length > 0 && length < PATH_SIZE && utf8_from_wide(value.text, out);
}

bool path_cache_folder(const char *program, char out[PATH_SIZE]) {
    char local[PATH_SIZE];
    return path_from_environment("LOCALAPPDATA", local) &&
           snprintf(out, PATH_SIZE, "%s\\%s\\cache", local, program) < PATH_SIZE;
}

static bool make_folder(const char *folder) {
    wide_path wide;
    return wide_from_path(folder, &wide) &&
           (CreateDirectoryW(wide.text, NULL) || fail_as_windows());
}

bool path_make_folders(const char *folder) {
    char part[PATH_SIZE];
    size_t length = strlen(folder);
    if (length >= sizeof part) return fail_with(ENAMETOOLONG);
    for (size_t end = path_volume_length(folder) + 1; end <= length; end++) {
        if (folder[end] && !strchr(SLASHES, folder[end])) continue;
        memcpy(part, folder, end);
        part[end] = 0;
        if (!path_exists(part) && !make_folder(part) && errno != EEXIST) return false;
    }
    return true;
}

bool path_make_temporary_folder(char out[PATH_SIZE]) {
    wchar_t wide[MAX_PATH + 1] = L"";
    GetTempPathW(MAX_PATH + 1, wide);
    if (!path_from_wide(wide, out)) return false;
    size_t length = strlen(out);
    for (int attempt = 0; attempt < MAX_TEMPORARY_NAMES; attempt++) {
        snprintf(out + length, PATH_SIZE - length, "diorama-%lu-%d", GetCurrentProcessId(),
                 attempt);
        if (make_folder(out)) return true;
        if (errno != EEXIST) break;
    }
    return false;
}

bool path_remove(const char *path) {
    wide_path wide;
    return wide_from_path(path, &wide) &&
           (DeleteFileW(wide.text) || RemoveDirectoryW(wide.text) || fail_as_windows());
}

bool path_list(const char *folder, bool (*visit)(const char *name, void *context), void *context) {
    char name[PATH_SIZE];
    wide_path pattern;
    if (!wide_from_path(folder, &pattern)) return false;
    wcscat(pattern.text, pattern.text[wcslen(pattern.text) - 1] == '\\' ? L"*" : L"\\*");
    WIN32_FIND_DATAW entry;
    HANDLE listing = FindFirstFileW(pattern.text, &entry);
    if (listing == INVALID_HANDLE_VALUE) return fail_as_windows();
    while (utf8_from_wide(entry.cFileName, name) && visit(name, context) &&
           FindNextFileW(listing, &entry))
        continue;
    FindClose(listing);
    return true;
}

static uint64_t joined(DWORD high, DWORD low) {
    return (uint64_t)high << 32 | low;
}

/* A file's index is zero on some volumes, and on others is given out again once it is closed. So
 * its number is a hash of its real path (FNV-1a), and a hard link counts as another file. */
static uint64_t number_of(const char *real_path) {
    wide_path name, capitals;
    uint64_t hash = 0xcbf29ce484222325u;
    int length = wide_from_utf8(real_path, &name)
                     ? LCMapStringEx(LOCALE_NAME_INVARIANT, LCMAP_UPPERCASE, name.text, -1,
                                     capitals.text, PATH_SIZE, NULL, NULL, 0)
                     : 0;
    for (int i = 0; i < length; i++) hash = (hash ^ capitals.text[i]) * 0x100000001b3u;
    return hash;
}

static bool examine(HANDLE file, const wide_path *opened, path_status *out) {
    BY_HANDLE_FILE_INFORMATION about;
    char real[PATH_SIZE];
    *out = (path_status){0};
    if (GetFileType(file) != FILE_TYPE_DISK) return true;
    if (!GetFileInformationByHandle(file, &about)) return fail_as_windows();
    if (!real_path_of(file, opened, real) && !path_from_wide(opened->text, real)) return false;
    bool is_folder = about.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY;
    *out = (path_status){
        !is_folder,
        is_folder,
        0,
        number_of(real),
        joined(about.nFileSizeHigh, about.nFileSizeLow),
        joined(about.ftLastWriteTime.dwHighDateTime, about.ftLastWriteTime.dwLowDateTime)};
    return true;
}

bool path_examine(const char *path, path_status *out) {
    wide_path wide;
    HANDLE file = NULL;
    if (!wide_from_path(path, &wide)) return false;
    if (is_device(&wide)) return *out = (path_status){0}, true;
    if (!open_existing(&wide, FILE_READ_ATTRIBUTES, &file)) return false;
    bool examined = examine(file, &wide, out);
    CloseHandle(file);
    return examined;
}

bool path_examine_output(path_status *out) {
    return examine(GetStdHandle(STD_OUTPUT_HANDLE), &(wide_path){L""}, out);
}

FILE *path_open(const char *path, const char *mode) {
    wide_path wide, wide_mode;
    return wide_from_path(path, &wide) && wide_from_utf8(mode, &wide_mode)
               ? _wfopen(wide.text, wide_mode.text)
               : NULL;
}

file_handle file_handle_open(const char *path, path_kind kind) {
    wide_path wide;
    HANDLE file = NULL;
    char real[PATH_SIZE];
    if (!wide_from_path(path, &wide) || !open_existing(&wide, GENERIC_READ, &file)) return -1;
    if (kind == PATH_ANY ||
        (real_path_of(file, &wide, real) && (path_compare(real, path) == 0 || fail_with(EACCES))))
        return (file_handle)file;
    CloseHandle(file);
    return -1;
}

void file_handle_close(file_handle file) {
    CloseHandle((HANDLE)file);
}

ptrdiff_t file_handle_read(file_handle file, void *data, size_t size, uint64_t offset) {
    OVERLAPPED at = {.Offset = (DWORD)offset, .OffsetHigh = (DWORD)(offset >> 32)};
    DWORD count = 0;
    if (ReadFile((HANDLE)file, data, (DWORD)min(size, LARGEST_READ), &count, &at) ||
        GetLastError() == ERROR_HANDLE_EOF)
        return count;
    return fail_as_windows(), -1;
}
