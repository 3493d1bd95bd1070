/* Reading and writing whole files. */
#ifndef DIORAMA_ASSETS_FILE_H
#define DIORAMA_ASSETS_FILE_H

#include "assets/arena.h"
#include "assets/search_tree.h"
#include "base/bytes.h"
#include "base/error.h"
#include "system/path.h"

#include <diorama/loading.h>

/* The files read so far, so that one named many times is held once. All zero is empty. */
typedef struct file_cache {
    arena memory;
    search_tree *tree;
    size_t total_size;
    dio_file_reader *read; /* optional: in place of the disk */
    void *user;
} file_cache;

/* Reads a regular file, whose bytes last as long as the cache. An error gives the cause alone. */
bool file_read(file_cache *cache, const char *path, byte_span *out, dio_error *error);

/* The same for a path from path_resolve, through which no symbolic link is followed. */
bool file_read_real(file_cache *cache, const char *path, byte_span *out, dio_error *error);

void file_cache_free(file_cache *cache);

/* Reads at most `*size` bytes from the start, updates that, and gives the whole file's size. It
 * refuses what file_read does. */
bool file_peek(const char *path, uint8_t *start, size_t *size, size_t *whole_size,
               dio_error *error);

/* Replaces a regular file in one step or not at all. Pipes and devices are written to.
 * An error names the path. */
bool file_write(const char *path, byte_span content, dio_error *error);

/* Puts "name: " before the message, and returns false. `error` may be null. */
bool error_prefix(dio_error *error, const char *name);

#endif
