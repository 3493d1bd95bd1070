#include "system/program.h"

#include <errno.h>
#include <malloc.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <spawn.h>
#include <stdatomic.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

char **program_start(char **arguments) {
    signal(SIGXFSZ, SIG_IGN); /* so that a limit on file size is an error like a full disk */
    return arguments;
}

bool is_terminal(FILE *stream) {
    return isatty(fileno(stream));
}

size_t heap_bytes(void) {
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

/* A signal handler has no other way to be told anything. */
static struct {
    atomic_int caught;
    sem_t arrived;
    void (*finish)(void);
} interrupt;

static void on_signal(int number) {
    interrupt.caught = number;
    sem_post(&interrupt.arrived);
}

static void *end_on_signal(void *unused) {
    while (sem_wait(&interrupt.arrived) != 0) continue;
    interrupt.finish();
    int number = interrupt.caught;
    signal(number, SIG_DFL);
    raise(number);
    _exit(128 + number); /* a container's first process does not die of its own signals */
    return unused;
}

/* A signal that is ignored, as under nohup, stays so. */
void interrupts_catch(void (*finish)(void)) {
    static const int endings[] = {SIGINT, SIGTERM, SIGHUP};
    pthread_t thread;
    interrupt.finish = finish;
    if (sem_init(&interrupt.arrived, 0, 0) != 0 ||
        pthread_create(&thread, NULL, end_on_signal, NULL) != 0)
        return;
    pthread_detach(thread);
    struct sigaction usual, ours = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
    for (size_t i = 0; i < sizeof endings / sizeof *endings; i++)
        if (sigaction(endings[i], NULL, &usual) == 0 && usual.sa_handler != SIG_IGN)
            sigaction(endings[i], &ours, NULL);
}

bool interrupt_has_come(void) {
    return interrupt.caught;
}

/* Returns an errno. Not fork alone: another thread may hold a lock that the child would then wait
 * on for ever. */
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

static double seconds_of(struct timeval time) {
    return (double)time.tv_sec + 1e-6 * (double)time.tv_usec;
}

bool run_self(const char *const *arguments, run_outcome *out) {
    FILE *log = tmpfile();
    if (!log) return false;
    pid_t child;
    struct rusage used = {0};
    int status = 0, error = spawn_self(&child, arguments, fileno(log));
    while (!error && wait4(child, &status, 0, &used) < 0) error = errno == EINTR ? 0 : errno;
    *out = (run_outcome){status == 0, seconds_of(used.ru_utime) + seconds_of(used.ru_stime)};
    out->said[fseek(log, 0, SEEK_SET) == 0 ? fread(out->said, 1, sizeof out->said - 1, log) : 0] =
        0;
    fclose(log);
    errno = error;
    return !error;
}
