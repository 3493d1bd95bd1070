#include "support/system.h"

#include "support/console.h"

#include <errno.h>
#include <malloc.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

extern char **environ;

bool is_terminal(FILE *stream) {
    return isatty(fileno(stream));
}

void pause_briefly(void) {
    nanosleep(&(struct timespec){.tv_nsec = 2000000}, NULL);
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

/* Not fork alone: another thread may hold a lock that the child would then wait on for ever. */
static int spawn_self(pid_t *child, const char *const *arguments, int output) {
    posix_spawn_file_actions_t actions;
    int error = posix_spawn_file_actions_init(&actions);
    if (error) return error;
    error = posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    if (!error) error = posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
    if (!error)
        error =
            posix_spawn(child, "/proc/self/exe", &actions, NULL, (char *const *)arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

/* Returns an errno. */
static int run_into(FILE *log, const char *const *arguments, int *status) {
    pid_t child;
    int error = spawn_self(&child, arguments, fileno(log));
    while (!error && waitpid(child, status, 0) < 0) error = errno == EINTR ? 0 : errno;
    return error;
}

static void keep_cause(char *said, size_t size) {
    const char *line = strstr(said, MESSAGE_START);
    if (line) {
        line += strlen(MESSAGE_START);
        size_t length = strcspn(line, "\n");
        memmove(said, line, length);
        said[length] = '\0';
    } else {
        snprintf(said, size, "a second process ended with no word of why");
    }
}

bool run_self(const char *const *arguments, char *said, size_t size) {
    FILE *log = tmpfile();
    int status = 0, error = log ? run_into(log, arguments, &status) : errno;
    if (error)
        snprintf(said, size, "cannot run a second process: %s", strerror(error));
    else
        said[fseek(log, 0, SEEK_SET) == 0 ? fread(said, 1, size - 1, log) : 0] = '\0';
    if (log) fclose(log);
    if (!error && status != 0) keep_cause(said, size);
    return !error && status == 0;
}
