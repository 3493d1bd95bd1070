#include "bench/measure_load.h"

#include "support/console.h"
#include "support/interrupts.h"
#include "support/time.h"
#include "system/path.h"
#include "system/program.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef struct path {
    char text[PATH_SIZE + 256];
} path;

typedef struct bench_folder {
    const trial *plan;
    const options *given;
    char name[PATH_SIZE];
    run_outcome last;
} bench_folder;

static path path_in(const bench_folder *folder, const char *file) {
    path joined;
    snprintf(joined.text, sizeof joined.text, "%s/%s", folder->name, file);
    return joined;
}

static bool remove_entry(const char *name, void *folder) {
    if (strcmp(name, ".") != 0 && strcmp(name, "..") != 0) path_remove(path_in(folder, name).text);
    return true;
}

/* After a signal, a file may still be added while the others are removed. */
static void remove_folder(const void *context) {
    const bench_folder *folder = context;
    for (int attempt = 0; attempt < 3 && path_list(folder->name, remove_entry, (void *)folder);
         attempt++)
        path_remove(folder->name);
}

static bool open_folder(bench_folder *folder) {
    interrupts_hold();
    bool made = path_make_temporary_folder(folder->name) ||
                fail("%s: cannot be made: %s", folder->name, strerror(errno));
    if (made) interrupts_set_cleanup(remove_folder, folder);
    interrupts_release();
    return made;
}

static void close_folder(const bench_folder *folder) {
    interrupts_hold();
    remove_folder(folder);
    interrupts_set_cleanup(NULL, NULL);
    interrupts_release();
}

/* `flag` is an optional extra. */
static bool render(bench_folder *folder, const char *output, const char *flag) {
    char size[32], samples[16], background[16];
    snprintf(size, sizeof size, "%ux%u", folder->plan->view.width, folder->plan->view.height);
    snprintf(samples, sizeof samples, "%u", folder->plan->view.samples);
    snprintf(background, sizeof background, "%06x", TRIAL_BACKGROUND);
    path model = path_in(folder, folder->plan->workload->file_name);
    const char *arguments[15] = {"diorama", "render",       model.text, "-o",
                                 output,    "--size",       size,       "--samples",
                                 samples,   "--background", background};
    const char **end = arguments;
    while (*end) end++;
    if (folder->given->engine.device) {
        *end++ = "--device";
        *end++ = folder->given->engine.device;
    }
    *end = flag;
    if (!run_self(arguments, &folder->last))
        return fail("cannot run a second process: %s", strerror(errno));
    interrupts_await();
    const char *line = strstr(folder->last.said, MESSAGE_START),
               *cause = line ? line + strlen(MESSAGE_START) : "it ended with no word of why";
    return folder->last.succeeded ||
           fail("%s: 'diorama render' failed: %.*s", folder->plan->workload->name,
                (int)strcspn(cause, "\n"), cause);
}

static uint64_t reported(const bench_folder *folder, const char *key) {
    const char *member = strstr(folder->last.said, key);
    return member ? strtoull(member + strlen(key), NULL, 10) : 0;
}

/* The run that gives the statistics also warms the caches of the file system and the driver. */
static bool warm_up(bench_folder *folder, const char *output, measurement *out) {
    double start = now_ms();
    if (!render(folder, output, "--stats")) return false;
    out->setup_ms = now_ms() - start;
    out->stats = (dio_stats){.objects = (uint32_t)reported(folder, "\"objects\":"),
                             .objects_in_view = (uint32_t)reported(folder, "\"objects_in_view\":"),
                             .objects_drawn = (uint32_t)reported(folder, "\"objects_drawn\":"),
                             .meshlets_drawn = (uint32_t)reported(folder, "\"meshlets_drawn\":"),
                             .triangles_drawn = reported(folder, "\"triangles_drawn\":"),
                             .gpu_bytes = reported(folder, "\"gpu_bytes\":")};
    return true;
}

static bool time_runs(bench_folder *folder, const char *output, measurement *out) {
    uint32_t runs = folder->plan->frames, done = 0;
    double *ms = calloc(runs, sizeof *ms);
    if (!ms) return fail_for_memory();
    for (; done < runs; done++) {
        progress(folder->plan->workload->name, done, runs);
        double start = now_ms();
        if (!render(folder, output, NULL)) break;
        ms[done] = now_ms() - start;
        out->cpu_ms += 1e3 * folder->last.cpu_seconds / runs;
    }
    measurement_set_times(out, ms, runs);
    free(ms);
    return done == runs;
}

static bool check_picture(bench_folder *folder, const char *output, picture_difference *out) {
    path full_detail = path_in(folder, "reference.png");
    if (!render(folder, full_detail.text, "--no-lod")) return false;
    uint32_t width = folder->plan->view.width, height = folder->plan->view.height;
    dio_image tested = {0}, expected = {0};
    dio_error error;
    bool read = dio_image_load(output, &tested, &error) &&
                dio_image_load(full_detail.text, &expected, &error);
    if (read)
        *out = picture_compare(&(picture){width, height, TRIAL_BACKGROUND, tested.pixels},
                               &(picture){width, height, TRIAL_BACKGROUND, expected.pixels});
    dio_image_destroy(&tested);
    dio_image_destroy(&expected);
    return read || fail("%s", error.message);
}

static bool write_model(const bench_folder *folder) {
    const workload *chosen = folder->plan->workload;
    path model = path_in(folder, chosen->file_name);
    progress("Writing the file", 0, 0);
    return chosen->write_file(model.text, folder->plan->count) ||
           fail("%s: cannot be written: %s", model.text, strerror(errno));
}

bool measure_load(const trial *plan, const options *given, measurement *out) {
    *out = (measurement){0};
    bench_folder folder = {plan, given};
    if (!open_folder(&folder)) return false;

    path scratch = path_in(&folder, "picture.png");
    const char *output = given->output ? given->output : scratch.text;
    bool succeeded = write_model(&folder) && warm_up(&folder, output, out) &&
                     time_runs(&folder, output, out) &&
                     (given->no_check || check_picture(&folder, output, &out->difference));
    close_folder(&folder);
    return succeeded;
}
