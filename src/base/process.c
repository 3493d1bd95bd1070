#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): the C library's own switch */
#include "base/process.h"

#include "base/array.h"
#include "base/clock.h"
#include "base/error.h"
#include "base/parallel.h"
#include "base/path.h"

#include <diorama/memory.h>

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <link.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { FIRST_FREE_DESCRIPTOR = 3, MILLISECONDS_BETWEEN_LOOKS = 100, CHANNEL_BYTES = 4 << 20 };

typedef struct finder {
    const program_search *search;
    char *path;
    dio_error tried; /* the folders, each followed by a comma and a space */
} finder;

static bool is_program(const char *path) {
    path_status status;
    return path_examine(path, &status) && status.is_regular && access(path, X_OK) == 0;
}

static bool try_path(finder *f, const char *folder, const char *subfolder) {
    int length = snprintf(f->path, FILENAME_MAX, "%s/%s/%s", folder, subfolder, f->search->name);
    return length < FILENAME_MAX && is_program(f->path);
}

/* A relative folder would run a program from wherever the user happens to be. */
static bool try_folder(finder *f, const char *folder) {
    if (folder[0] != '/') return false;
    char entry[FILENAME_MAX + 3];
    snprintf(entry, sizeof entry, " %s,", folder);
    if (!strstr(f->tried.message, entry))
        error_set(&f->tried, DIO_OK, "%s%s", f->tried.message, entry);
    return try_path(f, folder, ".") || try_path(f, folder, f->search->subfolder);
}

static bool try_beside_library(finder *f, struct link_map *library) {
    char folder[FILENAME_MAX];
    bool is_the_program = !library->l_name[0];
    return !is_the_program && dlinfo(library, RTLD_DI_ORIGIN, folder) == 0 && try_folder(f, folder);
}

static bool try_beside_program(finder *f) {
    char folder[FILENAME_MAX] = "", libraries[FILENAME_MAX];
    if (readlink("/proc/self/exe", folder, sizeof folder - 1) <= 0) return false;
    folder[MAX(path_folder_length(folder), 2) - 1] = '\0';
    int length = snprintf(libraries, sizeof libraries, "%s/%s", folder, f->search->from_programs);
    return try_folder(f, folder) || (length < FILENAME_MAX && try_folder(f, libraries));
}

/* LD_LIBRARY_PATH, the run path that was linked in, and the system's folders. */
static bool try_loader_path(finder *f, struct link_map *library) {
    Dl_serinfo size, *list;
    if (dlinfo(library, RTLD_DI_SERINFOSIZE, &size) != 0 ||
        !(list = dio_malloc(MAX(size.dls_size, sizeof size))))
        return false;
    *list = size;
    bool found = false, listed = dlinfo(library, RTLD_DI_SERINFO, list) == 0;
    const Dl_serpath *folders = list->dls_serpath;
    for (size_t i = 0; listed && !found && i < list->dls_cnt; i++)
        found = try_folder(f, folders[i].dls_name);
    dio_free(list);
    return found;
}

bool process_find(const program_search *search, char path[FILENAME_MAX], dio_error *error) {
    const char *chosen = secure_getenv(search->variable);
    if (chosen && chosen[0])
        return (snprintf(path, FILENAME_MAX, "%s", chosen) < FILENAME_MAX && is_program(path)) ||
               error_set(error, DIO_ERROR_UNSUPPORTED, "%s is %s, which is not a program",
                         search->variable, chosen);

    static const char within_library;
    struct link_map *library = NULL;
    dladdr1(&within_library, &(Dl_info){0}, (void **)&library, RTLD_DL_LINKMAP);
    finder f = {search, path};
    return (library && try_beside_library(&f, library)) || try_beside_program(&f) ||
           (library && try_loader_path(&f, library)) || try_folder(&f, search->installed_folder) ||
           error_set(error, DIO_ERROR_UNSUPPORTED,
                     "the program %s cannot be found: put it beside this one, or set %s to its "
                     "path. It was looked for in%s and in a folder \"%s\" within each",
                     search->name, search->variable, f.tried.message, search->subfolder);
}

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
bool process_start(process *out, const char *path, const char *argument) {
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
    *out = (process){id, ends[0]};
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
    while (patience > 0 && !work_is_cancelled()) {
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
