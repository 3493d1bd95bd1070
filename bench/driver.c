/* Times a peer on one workload, and prints a line of JSON for compare.py. The workload builds a
 * Diorama scene, from which the peer's is copied; nothing that Diorama does is timed. */
#include "bench/trial.h"
#include "commands/command.h"
#include "peer.h"
#include "support/console.h"
#include "support/json.h"
#include "support/time.h"

#include <stdlib.h>
#include <time.h>

/* A peer that would take longer than these gets fewer frames, but no fewer than the least. */
enum { WARM_UP_MS = 5000, LEAST_WARM_UP_FRAMES = 3, TIMED_MS = 30000, LEAST_FRAMES = 12 };

typedef struct request {
    options given;
    trial plan;
    enum { ON_GPU, ON_CPU } device;
    float detail_error;
    const char *reference, *folder;
} request;

typedef struct rig {
    request asked;
    workload_scene world;
    struct peer *peer;
    clockid_t cpu_clock;
    double wall_ms, cpu_ms; /* of the last frame; the second is of all the peer's threads */
} rig;

static const char usage[] =
    "Usage: PEER WORKLOAD WARM_UP gpu|cpu PIXELS REFERENCE.png FOLDER\n"
    "            --count N --size WxH --frames N -o OUTPUT.png [OPTION...]\n"
    "The options are those of 'diorama bench'.\n";

static bool read_request(char **words, request *out) {
    const options *given = &out->given;
    if (!options_parse(&out->given, "bench", bench_command.option_groups, words)) return false;
    if (given->operand_count != 6 || !given->count || !given->view.width || !given->frames ||
        !given->output)
        return fputs(usage, stderr), false;
    words = given->operands;
    out->plan = (trial){workload_find(words[0]), given->count, .frames = given->frames,
                        .view = given->view};
    out->plan.view.background_color = dio_srgb(TRIAL_BACKGROUND);
    out->reference = words[4];
    out->folder = words[5];
    return read_count(&(value_rule){"the warm-up", "N", 1, WORKLOAD_FRAMES}, words[1],
                      &out->plan.warm_up_frames) &&
           read_choice(&(value_rule){"the device", "gpu|cpu"}, words[2], &out->device) &&
           read_number(&(value_rule){"the detail error", "PIXELS", 0, DIO_MAX_VIEW_SIZE}, words[3],
                       &out->detail_error) &&
           ((out->plan.workload && out->plan.workload->build) ||
            fail("there is no scene for \"%s\"", words[0]));
}

static bool start_peer(rig *run) {
    const request *asked = &run->asked;
    run->peer = peer_create(&(peer_desc){.world = &run->world,
                                         .view = asked->plan.view,
                                         .engine = asked->given.engine,
                                         .software = asked->device == ON_CPU,
                                         .detail_error = asked->detail_error,
                                         .folder = asked->folder});
    return run->peer && (clock_getcpuclockid(peer_process(run->peer), &run->cpu_clock) == 0 ||
                         fail("the peer's CPU time cannot be read"));
}

static double peer_cpu_ms(const rig *run) {
    struct timespec used = {0};
    clock_gettime(run->cpu_clock, &used);
    return 1e3 * (double)used.tv_sec + 1e-6 * (double)used.tv_nsec;
}

static bool run_frame(rig *run, uint32_t pose) {
    dio_camera camera;
    if (!workload_update(&run->world, pose, &camera))
        return fail("%s", dio_scene_error(run->world.scene));
    if (!peer_follow(run->peer, pose)) return false;
    double cpu_start = peer_cpu_ms(run), start = now_ms();
    bool drawn = peer_draw(run->peer, &camera);
    run->wall_ms = now_ms() - start;
    run->cpu_ms = peer_cpu_ms(run) - cpu_start;
    return drawn;
}

/* It leads along the path to its start. */
static bool warm_up(rig *run) {
    double start = now_ms();
    for (uint32_t left = run->asked.plan.warm_up_frames; left > 0; left--) {
        if (left > LEAST_WARM_UP_FRAMES && now_ms() - start > WARM_UP_MS)
            left = LEAST_WARM_UP_FRAMES;
        if (!run_frame(run, WORKLOAD_FRAMES - left)) return false;
    }
    return true;
}

static uint32_t affordable_frames(const rig *run) {
    double frames = TIMED_MS / run->wall_ms;
    if (frames < LEAST_FRAMES) frames = LEAST_FRAMES;
    return frames < run->asked.plan.frames ? (uint32_t)frames : run->asked.plan.frames;
}

static bool time_frames(rig *run, json *out) {
    uint32_t frames = affordable_frames(run);
    json_open(out, "frames", '[');
    for (uint32_t i = 0; i < frames; i++) {
        if (!run_frame(run, pose_of(i, frames))) return false;
        json_open(out, NULL, '{');
        json_number(out, "ms", run->wall_ms);
        json_number(out, "cpu_ms", run->cpu_ms);
        json_count(out, "triangles", peer_triangles(run->peer));
        json_close(out, '}');
    }
    json_close(out, ']');
    return true;
}

static bool print_check(const dio_image *drawn, const dio_image *reference, json *out) {
    uint32_t width = drawn->width, height = drawn->height;
    if (reference->width != width || reference->height != height)
        return fail("the reference picture is not %ux%u", width, height);
    picture_difference difference =
        picture_compare(&(picture){width, height, TRIAL_BACKGROUND, drawn->pixels},
                        &(picture){width, height, TRIAL_BACKGROUND, reference->pixels});
    json_open(out, "check", '{');
    json_flag(out, "passed", picture_passes(difference, false));
    json_number(out, "mean_error", difference.mean_error);
    json_number(out, "coverage_error", difference.coverage_error);
    json_number(out, "covered", difference.covered);
    json_close(out, '}');
    return true;
}

/* Saves the first frame, and compares it with the reference. */
static bool check_picture(rig *run, json *out) {
    const request *asked = &run->asked;
    dio_image reference = {0};
    dio_image drawn = {asked->plan.view.width, asked->plan.view.height,
                       calloc(asked->plan.view.width, 4 * (size_t)asked->plan.view.height)};
    if (!drawn.pixels) return fail_for_memory();
    dio_error error;
    bool checked = run_frame(run, 0) && peer_read(run->peer, drawn.pixels) &&
                   ((dio_image_save_png(&drawn, asked->given.output, &error) &&
                     dio_image_load(asked->reference, &reference, &error)) ||
                    fail("%s", error.message)) &&
                   print_check(&drawn, &reference, out);
    dio_image_destroy(&reference);
    free(drawn.pixels);
    return checked;
}

static bool report(rig *run) {
    json out = {0};
    json_open(&out, NULL, '{');
    json_text(&out, "device", peer_device(run->peer));
    if (!time_frames(run, &out) || !check_picture(run, &out)) return false;
    json_close(&out, '}');
    return true;
}

int main(int argument_count, char **arguments) {
    rig run = {0};
    bool succeeded = read_request(arguments + (argument_count > 0), &run.asked) &&
                     trial_build_scene(&run.asked.plan, &run.asked.given, &run.world) &&
                     start_peer(&run) && warm_up(&run) && report(&run);
    peer_end(run.peer);
    workload_free(&run.world);
    dio_scene_destroy(run.world.scene);
    return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
