/* Times a peer on one workload, and prints a line of JSON for compare.py. The workload builds a
 * Diorama scene, from which the peer's is copied; nothing that Diorama does is timed. */
#include "bench/trial.h"
#include "peer.h"
#include "support/console.h"
#include "support/json.h"
#include "support/time.h"

#include <stdlib.h>
#include <time.h>

/* A peer that would take longer than these gets fewer frames, but no fewer than the least. */
enum { WARM_UP_MS = 5000, LEAST_WARM_UP_FRAMES = 3, TIMED_MS = 30000, LEAST_FRAMES = 12 };

typedef struct request {
    const workload *workload;
    uint32_t count, warm_up_frames, frames;
    dio_view_desc view; /* only its size */
    enum { ON_GPU, ON_CPU } device;
    float detail_error; /* pixels. Zero: full detail */
    const char *reference, *output, *monkey;
} request;

typedef struct rig {
    request asked;
    workload_scene world;
    peer_place *places;
    struct peer *peer;
    double wall_ms, cpu_ms; /* of the last frame; the second is of all threads */
} rig;

static const char usage[] =
    "Usage: ogre_peer WORKLOAD COUNT WxH WARM_UP FRAMES gpu|cpu PIXELS REFERENCE.png OUTPUT.png "
    "[MONKEY]\n";

static bool read_request(char **words, request *out) {
    *out = (request){workload_find(words[0]), .reference = words[7], .output = words[8],
                     .monkey = words[9]};
    return read_count(&(value_rule){"the count", "N", 1, DIO_MAX_OBJECTS}, words[1], &out->count) &&
           read_size(&(value_rule){"the size", "WxH", 1, DIO_MAX_VIEW_SIZE}, words[2],
                     &out->view) &&
           read_count(&(value_rule){"the warm-up", "N", 1, WORKLOAD_FRAMES}, words[3],
                      &out->warm_up_frames) &&
           read_count(&(value_rule){"the frame count", "N", 1, UINT32_MAX}, words[4],
                      &out->frames) &&
           read_choice(&(value_rule){"the device", "gpu|cpu"}, words[5], &out->device) &&
           read_number(&(value_rule){"the detail error", "PIXELS", 0, DIO_MAX_VIEW_SIZE}, words[6],
                       &out->detail_error) &&
           ((out->workload && out->workload->build) ||
            fail("there is no scene for \"%s\"", words[0]));
}

static bool check_scene(const rig *run, bool succeeded) {
    return succeeded || fail("%s", dio_scene_error(run->world.scene));
}

/* A new scene numbers its objects from one. */
static bool copy_places(rig *run) {
    dio_scene *scene = run->world.scene;
    for (uint32_t i = 0; i < run->asked.count; i++) {
        dio_object_desc object;
        if (!check_scene(run, dio_object_get(scene, dio_object_at(scene, i + 1), &object)))
            return false;
        dio_point at = object.position;
        run->places[i] = (peer_place){{(float)at.x, (float)at.y, (float)at.z}, object.rotation};
    }
    return true;
}

static bool build_scene(rig *run) {
    run->world.scene = dio_scene_create(NULL);
    run->places = calloc(run->asked.count, sizeof *run->places);
    if (!run->world.scene || !run->places) return fail_for_memory();
    return check_scene(run, workload_build(&run->world, run->asked.workload, run->asked.count,
                                           (workload_models){run->asked.monkey})) &&
           copy_places(run);
}

static bool start_peer(rig *run) {
    dio_scene *scene = run->world.scene;
    lod_chain chain;
    dio_mesh_desc mesh = {0};
    peer_desc desc = {.width = run->asked.view.width,
                      .height = run->asked.view.height,
                      .fov = (float)(DIO_PI / 3),
                      .software = run->asked.device == ON_CPU,
                      .background = dio_srgb(TRIAL_BACKGROUND),
                      .daylight = dio_scene_daylight(scene),
                      .chain = &chain,
                      .detail_error = run->asked.detail_error,
                      .count = run->asked.count,
                      .places = run->places,
                      .moving = run->asked.workload->update != NULL};
    if (!check_scene(run, dio_material_get(scene, run->world.prop.material, &desc.material) &&
                              dio_mesh_get(scene, run->world.prop.mesh, &mesh)))
        return false;
    if (mesh.topology != DIO_TOPOLOGY_TRIANGLES || !mesh.normals || mesh.vertex_count == 0)
        return fail("a peer needs a mesh of triangles with normals");
    if (lod_chain_build(&chain, &mesh, run->asked.detail_error > 0) || fail_for_memory())
        run->peer = peer_create(&desc);
    lod_chain_free(&chain);
    return run->peer != NULL;
}

static bool run_frame(rig *run, uint32_t pose) {
    dio_camera camera;
    if (!check_scene(run, workload_update(&run->world, pose, &camera)) ||
        (run->asked.workload->update && !copy_places(run)))
        return false;
    clock_t cpu_start = clock();
    double start = now_ms();
    bool drawn = peer_draw(run->peer, &camera);
    run->wall_ms = now_ms() - start;
    run->cpu_ms = 1000.0 * (double)(clock() - cpu_start) / CLOCKS_PER_SEC;
    return drawn;
}

/* It leads along the path to its start. */
static bool warm_up(rig *run) {
    double start = now_ms();
    for (uint32_t left = run->asked.warm_up_frames; left > 0; left--) {
        if (left > LEAST_WARM_UP_FRAMES && now_ms() - start > WARM_UP_MS)
            left = LEAST_WARM_UP_FRAMES;
        if (!run_frame(run, WORKLOAD_FRAMES - left)) return false;
    }
    return true;
}

static uint32_t affordable_frames(const rig *run) {
    double frames = TIMED_MS / run->wall_ms;
    if (frames < LEAST_FRAMES) frames = LEAST_FRAMES;
    return frames < run->asked.frames ? (uint32_t)frames : run->asked.frames;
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
    dio_image drawn = {asked->view.width, asked->view.height,
                       calloc(asked->view.width, 4 * (size_t)asked->view.height)};
    if (!drawn.pixels) return fail_for_memory();
    dio_error error;
    bool checked = run_frame(run, 0) && peer_read(run->peer, drawn.pixels) &&
                   ((dio_image_save_png(&drawn, asked->output, &error) &&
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
    if (argument_count != 10 && argument_count != 11) return fputs(usage, stderr), EXIT_FAILURE;
    rig run = {0};
    bool succeeded = read_request(arguments + 1, &run.asked) && build_scene(&run) &&
                     start_peer(&run) && warm_up(&run) && report(&run);
    free(run.places);
    workload_free(&run.world);
    dio_scene_destroy(run.world.scene);
    return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
