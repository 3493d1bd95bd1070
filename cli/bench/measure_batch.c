#include "bench/measure_batch.h"

#include "support/console.h"
#include "support/interrupts.h"
#include "support/time.h"
#include "system/program.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { SIDE_STEPS = 20, TRACED_CAMERAS = 64, COMPARED_CAMERAS = 4, SHEET_SIDE = 8 };

typedef struct batch_run {
    const renderer *renderer;
    const trial *plan;
    workload_scene world;
    dio_batch batch;
    dio_batch_pictures pictures; /* if the last step read them */
    double whole_ms, cpu_ms;     /* of the last step */
} batch_run;

static bool run_step(batch_run *run, uint32_t pose, bool reads) {
    const renderer *r = run->renderer;
    double start = now_ms();
    if (!workload_update(&run->world, pose, NULL))
        return fail("%s", dio_scene_error(run->world.scene));
    if (!renderer_apply(r, run->world.scene, pose / 60.0)) return false;
    bool drawn = dio_batch_draw(r->engine, run->batch, run->plan->count, run->world.cameras);
    run->cpu_ms = now_ms() - start;
    drawn = drawn && (reads ? dio_batch_read(r->engine, run->batch, &run->pictures)
                            : dio_batch_wait(r->engine, run->batch));
    run->whole_ms = now_ms() - start;
    return renderer_check(r, drawn);
}

/* Replaces the batch, and takes its first step. */
static bool start_batch(batch_run *run, dio_view_desc view, bool reads) {
    dio_engine *engine = run->renderer->engine;
    if (!dio_is_null(run->batch)) dio_batch_destroy(engine, run->batch);
    run->batch = dio_batch_create(engine, &(dio_batch_desc){view});
    return renderer_check(run->renderer, !dio_is_null(run->batch)) && run_step(run, 0, reads);
}

static bool time_steps(batch_run *run, uint32_t steps, bool reads, measurement *out) {
    double *ms = calloc(2 * (size_t)steps, sizeof *ms);
    if (!ms) return fail_for_memory();
    uint32_t done = 0;
    for (; done < steps && run_step(run, pose_of(done, steps), reads); done++) {
        ms[done] = run->whole_ms;
        ms[steps + done] = run->cpu_ms;
        progress(run->plan->workload->name, done, steps);
    }
    measurement_set_times(out, ms, steps);
    out->cpu_ms = median_of(ms + steps, steps);
    free(ms);
    return done == steps;
}

static bool time_variant(batch_run *run, dio_view_desc view, bool reads, double *median_ms) {
    measurement times = {0};
    bool timed = start_batch(run, view, reads) &&
                 time_steps(run, run->plan->frames < SIDE_STEPS ? run->plan->frames : SIDE_STEPS,
                            reads, &times);
    *median_ms = times.median_ms;
    return timed;
}

static bool read_stats(const batch_run *run, dio_stats *out) {
    return renderer_check(run->renderer, dio_batch_stats(run->renderer->engine, run->batch, out));
}

static bool time_passes(batch_run *run, dio_stats *out) {
    dio_view_desc timed = run->plan->view;
    timed.time_passes = true;
    return start_batch(run, timed, false) && run_step(run, 1, false) && read_stats(run, out);
}

static size_t pixels_each(const batch_run *run) {
    return (size_t)run->pictures.width * run->pictures.height;
}

/* The i-th of `count` cameras that are spread over the batch. */
static size_t sampled_camera(const batch_run *run, size_t i, size_t count) {
    return i * run->plan->count / count;
}

static double id_error(const batch_run *run, const dio_batch_pictures *traced) {
    size_t wrong = 0, covered = 0, each = pixels_each(run);
    for (size_t i = 0; i < traced->count; i++) {
        const uint32_t *own = run->pictures.ids + sampled_camera(run, i, traced->count) * each,
                       *expected = traced->ids + i * each;
        for (size_t pixel = 0; pixel < each; pixel++) {
            wrong += own[pixel] != expected[pixel];
            covered += expected[pixel] != 0;
        }
    }
    return (double)wrong / fmax((double)covered, 1);
}

