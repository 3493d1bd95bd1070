#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): the C library's own switch */
#include "base/path.h"

#include "base/address_space.h"
#include "base/parallel.h"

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

/* Without blocking, in case a pipe has taken a file's place since it was examined. */
enum { FOR_READING = O_RDONLY | O_NONBLOCK | O_CLOEXEC };

size_t path_folder_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (size_t)(slash - path) + 1 : 0;
}

bool path_resolve(const char *path, char out[PATH_SIZE]) {
    return realpath(path, out) != NULL;
}

bool path_cache_folder(const char *program, char out[PATH_SIZE]) {
    const char *caches = secure_getenv("XDG_CACHE_HOME"), *home = secure_getenv("HOME");
    if (caches && caches[0] == '/')
        return snprintf(out, PATH_SIZE, "%s/%s", caches, program) < PATH_SIZE;
    return home && snprintf(out, PATH_SIZE, "%s/.cache/%s", home, program) < PATH_SIZE;
}

bool path_make_folders(const char *folder) {
    char part[PATH_SIZE];
    size_t length = strlen(folder);
    if (length >= sizeof part) return errno = ENAMETOOLONG, false;
    for (size_t end = 1; end <= length; end++) {
        if (folder[end] != '/' && folder[end] != 0) continue;
        memcpy(part, folder, end);
        part[end] = 0;
        if (mkdir(part, 0700) != 0 && errno != EEXIST) return false;
    }
    return true;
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

typedef struct reading {
    int descriptor;
    uint8_t *data;
    atomic_bool fell_short;
} reading;

static void read_range(void *context, size_t begin, size_t end) {
    reading *job = context;
    if (pread(job->descriptor, job->data + begin, end - begin, (off_t)begin) !=
        (ssize_t)(end - begin))
        job->fell_short = true;
}

/* The cores share the copying and the page faults. After anything unusual, a plain read starts
 * again and finds the cause. */
static bool read_large(int descriptor, uint8_t *data, size_t size) {
    enum { GRAIN = 4 << 20 };
    if (size <= GRAIN) return false;
    reading job = {descriptor, data};
    prefer_huge_pages(data, size);
    parallel_for(size, GRAIN, read_range, &job);
    return !job.fell_short;
}

bool path_read(const char *path, path_kind kind, uint8_t *data, size_t size, size_t *done) {
    int descriptor = kind == PATH_REAL ? open_without_links(path) : open(path, FOR_READING);
    if (descriptor < 0) return false;
    ssize_t count = 1;
    for (*done = read_large(descriptor, data, size) ? size : 0; *done < size && count != 0;) {
        count = read(descriptor, data + *done, size - *done);
        if (count < 0 && errno != EINTR) break;
        if (count > 0) *done += (size_t)count;
    }
    close(descriptor);
    return count >= 0;
}
