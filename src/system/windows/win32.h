/* Between Windows's conventions and the project's: UTF-16, long paths and error codes. */
#ifndef DIORAMA_SYSTEM_WINDOWS_WIN32_H
#define DIORAMA_SYSTEM_WINDOWS_WIN32_H

#include "system/path.h"

#include <windows.h>

/* Others may go on reading, writing, renaming and deleting a file that is open here. */
enum { SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE };

typedef struct wide_path {
    wchar_t text[PATH_SIZE];
} wide_path;

/* Each returns false, having set errno. */
bool fail_with(int cause);
bool fail_as_windows(void); /* by GetLastError */

bool wide_from_utf8(const char *text, wide_path *out);
bool utf8_from_wide(const wchar_t *text, char out[PATH_SIZE]);

/* Absolute, and in the \\?\ form that may pass 260 characters. A device's starts with \\.\ */
bool wide_from_path(const char *path, wide_path *out);
bool is_device(const wide_path *path);

/* Without \\?\ and with forward slashes. */
bool path_from_wide(const wchar_t *path, char out[PATH_SIZE]);

/* Starts a program that inherits only `channel`, as all three of its standard streams. */
bool start_program(const wide_path *program, const char *const *arguments, HANDLE channel,
                   DWORD flags, PROCESS_INFORMATION *out);

#endif
