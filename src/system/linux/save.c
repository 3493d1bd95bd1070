#include "system/save.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_LINKS = 40, MAX_TEMPORARY_NAMES = 1000, NEW_FILE_MODE = 0666 };

/* A file being written in the target's folder. */
typedef struct temporary {
    int descriptor;
    char name[PATH_SIZE]; /* empty while it has none */
} temporary;

static bool fail_with(int cause) {
    errno = cause;
    return false;
}

/* The folder that starts `path`, followed by `name`. */
static bool put_beside(const char *path, const char *name, char out[PATH_SIZE]) {
    return snprintf(out, PATH_SIZE, "%.*s%s", (int)path_folder_length(path), path, name) <
               PATH_SIZE ||
           fail_with(ENAMETOOLONG);
}

static bool resolve_all_but_name(const char *path, char out[PATH_SIZE]) {
    char folder[PATH_SIZE], real[PATH_SIZE];
    const char *name = path + path_folder_length(path);
    if (!name[0]) return fail_with(ENOENT);
    return put_beside(path, ".", folder) && path_resolve(folder, real) &&
           (snprintf(out, PATH_SIZE, "%s/%s", real[1] ? real : "", name) < PATH_SIZE ||
            fail_with(ENAMETOOLONG));
}

/* /dev/stdout leads to a link in /proc, which stands for a file that someone holds open. */
static bool follow_links(const char *path, save_target *out) {
    if (!resolve_all_but_name(path, out->path)) return false;
    for (int links = 0; links < MAX_LINKS; links++) {
        char content[PATH_SIZE], next[PATH_SIZE];
        ssize_t length = readlink(out->path, content, sizeof content - 1);
        if (length < 0) return true;
        content[length] = '\0';
        out->is_stream |= strncmp(out->path, "/proc/", strlen("/proc/")) == 0;
        if (out->is_stream) return true;
        if (!put_beside(content[0] == '/' ? "" : out->path, content, next) ||
            !resolve_all_but_name(next, out->path))
            return false;
    }
    return fail_with(ELOOP);
}

/* stat comes first, so that a link which the system would not follow is not followed here. */
bool save_find_target(const char *path, save_target *out) {
    struct stat status;
    bool exists = stat(path, &status) == 0;
    if (!exists && errno != ENOENT) return false;
    if (exists && S_ISDIR(status.st_mode)) return fail_with(EISDIR);
    out->is_stream = exists && !S_ISREG(status.st_mode);
    return follow_links(path, out) && (!exists || access(path, W_OK) == 0);
}

static bool link_as(int descriptor, const char *path) {
    char source[32];
    snprintf(source, sizeof source, "/proc/self/fd/%d", descriptor);
    return linkat(AT_FDCWD, source, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0;
}

/* Creates the file if it is not open yet. mkstemp would ignore the user's umask. */
static bool give_name(temporary *file, const char *target) {
    for (int attempt = 0; attempt < MAX_TEMPORARY_NAMES; attempt++) {
        char name[64];
        snprintf(name, sizeof name, ".diorama-%ld-%d.tmp", (long)getpid(), attempt);
        if (!put_beside(target, name, file->name)) break;
        if (file->descriptor >= 0) {
            if (link_as(file->descriptor, file->name)) return true;
        } else {
            file->descriptor =
                open(file->name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, NEW_FILE_MODE);
            if (file->descriptor >= 0) return true;
        }
        if (errno != EEXIST) break;
    }
    file->name[0] = '\0';
    return false;
}

/* A file without a name vanishes with the process, however that ends. NFS and FAT have no such
 * files, and naming one takes /proc. */
static bool create_temporary(temporary *file, const char *target) {
    char folder[PATH_SIZE];
    *file = (temporary){.descriptor = -1};
    if (put_beside(target, ".", folder) && path_exists("/proc/self/fd"))
        file->descriptor = open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, NEW_FILE_MODE);
    return file->descriptor >= 0 || give_name(file, target);
}

static void discard(const temporary *file) {
    int cause = errno;
    if (file->name[0]) unlink(file->name);
    if (file->descriptor >= 0) close(file->descriptor);
    errno = cause;
}

bool save_probe(const save_target *target) {
    if (target->is_stream) return true;
    temporary file;
    bool created = create_temporary(&file, target->path);
    discard(&file);
    return created;
}

/* Network file systems report a failed write only when a descriptor is closed. */
static bool write_all(int descriptor, const uint8_t *data, size_t size) {
    while (size > 0) {
        ssize_t count = write(descriptor, data, size);
        if (count < 0 && errno != EINTR) return false;
        if (count <= 0) continue;
        data += count;
        size -= (size_t)count;
    }
    int copy = fcntl(descriptor, F_DUPFD_CLOEXEC, 0);
    return copy >= 0 && close(copy) == 0;
}

/* Only rename can replace a file, so a nameless one needs a name for that instant. */
static bool put_in_place(temporary *file, const char *target) {
    if (!file->name[0] && link_as(file->descriptor, target)) return true;
    if (!(file->name[0] || give_name(file, target)) || rename(file->name, target) != 0)
        return false;
    file->name[0] = '\0';
    return true;
}

static bool replace(temporary *file, const char *target, const uint8_t *data, size_t size) {
    if (!create_temporary(file, target)) return false;
    struct stat old;
    if (stat(target, &old) == 0) fchmod(file->descriptor, old.st_mode & NEW_FILE_MODE);
    return write_all(file->descriptor, data, size) && put_in_place(file, target);
}

bool save_write(const save_target *target, const uint8_t *data, size_t size) {
    temporary file = {.descriptor = -1};
    if (target->is_stream) file.descriptor = open(target->path, O_WRONLY | O_APPEND | O_CLOEXEC);
    bool written = target->is_stream
                       ? file.descriptor >= 0 && write_all(file.descriptor, data, size)
                       : replace(&file, target->path, data, size);
    discard(&file);
    return written;
}
