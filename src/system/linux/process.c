#include "system/process.h"

#include "system/clock.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/param.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { FIRST_FREE_DESCRIPTOR = 3, MILLISECONDS_BETWEEN_LOOKS = 100, CHANNEL_BYTES = 4 << 20 };

/* If the host has closed a standard stream, a new descriptor takes its number, and would be sent
 * whatever the host prints. */
static int move_past_standard_streams(int descriptor) {
    if (descriptor >= FIRST_FREE_DESCRIPTOR) return descriptor;
    int moved = fcntl(descriptor, F_DUPFD_CLOEXEC, FIRST_FREE_DESCRIPTOR);
    close(descriptor);
    return moved;
}

/* In a group of its own the child misses the terminal's Ctrl-C, which the host may survive. */
static void set_attributes(posix_spawnattr_t *attributes) {
    sigset_t signals;
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(attributes, &signals);
    sigfillset(&signals);
    posix_spawnattr_setsigdefault(attributes, &signals);
    posix_spawnattr_setflags(attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF |
                                             POSIX_SPAWN_SETPGROUP);
}

/* Returns an errno. Unlike fork, this costs the same however much memory the host has. */
static int spawn(pid_t *id, const char *path, const char *argument, int channel) {
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_t actions;
    posix_spawnattr_init(&attributes);
    posix_spawn_file_actions_init(&actions);
    set_attributes(&attributes);
    int error = 0;
    for (int stream = 0; stream < FIRST_FREE_DESCRIPTOR && !error; stream++)
        error = posix_spawn_file_actions_adddup2(&actions, channel, stream);
    if (!error) error = posix_spawn_file_actions_addclosefrom_np(&actions, FIRST_FREE_DESCRIPTOR);
    char *arguments[] = {(char *)path, (char *)argument, NULL};
    if (!error) error = posix_spawn(id, path, &actions, &attributes, arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    return error;
}

/* The channel is a socket, since writing to a pipe whose reader has gone raises SIGPIPE. */
bool process_start(process *out, const char *path, const char *argument,
                   bool (*is_cancelled)(void)) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) return false;
    for (int i = 0; i < 2; i++) {
        ends[i] = move_past_standard_streams(ends[i]);
        setsockopt(ends[i], SOL_SOCKET, SO_SNDBUF, &(int){CHANNEL_BYTES}, sizeof(int));
    }
    pid_t id = 0;
    int error = ends[0] < 0 || ends[1] < 0 ? EMFILE : spawn(&id, path, argument, ends[1]);
    if (ends[1] >= 0) close(ends[1]);
    if (error && ends[0] >= 0) close(ends[0]);
    *out = (process){id, ends[0], .is_cancelled = is_cancelled};
    errno = error;
    return !error;
}

/* An error means that the host has collected the child, or has told the system to. */
static bool has_ended(process *child, int options) {
    while (!child->ended) {
        pid_t collected = waitpid((pid_t)child->id, &child->status, options);
        if (collected == 0) break;
        child->ended = collected > 0 || errno != EINTR;
    }
    return child->ended;
}

/* A child's end does not always close the channel: if the host forks, that holds a copy of it. A
 * look counts for no more than its length, so that time spent suspended is not held against it. */
static bool await(process *child, short events, double patience) {
    const double look = MILLISECONDS_BETWEEN_LOOKS / 1000.0;
    struct pollfd channel = {(int)child->channel, events};
    while (patience > 0 && !child->is_cancelled()) {
        bool had_ended = has_ended(child, WNOHANG);
        double start = clock_seconds();
        if (poll(&channel, 1, had_ended ? 0 : MILLISECONDS_BETWEEN_LOOKS) > 0) return true;
        if (had_ended) break;
        double waited = clock_seconds() - start;
        patience -= MIN(waited, look);
    }
    return false;
}

bool process_send(process *child, const void *data, size_t size, double patience) {
    for (size_t done = 0; done < size;) {
        ssize_t count = send((int)child->channel, (const char *)data + done, size - done,
                             MSG_DONTWAIT | MSG_NOSIGNAL);
        if (count < 0 && !(errno == EAGAIN && await(child, POLLOUT, patience))) return false;
        if (count > 0) done += (size_t)count;
    }
    return true;
}

size_t process_receive(process *child, void *data, size_t size, double patience) {
    size_t done = 0;
    while (done < size) {
        ssize_t count = recv((int)child->channel, (char *)data + done, size - done, MSG_DONTWAIT);
        if (count > 0)
            done += (size_t)count;
        else if (count == 0 || errno != EAGAIN || !await(child, POLLIN, patience))
            break;
    }
    return done;
}

/* Once a child has been collected its id may be another's, so only a running one is killed. */
bool process_end(process *child) {
    if (!has_ended(child, WNOHANG)) kill((pid_t)child->id, SIGKILL);
    close((int)child->channel);
    has_ended(child, 0);
    return WIFSIGNALED(child->status) && WTERMSIG(child->status) == SIGXCPU;
}

void process_follow_parent(void) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
}

static void lower_limit(int resource, uint64_t soft, uint64_t hard) {
    struct rlimit limit;
    if (getrlimit(resource, &limit) != 0) return;
    setrlimit(resource, &(struct rlimit){MIN(limit.rlim_cur, soft), MIN(limit.rlim_max, hard)});
}

void process_confine(uint64_t bytes, uint64_t seconds) {
    close(STDERR_FILENO);
    prctl(PR_SET_DUMPABLE, 0);
    lower_limit(RLIMIT_CPU, seconds, seconds + 1);
    if (DIORAMA_SANITIZED) return; /* sanitizers map terabytes, and read /proc as they go */
    lower_limit(RLIMIT_AS, bytes, bytes);
    lower_limit(RLIMIT_NOFILE, 0, 0);
}