static bool check_ids(const batch_run *run, double *error) {
    size_t count = run->plan->count < TRACED_CAMERAS ? run->plan->count : TRACED_CAMERAS;
    dio_camera cameras[TRACED_CAMERAS];
    for (size_t i = 0; i < count; i++)
        cameras[i] = run->world.cameras[sampled_camera(run, i, count)];
    dio_engine *tracer = dio_trace_create(NULL);
    if (!tracer) return fail("checking ids needs the ray tracer; try --no-check");
    dio_batch batch = dio_batch_create(tracer, &(dio_batch_desc){run->plan->view, DIO_OUTPUT_IDS});
    dio_batch_pictures traced;
    bool drawn = dio_engine_apply(tracer, dio_scene_snapshot(run->world.scene)) &&
                 dio_batch_draw(tracer, batch, count, cameras) &&
                 dio_batch_read(tracer, batch, &traced);
    if (drawn)
        *error = id_error(run, &traced);
    else
        fail("%s", dio_engine_error(tracer));
    dio_engine_destroy(tracer);
    return drawn;
}

static bool check_colors(const batch_run *run, picture_difference *most) {
    const renderer *r = run->renderer;
    dio_view_desc desc = run->plan->view;
    desc.no_lod = desc.no_culling = true;
    dio_view view = dio_view_create(r->engine, &desc);
    picture expected = {desc.width, desc.height, TRIAL_BACKGROUND,
                        calloc((size_t)desc.width * desc.height, 4)};
    bool going = expected.rgba ? renderer_check(r, !dio_is_null(view)) : fail_for_memory();
    for (size_t i = 0; going && i < COMPARED_CAMERAS; i++) {
        size_t camera = sampled_camera(run, i, COMPARED_CAMERAS);
        picture tested = {desc.width, desc.height, TRIAL_BACKGROUND,
                          (uint8_t *)run->pictures.color + 4 * camera * pixels_each(run)};
        going = renderer_draw(r, view, &run->world.cameras[camera]) &&
                renderer_check(r, dio_view_read_color(r->engine, view, expected.rgba));
        if (going) picture_keep_worst(most, picture_compare(&tested, &expected));
    }
    free(expected.rgba);
    return going;
}

static bool save_sheet(const batch_run *run, const char *path) {
    const dio_batch_pictures *all = &run->pictures;
    size_t count = all->count < SHEET_SIDE * SHEET_SIDE ? all->count : SHEET_SIDE * SHEET_SIDE,
           row_size = 4 * (size_t)all->width;
    dio_image sheet = {SHEET_SIDE * all->width,
                       (uint32_t)((count + SHEET_SIDE - 1) / SHEET_SIDE) * all->height};
    sheet.pixels = calloc(sheet.height, SHEET_SIDE * row_size);
    if (!sheet.pixels) return fail_for_memory();
    for (size_t i = 0; i < count; i++)
        for (size_t y = 0; y < all->height; y++)
            memcpy(sheet.pixels +
                       ((i / SHEET_SIDE * all->height + y) * SHEET_SIDE + i % SHEET_SIDE) *
                           row_size,
                   all->color + (i * all->height + y) * row_size, row_size);
    dio_error error;
    interrupts_hold();
    bool saved = dio_image_save_png(&sheet, path, &error);
    interrupts_release();
    free(sheet.pixels);
    return saved || fail("%s", error.message);
}

static bool time_batch(batch_run *run, const options *given, measurement *out) {
    const trial *plan = run->plan;
    size_t heap_before = heap_bytes();
    double start = now_ms();
    if (!trial_build(run->renderer, plan, given, &run->world) ||
        !start_batch(run, plan->view, false))
        return false;
    out->setup_ms = now_ms() - start;
    for (uint32_t i = 1; i < plan->warm_up_frames; i++)
        if (!run_step(run, i, false)) return false;
    if (!time_steps(run, plan->frames, false, out) || !read_stats(run, &out->stats)) return false;
    size_t heap_after = heap_bytes() - run->world.own_bytes;
    out->host_bytes = heap_after > heap_before ? heap_after - heap_before : 0;
    dio_view_desc shadowed = plan->view;
    shadowed.no_shadows = false;
    return (!given->passes || time_passes(run, &out->stats)) &&
           time_variant(run, shadowed, false, &out->shadows_ms) &&
           time_variant(run, plan->view, true, &out->host_copy_ms);
}

bool measure_batch(const renderer *r, const trial *plan, const options *given, measurement *out) {
    *out = (measurement){0};
    batch_run run = {r, plan};
    bool succeeded = time_batch(&run, given, out) &&
                     (!given->output || save_sheet(&run, given->output)) &&
                     (given->no_check ||
                      (check_ids(&run, &out->id_error) && check_colors(&run, &out->difference)));
    workload_free(&run.world);
    dio_scene_destroy(run.world.scene);
    return succeeded;
}
