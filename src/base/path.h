/* Paths, and the files that they name. A call that fails leaves the cause in errno. */
#ifndef DIORAMA_BASE_PATH_H
#define DIORAMA_BASE_PATH_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { PATH_SIZE = 4096 }; /* with the terminating zero */

/* The length of the folder that starts `path`, with its last slash. */
size_t path_folder_length(const char *path);

/* The real path: absolute, and with no symbolic link, "." or ".." in it. */
bool path_resolve(const char *path, char out[PATH_SIZE]);

/* A symbolic link exists even if its target does not. */
bool path_exists(const char *path);

/* The program's own folder among the user's caches. It need not exist. */
bool path_cache_folder(const char *program, char out[PATH_SIZE]);

/* Makes the folder, and any above it that are missing. */
bool path_make_folders(const char *folder);

/* Calls `visit` with the name of each entry of a folder, until it returns false. */
bool path_list(const char *folder, bool (*visit)(const char *name, void *context), void *context);

typedef struct path_status {
    bool is_regular, is_folder;
    uint64_t device, number; /* together they tell one file from another */
    uint64_t size;
} path_status;

bool path_examine(const char *path, path_status *out);

/* With PATH_REAL the path is one from path_resolve, and is refused if any part of it has since
 * become a symbolic link. */
typedef enum path_kind { PATH_ANY, PATH_REAL } path_kind;

/* A short file is read as far as it goes. */
bool path_read(const char *path, path_kind kind, uint8_t *data, size_t size, size_t *done);

#endif
