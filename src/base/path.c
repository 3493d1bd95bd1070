#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): the C library's own switch */
#include "base/path.h"

#include <assert.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static_assert(PATH_SIZE >= PATH_MAX, "realpath may write PATH_MAX bytes");

enum { MAX_TEMPORARY_NAMES = 1000 };

/* Without blocking, in case a pipe has taken a file's place since it was examined. */
enum { FOR_READING = O_RDONLY | O_NONBLOCK | O_CLOEXEC };

size_t path_folder_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (size_t)(slash - path) + 1 : 0;
}

bool path_resolve(const char *path, char out[PATH_SIZE]) {
    return realpath(path, out) != NULL;
}

bool path_exists(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0;
}

bool path_list(const char *folder, bool (*visit)(const char *name, void *context), void *context) {
    DIR *listing = opendir(folder);
    if (!listing) return false;
    const struct dirent *entry = readdir(listing);
    while (entry && visit(entry->d_name, context)) entry = readdir(listing);
    closedir(listing);
    return true;
}

bool path_examine(const char *path, path_status *out) {
    struct stat status;
    if (stat(path, &status) != 0) return false;
    *out = (path_status){S_ISREG(status.st_mode), S_ISDIR(status.st_mode), status.st_dev,
                         status.st_ino, (uint64_t)status.st_size};
    return true;
}

/* One name at a time, since O_NOFOLLOW concerns only a path's last name. */
static int open_without_links(const char *real_path) {
    const int for_passing = O_PATH | O_DIRECTORY | O_CLOEXEC;
    char names[PATH_SIZE], *rest = names;
    snprintf(names, sizeof names, "%s", real_path + 1);
    int descriptor = open("/", for_passing);
    while (descriptor >= 0 && rest) {
        const char *name = strsep(&rest, "/");
        int folder = descriptor;
        descriptor = openat(folder, name, O_NOFOLLOW | (rest ? for_passing : FOR_READING));
        close(folder);
    }
    return descriptor;
}

bool path_read(const char *path, path_kind kind, uint8_t *data, size_t size, size_t *done) {
    int descriptor = kind == PATH_REAL ? open_without_links(path) : open(path, FOR_READING);
    if (descriptor < 0) return false;
    ssize_t count = 1;
    for (*done = 0; *done < size && count != 0;) {
        count = read(descriptor, data + *done, size - *done);
        if (count < 0 && errno != EINTR) break;
        if (count > 0) *done += (size_t)count;
    }
    close(descriptor);
    return count >= 0;
}

static bool write_and_close(int descriptor, const uint8_t *data, size_t size) {
    if (descriptor < 0) return false;
    while (size > 0) {
        ssize_t count = write(descriptor, data, size);
        if (count < 0 && errno != EINTR) break;
        if (count <= 0) continue;
        data += count;
        size -= (size_t)count;
    }
    return close(descriptor) == 0 && size == 0;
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

static bool replace(const char *path, mode_t mode, const uint8_t *data, size_t size) {
    char temporary[PATH_MAX];
    int descriptor = create_beside(path, mode, temporary);
    if (descriptor < 0) return false;
    if (write_and_close(descriptor, data, size) && rename(temporary, path) == 0) return true;
    int cause = errno;
    unlink(temporary);
    errno = cause;
    return false;
}

bool path_write(const char *path, const uint8_t *data, size_t size) {
    const mode_t new_file_mode = 0666;
    struct stat status;
    if (lstat(path, &status) != 0) return replace(path, new_file_mode, data, size);
    if (S_ISREG(status.st_mode)) return replace(path, status.st_mode & new_file_mode, data, size);
    return write_and_close(open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, new_file_mode),
                           data, size);
}
