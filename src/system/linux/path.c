#include "system/path.h"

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

size_t path_volume_length(const char *path) {
    (void)path;
    return 0;
}

int path_compare(const char *a, const char *b) {
    return strcmp(a, b);
}

bool path_from_environment(const char *variable, char out[PATH_SIZE]) {
    const char *value = secure_getenv(variable);
    return value && snprintf(out, PATH_SIZE, "%s", value) > 0;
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

bool path_make_temporary_folder(char out[PATH_SIZE]) {
    const char *parent = secure_getenv("TMPDIR");
    snprintf(out, PATH_SIZE, "%s/diorama-XXXXXX", parent ? parent : "/tmp");
    return mkdtemp(out) != NULL;
}

bool path_remove(const char *path) {
    return remove(path) == 0;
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
    *out = (path_status){S_ISREG(status.st_mode),
                         S_ISDIR(status.st_mode),
                         status.st_dev,
                         status.st_ino,
                         (uint64_t)status.st_size,
                         (uint64_t)status.st_mtim.tv_sec << 30 | (uint64_t)status.st_mtim.tv_nsec};
    return true;
}

bool path_examine_output(path_status *out) {
    return path_examine("/dev/stdout", out);
}

FILE *path_open(const char *path, const char *mode) {
    return fopen(path, mode);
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

file_handle file_handle_open(const char *path, path_kind kind) {
    return kind == PATH_REAL ? open_without_links(path) : open(path, FOR_READING);
}

void file_handle_close(file_handle file) {
    close((int)file);
}

ptrdiff_t file_handle_read(file_handle file, void *data, size_t size, uint64_t offset) {
    return TEMP_FAILURE_RETRY(pread((int)file, data, size, (off_t)offset));
}
