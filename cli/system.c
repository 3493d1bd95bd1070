#include "system.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <malloc.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

extern char **environ;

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

uint64_t file_size(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) ? (uint64_t)status.st_size : 0;
}

/* Not fork alone: another thread may hold a lock that the child would then wait on for ever. */
static int spawn_self(pid_t *child, const char *first, const char *second, int output) {
    const char *arguments[] = {"diorama", first, second, NULL};
    posix_spawn_file_actions_t actions;
    int error = posix_spawn_file_actions_init(&actions);
    if (error) return error;
    error = posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    if (!error)
        error = posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    if (!error)
        error = posix_spawn(child, "/proc/self/exe", &actions, NULL, (char **)arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

static process_end await_answer(pid_t child, int input, void *answer, size_t size) {
    ssize_t count;
    do count = read(input, answer, size);
    while (count < 0 && errno == EINTR);
    close(input);
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    if (!WIFSIGNALED(status)) return count == (ssize_t)size ? PROCESS_ANSWERED : PROCESS_CRASHED;
    return WTERMSIG(status) == SIGXCPU ? PROCESS_OUT_OF_TIME : PROCESS_CRASHED;
}

process_end ask_second_process(const char *first, const char *second, void *answer, size_t size) {
    int ends[2];
    if (pipe(ends) != 0) return PROCESS_NOT_STARTED;
    pid_t child;
    int error = spawn_self(&child, first, second, ends[1]);
    close(ends[1]);
    if (!error) return await_answer(child, ends[0], answer, size);
    close(ends[0]);
    errno = error;
    return PROCESS_NOT_STARTED;
}

static uint64_t mapped_bytes(void) {
    char pages[32] = "";
    FILE *sizes = fopen("/proc/self/statm", "r");
    if (!sizes) return 0;
    bool known = fgets(pages, sizeof pages, sizes) != NULL;
    fclose(sizes);
    return known ? strtoull(pages, NULL, 10) * (uint64_t)sysconf(_SC_PAGESIZE) : 0;
}

static void lower_limit(int resource, uint64_t most) {
    struct rlimit limit;
    if (getrlimit(resource, &limit) != 0 || limit.rlim_cur <= most) return;
    limit.rlim_cur = most;
    setrlimit(resource, &limit);
}

void limit_this_process(unsigned seconds, uint64_t bytes) {
    lower_limit(RLIMIT_CORE, 0);
    lower_limit(RLIMIT_CPU, seconds);
    lower_limit(RLIMIT_AS, mapped_bytes() + bytes);
}
