#include "assets/file.h"

#include "base/array.h"
#include "base/error.h"
#include "base/hash.h"
#include "base/read_file.h"
#include "system/save.h"

#include <diorama/assets.h>

#include <errno.h>
#include <stdio.h>

enum { MAX_FILE_GIB = 8 };

typedef struct cached_file {
    uint64_t identity[2]; /* device and inode, or a hash of the path */
    byte_span content;
} cached_file;

bool error_prefix(dio_error *error, const char *name) {
    return error && error_set(error, error->code, "%s: %s", name, error->message);
}

static bool fail_with_errno(dio_error *error, const char *verb) {
    return error_set(error, DIO_ERROR_FILE, "cannot be %s: %s", verb, strerror(errno));
}

static int compare_files(const void *a, const void *b) {
    const cached_file *first = a, *second = b;
    return memcmp(first->identity, second->identity, sizeof first->identity);
}

static bool read_path(const char *path, path_kind kind, uint8_t *data, size_t size,
                      dio_error *error) {
    size_t done;
    if (!read_file_start(path, kind, data, size, &done)) return fail_with_errno(error, "read");
    return done == size || error_set(error, DIO_ERROR_FILE, "shrank while it was being read");
}

static bool check_size(uint64_t size, dio_error *error) {
    return size <= (uint64_t)MAX_FILE_GIB << 30 ||
           error_set(error, DIO_ERROR_LIMIT, "is larger than %d GiB", MAX_FILE_GIB);
}

static bool examine(const char *path, cached_file *out, dio_error *error) {
    path_status status;
    if (!path_examine(path, &status)) return fail_with_errno(error, "read");
    if (!status.is_regular)
        return error_set(error, DIO_ERROR_FILE, "is %s, not a regular file",
                         status.is_folder ? "a folder" : "a pipe, socket or device");
    *out = (cached_file){{status.device, status.number}, {.size = (size_t)status.size}};
    return check_size(status.size, error);
}

static bool ask_size(const file_cache *cache, const char *path, cached_file *out,
                     dio_error *error) {
    *out = (cached_file){{hash_content(path, strlen(path))}};
    if (cache->read(path, NULL, &out->content.size, cache->user))
        return check_size(out->content.size, error);
    return error_set(error, DIO_ERROR_FILE, "cannot be found by the program's reader");
}

static bool ask_content(const file_cache *cache, const char *path, uint8_t *data, size_t size,
                        dio_error *error) {
    size_t filled = size;
    return (cache->read(path, data, &filled, cache->user) && filled == size) ||
           error_set(error, DIO_ERROR_FILE, "cannot be read by the program's reader");
}

static bool read_once(file_cache *cache, const char *path, path_kind kind, byte_span *out,
                      dio_error *error) {
    cached_file wanted = {0};
    if (!(cache->read ? ask_size(cache, path, &wanted, error) : examine(path, &wanted, error)))
        return false;
    const cached_file *known = search_tree_find(cache->tree, &wanted, compare_files);
    if (known) {
        *out = known->content;
        return true;
    }

    cached_file *file = arena_take(&cache->memory, 1, sizeof *file + wanted.content.size);
    if (!file) return error_no_memory(error);
    uint8_t *data = (uint8_t *)(file + 1);
    if (!(cache->read ? ask_content(cache, path, data, wanted.content.size, error)
                      : read_path(path, kind, data, wanted.content.size, error)))
        return false;
    *file = wanted;
    file->content.data = data;
    if (!search_tree_add(&cache->tree, &cache->memory, file, compare_files))
        return error_no_memory(error);
    cache->total_size += file->content.size;
    *out = file->content;
    return true;
}

bool file_read(file_cache *cache, const char *path, byte_span *out, dio_error *error) {
    return read_once(cache, path, PATH_ANY, out, error);
}

bool file_read_real(file_cache *cache, const char *path, byte_span *out, dio_error *error) {
    return read_once(cache, path, PATH_REAL, out, error);
}

bool file_peek(const char *path, uint8_t *start, size_t *size, size_t *whole_size,
               dio_error *error) {
    cached_file found = {0};
    if (!examine(path, &found, error)) return false;
    *whole_size = found.content.size;
    *size = MIN(*size, *whole_size);
    return read_path(path, PATH_ANY, start, *size, error);
}

void file_cache_free(file_cache *cache) {
    cache->tree = NULL;
    arena_free(&cache->memory);
}

static bool fail_to_write(const char *path, dio_error *error) {
    fail_with_errno(error, "written");
    return error_prefix(error, path);
}

bool file_write(const char *path, byte_span content, dio_error *error) {
    save_target target;
    return (save_find_target(path, &target) && save_write(&target, content.data, content.size)) ||
           fail_to_write(path, error);
}

bool dio_path_check_writable(const char *path, char real_path[DIO_MAX_PATH], dio_error *error) {
    if (!path) return error_set(error, DIO_ERROR_ARGUMENT, "checking a path needs a path");
    save_target target;
    if (!save_find_target(path, &target) || !save_probe(&target)) return fail_to_write(path, error);
    if (real_path) snprintf(real_path, DIO_MAX_PATH, "%s", target.path);
    return true;
}
