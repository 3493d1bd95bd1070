#include "system.h"

#include <errno.h>
#include <limits.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

bool is_terminal(FILE *stream) {
    return isatty(fileno(stream));
}

double now_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec * 1e-6;
}

size_t heap_bytes(void) {
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

const char *why_unwritable(const char *path) {
    struct stat existing;
    if (stat(path, &existing) == 0) {
        if (S_ISDIR(existing.st_mode)) return strerror(EISDIR);
        if (access(path, W_OK) != 0) return strerror(errno);
    }

    /* Links, pipes and devices are written in place. */
    if (lstat(path, &existing) == 0 && !S_ISREG(existing.st_mode)) return NULL;

    /* Saving makes a neighbour and renames it, so the only sure test is to make one. */
    char neighbour[PATH_MAX];
    if (snprintf(neighbour, sizeof neighbour, "%s.XXXXXX", path) >= PATH_MAX)
        return strerror(ENAMETOOLONG);
    int file = mkstemp(neighbour);
    if (file < 0) return strerror(errno);
    close(file);
    unlink(neighbour);
    return NULL;
}
