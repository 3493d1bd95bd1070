/* Paths, in UTF-8, and the files that they name. A call that fails leaves the cause in errno. */
#ifndef DIORAMA_SYSTEM_PATH_H
#define DIORAMA_SYSTEM_PATH_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

enum { PATH_SIZE = 4096 }; /* with the terminating zero */

/* The length of the folder that starts `path`, with its last slash. */
size_t path_folder_length(const char *path);

/* The length of the drive or network share that starts `path`, as in C: or //server/share. */
size_t path_volume_length(const char *path);

/* As strcmp, of names or real paths, ignoring letter case where the system does. */
int path_compare(const char *a, const char *b);

/* The real path: absolute, with forward slashes, and with no symbolic link, "." or ".." in it. */
bool path_resolve(const char *path, char out[PATH_SIZE]);

/* A symbolic link exists even if its target does not. */
bool path_exists(const char *path);

/* False if the variable is unset or empty. */
bool path_from_environment(const char *variable, char out[PATH_SIZE]);

/* The program's own folder among the user's caches. It need not exist. */
bool path_cache_folder(const char *program, char out[PATH_SIZE]);

/* Makes the folder, and any above it that are missing. */
bool path_make_folders(const char *folder);

/* Makes an empty folder among the temporary files. `out` is set after a failure too. */
bool path_make_temporary_folder(char out[PATH_SIZE]);

/* Of a file or an empty folder. */
bool path_remove(const char *path);

/* Calls `visit` with the name of each entry of a folder, until it returns false. */
bool path_list(const char *folder, bool (*visit)(const char *name, void *context), void *context);

typedef struct path_status {
    bool is_regular, is_folder;
    uint64_t device, number; /* together they tell one file from another */
    uint64_t size;
    uint64_t modified; /* only for comparing with an earlier value */
} path_status;

bool path_examine(const char *path, path_status *out);

/* The same, of where standard output goes. */
bool path_examine_output(path_status *out);

/* As fopen. */
FILE *path_open(const char *path, const char *mode);

/* With PATH_REAL the path is one from path_resolve, and is refused if any part of it has since
 * become a symbolic link. */
typedef enum path_kind { PATH_ANY, PATH_REAL } path_kind;

/* A file that several threads may read at once. Negative after a failure. */
typedef intptr_t file_handle;

file_handle file_handle_open(const char *path, path_kind kind);
void file_handle_close(file_handle file);

/* Returns how many bytes came, which is zero at the end and negative after a failure. */
ptrdiff_t file_handle_read(file_handle file, void *data, size_t size, uint64_t offset);

#endif
