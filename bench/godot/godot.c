/* Godot as a peer. It is a process of its own, which reads the whole job from files, then a line
 * for each frame from a pipe: see main.gd. */
#include "files.h"
#include "job.h"
#include "support/console.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_DEVICES = 64 };

static const char answer_mark[] = "answer ";

struct peer {
    char job_folder[DIO_MAX_PATH], device[2048], line[1024];
    pid_t launcher, godot;
    FILE *requests, *answers;
    dio_view_desc view;
    uint32_t pose;
    uint64_t triangles;
};

/* Left to choose, Godot takes the first of two lavapipes, where Diorama takes the newer. */
static bool find_device(const dio_vulkan_desc *engine, size_t *index, dio_vulkan_device *out) {
    static dio_vulkan_device all[MOST_DEVICES];
    dio_error error;
    size_t count = dio_vulkan_list_devices(engine, MOST_DEVICES, all, &error);
    if (count == 0) return fail("%s", error.message);
    for (*index = 0; *index < count && *index < MOST_DEVICES; ++*index)
        if (all[*index].chosen) return *out = all[*index], true;
    return fail("no usable Vulkan device");
}

static bool launch(struct peer *p, const char *folder, size_t device) {
    char script[DIO_MAX_PATH], index[24];
    int requests[2], answers[2];
    snprintf(index, sizeof index, "%zu", device);
    if (!path_join(script, folder, "run", ".sh")) return false;
    if (pipe(requests) != 0 || pipe(answers) != 0 || (p->launcher = fork()) < 0)
        return fail("%s: %s", script, strerror(errno));
    if (p->launcher == 0) {
        dup2(requests[0], STDIN_FILENO);
        dup2(answers[1], STDOUT_FILENO);
        close(requests[1]);
        execl(script, script, "--gpu-index", index, (char *)NULL);
        fail("%s: %s", script, strerror(errno));
        _exit(EXIT_FAILURE);
    }
    close(requests[0]);
    close(answers[1]);
    signal(SIGPIPE, SIG_IGN);
    p->requests = fdopen(requests[1], "w");
    p->answers = fdopen(answers[0], "r");
    return (p->requests && p->answers) || fail_for_memory();
}

/* Sends the request that was written, and gives the answer's text. Null if Godot has ended. */
static const char *await_answer(struct peer *p) {
    fflush(p->requests);
    while (fgets(p->line, sizeof p->line, p->answers)) {
        p->line[strcspn(p->line, "\n")] = '\0';
        if (strncmp(p->line, answer_mark, strlen(answer_mark)) == 0)
            return p->line + strlen(answer_mark);
    }
    fail("Godot has stopped: see %s/log", p->job_folder);
    return NULL;
}

static bool start(struct peer *p, const peer_desc *desc) {
    size_t index = 0;
    dio_vulkan_device device = {0};
    if (!path_join(p->job_folder, desc->folder, "job", "")) return false;
    if (mkdir(p->job_folder, 0777) != 0 && errno != EEXIST)
        return fail("%s: %s", p->job_folder, strerror(errno));
    if (!find_device(&desc->engine, &index, &device) || !job_write(desc, p->job_folder) ||
        !launch(p, desc->folder, index))
        return false;
    const char *greeting = await_answer(p);
    if (!greeting) return false;
    char *description;
    p->godot = (pid_t)strtol(greeting, &description, 10);
    if (!strstr(description, device.name))
        return fail("Godot%s is not on Diorama's device, %s", description, device.name);
    snprintf(p->device, sizeof p->device, "%s; %s", description + 1, device.driver);
    return true;
}

struct peer *peer_create(const peer_desc *desc) {
    struct peer *p = calloc(1, sizeof *p);
    if (!p) return fail_for_memory(), NULL;
    p->view = desc->view;
    if (start(p, desc)) return p;
    peer_end(p);
    return NULL;
}

/* Godot ends with its input. Its status is ignored, as it may abort on its way out. */
void peer_end(struct peer *p) {
    if (!p) return;
    if (p->requests) fclose(p->requests);
    if (p->launcher > 0) waitpid(p->launcher, NULL, 0);
    if (p->answers) fclose(p->answers);
    free(p);
}

const char *peer_device(const struct peer *p) {
    return p->device;
}

pid_t peer_process(const struct peer *p) {
    return p->godot;
}

bool peer_follow(struct peer *p, uint32_t pose) {
    p->pose = pose;
    return true;
}

bool peer_draw(struct peer *p, const dio_camera *camera) {
    (void)camera; /* the job has it */
    fprintf(p->requests, "%u\n", p->pose);
    const char *answer = await_answer(p);
    if (answer) p->triangles = strtoull(answer, NULL, 10);
    return answer != NULL;
}

uint64_t peer_triangles(const struct peer *p) {
    return p->triangles;
}

bool peer_read(struct peer *p, uint8_t *rgba) {
    char path[DIO_MAX_PATH];
    dio_image image;
    dio_error error;
    fputs("save\n", p->requests);
    if (!await_answer(p) || !path_join(path, p->job_folder, "picture", ".png")) return false;
    if (!dio_image_load(path, &image, &error)) return fail("%s", error.message);
    bool fits = image.width == p->view.width && image.height == p->view.height;
    if (fits) memcpy(rgba, image.pixels, (size_t)4 * image.width * image.height);
    dio_image_destroy(&image);
    return fits || fail("%s is not %ux%u", path, p->view.width, p->view.height);
}
