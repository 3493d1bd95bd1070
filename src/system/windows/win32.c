#include "system/windows/win32.h"

#include <diorama/memory.h>

#include <errno.h>
#include <string.h>
#include <wchar.h>

#define LONG_PREFIX L"\\\\?\\"
#define LONG_SHARE_PREFIX L"\\\\?\\UNC\\"

enum { LONGEST_COMMAND = 32767, STREAMS = 3 };

bool fail_with(int cause) {
    errno = cause;
    return false;
}

bool fail_as_windows(void) {
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
    case ERROR_INVALID_NAME:
    case ERROR_BAD_PATHNAME: return fail_with(ENOENT);
    case ERROR_DIRECTORY: return fail_with(ENOTDIR);
    case ERROR_ACCESS_DENIED: return fail_with(EACCES);
    case ERROR_WRITE_PROTECT: return fail_with(EROFS);
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION: return fail_with(EBUSY);
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS: return fail_with(EEXIST);
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL: return fail_with(ENOSPC);
    case ERROR_NOT_ENOUGH_MEMORY:
    case ERROR_OUTOFMEMORY: return fail_with(ENOMEM);
    case ERROR_INSUFFICIENT_BUFFER:
    case ERROR_FILENAME_EXCED_RANGE: return fail_with(ENAMETOOLONG);
    case ERROR_NO_UNICODE_TRANSLATION: return fail_with(EILSEQ);
    case ERROR_BAD_EXE_FORMAT: return fail_with(ENOEXEC);
    case ERROR_BROKEN_PIPE:
    case ERROR_NO_DATA: return fail_with(EPIPE);
    default: return fail_with(EIO);
    }
}

bool wide_from_utf8(const char *text, wide_path *out) {
    return MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, -1, out->text, PATH_SIZE) ||
           fail_as_windows();
}

bool utf8_from_wide(const wchar_t *text, char out[PATH_SIZE]) {
    return WideCharToMultiByte(CP_UTF8, 0, text, -1, out, PATH_SIZE, NULL, NULL) ||
           fail_as_windows();
}

static bool starts_with(const wchar_t *text, const wchar_t *start) {
    return wcsncmp(text, start, wcslen(start)) == 0;
}

bool is_device(const wide_path *path) {
    return starts_with(path->text, L"\\\\.\\");
}

/* The long form is taken as it stands, so Windows first works out "..", slashes and the drive. */
bool wide_from_path(const char *path, wide_path *out) {
    wide_path full;
    if (!path[0]) return fail_with(ENOENT);
    if (!wide_from_utf8(path, out)) return false;
    DWORD length = GetFullPathNameW(out->text, PATH_SIZE, full.text, NULL);
    if (length == 0) return fail_as_windows();
    if (length + wcslen(LONG_SHARE_PREFIX L"\\*") >= PATH_SIZE) return fail_with(ENAMETOOLONG);
    bool is_ready = is_device(&full) || starts_with(full.text, LONG_PREFIX);
    bool is_shared = !is_ready && starts_with(full.text, L"\\\\");
    wcscpy(out->text, is_ready ? L"" : is_shared ? LONG_SHARE_PREFIX : LONG_PREFIX);
    wcscat(out->text, full.text + (is_shared ? 2 : 0));
    return true;
}

bool path_from_wide(const wchar_t *path, char out[PATH_SIZE]) {
    bool is_shared = starts_with(path, LONG_SHARE_PREFIX);
    if (is_shared)
        path += wcslen(LONG_SHARE_PREFIX) - 2;
    else if (starts_with(path, LONG_PREFIX))
        path += wcslen(LONG_PREFIX);
    if (!utf8_from_wide(path, out)) return false;
    if (is_shared) out[0] = '/';
    for (char *slash = out; (slash = strchr(slash, '\\'));) *slash = '/';
    return true;
}

/* Within quotes, backslashes are doubled only where a quote follows them. Returns the end. */
static wchar_t *put_quoted(wchar_t *to, const wchar_t *text) {
    *to++ = '"';
    for (; *text; text++) {
        wchar_t following = text[wcsspn(text, L"\\")];
        if (following == '"' || !following) *to++ = '\\';
        *to++ = *text;
    }
    *to++ = '"';
    *to++ = ' ';
    return to;
}

static bool write_command(const char *const *arguments, wchar_t command[LONGEST_COMMAND]) {
    wchar_t *end = command;
    for (wide_path argument; *arguments; arguments++) {
        if (!wide_from_utf8(*arguments, &argument)) return false;
        if (2 * wcslen(argument.text) + 3 > (size_t)(command + LONGEST_COMMAND - end))
            return fail_with(E2BIG);
        end = put_quoted(end, argument.text);
    }
    end[-1] = 0;
    return true;
}

/* With a list of handles, a child does not hold the channels of others that start meanwhile. */
static bool create_process(const wide_path *program, wchar_t *command, HANDLE streams[STREAMS],
                           DWORD flags, PROCESS_INFORMATION *out) {
    SIZE_T size = 0;
    InitializeProcThreadAttributeList(NULL, 1, 0, &size);
    STARTUPINFOEXW start = {{sizeof start, .dwFlags = STARTF_USESTDHANDLES, .hStdInput = streams[0],
                             .hStdOutput = streams[1], .hStdError = streams[2]},
                            dio_malloc(size)};
    if (!start.lpAttributeList) return fail_with(ENOMEM);
    InitializeProcThreadAttributeList(start.lpAttributeList, 1, 0, &size);
    bool started =
        (UpdateProcThreadAttribute(start.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                                   streams, STREAMS * sizeof *streams, NULL, NULL) &&
         CreateProcessW(program->text, command, NULL, NULL, TRUE,
                        flags | EXTENDED_STARTUPINFO_PRESENT, NULL, NULL, &start.StartupInfo,
                        out)) ||
        fail_as_windows();
    DeleteProcThreadAttributeList(start.lpAttributeList);
    dio_free(start.lpAttributeList);
    return started;
}

/* Each stream has a handle of its own, so that the child may close one. */
bool start_program(const wide_path *program, const char *const *arguments, HANDLE channel,
                   DWORD flags, PROCESS_INFORMATION *out) {
    HANDLE self = GetCurrentProcess(), streams[STREAMS] = {0};
    wchar_t *command = dio_malloc(LONGEST_COMMAND * sizeof *command);
    bool started = command ? write_command(arguments, command) : fail_with(ENOMEM);
    for (size_t i = 0; started && i < STREAMS; i++)
        started =
            DuplicateHandle(self, channel, self, &streams[i], 0, TRUE, DUPLICATE_SAME_ACCESS) ||
            fail_as_windows();
    started = started && create_process(program, command, streams, flags, out);
    for (size_t i = 0; i < STREAMS && streams[i]; i++) CloseHandle(streams[i]);
    dio_free(command);
    return started;
}
