#include "assets/file.h"

#include "base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <search.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_FILE_GIB = 8, MAX_TEMPORARY_NAMES = 1000 };

typedef struct cached_file {
    uint64_t identity[2]; /* device and inode */
    byte_span content;
} cached_file;

bool error_prefix(dio_error *error, const char *name) {
    return error && error_set(error, error->code, "%s: %s", name, error->message);
}

bool error_no_memory(dio_error *error) {
    return error_set(error, DIO_ERROR_MEMORY, "out of memory");
}

size_t path_folder_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (size_t)(slash - path) + 1 : 0;
}

static bool fail_with_errno(dio_error *error, const char *verb) {
    return error_set(error, DIO_ERROR_FILE, "cannot be %s: %s", verb, strerror(errno));
}

static int compare_files(const void *a, const void *b) {
    const cached_file *first = a, *second = b;
    return memcmp(first->identity, second->identity, sizeof first->identity);
}

static bool read_all(int descriptor, uint8_t *data, size_t size, dio_error *error) {
    for (size_t done = 0; done < size;) {
        ssize_t count = read(descriptor, data + done, size - done);
        if (count == 0) return error_set(error, DIO_ERROR_FILE, "shrank while it was being read");
        if (count < 0 && errno != EINTR) return fail_with_errno(error, "read");
        if (count > 0) done += (size_t)count;
    }
    return true;
}

static bool read_path(const char *path, uint8_t *data, size_t size, dio_error *error) {
    /* Without blocking, in case a pipe has taken the file's place since it was examined. */
    int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0) return fail_with_errno(error, "read");
    bool ok = read_all(descriptor, data, size, error);
    close(descriptor);
    return ok;
}

static bool examine(const char *path, cached_file *out, dio_error *error) {
    struct stat status;
    if (stat(path, &status) != 0) return fail_with_errno(error, "read");
    if (!S_ISREG(status.st_mode))
        return error_set(error, DIO_ERROR_FILE, "is %s, not a regular file",
                         S_ISDIR(status.st_mode) ? "a folder" : "a pipe, socket or device");
    if ((uint64_t)status.st_size > (uint64_t)MAX_FILE_GIB << 30)
        return error_set(error, DIO_ERROR_LIMIT, "is larger than %d GiB", MAX_FILE_GIB);
    *out = (cached_file){{status.st_dev, status.st_ino}, {.size = (size_t)status.st_size}};
    return true;
}

bool file_read(file_cache *cache, const char *path, byte_span *out, dio_error *error) {
    cached_file wanted = {0};
    if (!examine(path, &wanted, error)) return false;
    cached_file **known = tfind(&wanted, &cache->tree, compare_files);
    if (known) {
        *out = (*known)->content;
        return true;
    }

    cached_file *file = arena_take(&cache->memory, 1, sizeof *file + wanted.content.size);
    if (!file) return error_no_memory(error);
    uint8_t *data = (uint8_t *)(file + 1);
    if (!read_path(path, data, wanted.content.size, error)) return false;
    *file = wanted;
    file->content.data = data;
    if (!tsearch(file, &cache->tree, compare_files)) return error_no_memory(error);
    cache->total_size += file->content.size;
    *out = file->content;
    return true;
}

void file_cache_free(file_cache *cache) {
    while (cache->tree) tdelete(*(void **)cache->tree, &cache->tree, compare_files);
    arena_free(&cache->memory);
}

/* This and the functions below leave the cause of a failure in errno. */
static bool write_and_close(int descriptor, byte_span content) {
    if (descriptor < 0) return false;
    while (content.size > 0) {
        ssize_t count = write(descriptor, content.data, content.size);
        if (count < 0 && errno != EINTR) break;
        if (count > 0) content = span_skip(content, (size_t)count);
    }
    return close(descriptor) == 0 && content.size == 0;
}

/* mkstemp would ignore the user's umask, and leave pictures that only their owner can read. */
static int create_beside(const char *path, mode_t mode, char name[PATH_MAX]) {
    for (int attempt = 0; attempt < MAX_TEMPORARY_NAMES; attempt++) {
        int length = snprintf(name, PATH_MAX, "%.*s.diorama-%ld-%d.tmp",
                              (int)path_folder_length(path), path, (long)getpid(), attempt);
        errno = ENAMETOOLONG;
        if (length >= PATH_MAX) break;
        int descriptor = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
        if (descriptor >= 0 || errno != EEXIST) return descriptor;
    }
    return -1;
}

static bool replace(const char *path, mode_t mode, byte_span content) {
    char temporary[PATH_MAX];
    int descriptor = create_beside(path, mode, temporary);
    if (descriptor < 0) return false;
    if (write_and_close(descriptor, content) && rename(temporary, path) == 0) return true;
    int cause = errno;
    unlink(temporary);
    errno = cause;
    return false;
}

static bool write_path(const char *path, byte_span content) {
    const mode_t new_file_mode = 0666;
    struct stat status;
    if (lstat(path, &status) != 0) return replace(path, new_file_mode, content);
    if (S_ISREG(status.st_mode)) return replace(path, status.st_mode & new_file_mode, content);
    return write_and_close(open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, new_file_mode),
                           content);
}

bool file_write(const char *path, byte_span content, dio_error *error) {
    if (write_path(path, content)) return true;
    fail_with_errno(error, "written");
    return error_prefix(error, path);
}
