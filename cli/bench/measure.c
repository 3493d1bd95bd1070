#include "bench/measure.h"

#include "procedural/noise.h"
#include "support/console.h"
#include "support/interrupts.h"
#include "support/time.h"
#include "system/program.h"

#include <diorama/diorama.h>

#include <assert.h>
#include <math.h>
#include <stdlib.h>

enum { PASS_FRAMES = 24, CHECKED_FRAMES = 3, REFERENCE_ATTEMPTS = 4 };
enum { FRAMES_OF_HISTORY = 16, STILL_SAMPLES = 16 };

typedef enum span { SPAN_UPDATE, SPAN_COMMIT, SPAN_CPU, SPAN_WHOLE, SPANS } span;

typedef struct frame_times {
    double ms[SPANS];
} frame_times;

typedef struct rig {
    const renderer *renderer;
    const trial *plan;
    workload_scene world;
    dio_view view, more_views[MOST_BENCH_VIEWS - 1];
    dio_camera camera; /* of the last frame, in the first view */
    dio_stats stats;   /* likewise */
    frame_times times; /* likewise */
    bool is_streaming; /* so the workload's `stream` is among the program's calls */
    char label[64];
} rig;

static bool draw_views(const rig *run, uint32_t pose) {
    dio_engine *engine = run->renderer->engine;
    bool drawn = dio_view_draw(engine, run->view, &run->camera);
    for (uint32_t i = 1; drawn && i < run->plan->views; i++) {
        uint32_t further = (pose + pose_of(i, run->plan->views)) % WORKLOAD_FRAMES;
        dio_camera camera = run->plan->workload->camera(&run->world, further);
        drawn = dio_view_draw(engine, run->more_views[i - 1], &camera);
    }
    return drawn;
}

static bool wait_for_views(const rig *run) {
    bool finished = dio_view_wait(run->renderer->engine, run->view);
    for (uint32_t i = 1; finished && i < run->plan->views; i++)
        finished = dio_view_wait(run->renderer->engine, run->more_views[i - 1]);
    return finished;
}

static bool run_frame(rig *run, uint32_t pose) {
    const renderer *r = run->renderer;
    double start = now_ms();
    dio_streaming uploads;
    run->is_streaming = run->is_streaming && dio_vulkan_streaming(r->engine, &uploads) &&
                        run->plan->workload->stream(&run->world, uploads.is_done);
    if (!workload_update(&run->world, pose, &run->camera) ||
        dio_scene_status(run->world.scene) != DIO_OK)
        return fail("%s", dio_scene_error(run->world.scene));
    double updated = now_ms();
    if (!renderer_apply(r, run->world.scene, pose / 60.0)) return false;
    double committed = now_ms();
    bool drawn = draw_views(run, pose);
    double submitted = now_ms();
    drawn = drawn && wait_for_views(run);
    run->times =
        (frame_times){{updated - start, committed - updated, submitted - start, now_ms() - start}};
    return renderer_check(r, drawn && dio_view_stats(r->engine, run->view, &run->stats));
}

/* A GPU slows its clock while the scene is built, and a whole path can be over before it recovers.
 */
static bool wake_device(rig *run, uint32_t frame) {
    const double waking_ms = renderer_is_software(run->renderer) ? 0 : 500;
    for (double start = now_ms(); now_ms() - start < waking_ms;)
        if (!run_frame(run, frame)) return false;
    return true;
}

static bool set_up(rig *run, const options *given, measurement *out) {
    progress(run->label, 0, 0);
    double start = now_ms();
    if (!trial_build(run->renderer, run->plan, given, &run->world)) return false;
    run->view = dio_view_create(run->renderer->engine, &run->plan->view);
    for (uint32_t i = 1; i < run->plan->views; i++)
        run->more_views[i - 1] = dio_view_create(run->renderer->engine, &run->plan->view);
    if (!renderer_check(run->renderer, !dio_is_null(run->view))) return false;

    /* The warm-up leads along the path to its start. */
    for (uint32_t left = run->plan->warm_up_frames; left > 0; left--) {
        uint32_t frame = run->plan->workload->grows ? 0 : WORKLOAD_FRAMES - left;
        if (!run_frame(run, frame)) return false;
        if (left < run->plan->warm_up_frames) continue;
        out->setup_ms = now_ms() - start;
        if (!wake_device(run, frame)) return false;
    }
    return true;
}

static bool summarise(const frame_times *times, size_t frames, measurement *out) {
    double *ms = calloc(frames, sizeof *ms);
    double *medians[] = {[SPAN_UPDATE] = &out->update_ms,
                         [SPAN_COMMIT] = &out->commit_ms,
                         [SPAN_CPU] = &out->cpu_ms,
                         [SPAN_WHOLE] = &out->median_ms};
    if (!ms) return fail_for_memory();
    for (span row = 0; row < SPANS; row++) {
        for (size_t i = 0; i < frames; i++) ms[i] = times[i].ms[row];
        *medians[row] = median_of(ms, frames);
    }
    measurement_set_times(out, ms, frames);
    free(ms);
    return true;
}

/* A workload that streams goes round its path until it has finished. */
static bool time_frames(rig *run, measurement *out) {
    uint32_t frames = run->plan->frames, done = 0;
    assert(frames > 0);
    frame_times *times = NULL;
    bool going = true;
    for (run->is_streaming = run->plan->workload->stream;
         going && (done < frames || run->is_streaming); done++) {
        frame_times *longer =
            done % frames ? times : realloc(times, (done + frames) * sizeof *times);
        if (!longer) return free(times), fail_for_memory();
        going = run_frame(run, pose_of(done % frames, frames));
        (times = longer)[done] = run->times;
        out->reduced_frames += run->stats.detail_reduced;
        progress(run->label, done % frames, frames);
    }
    going = going && summarise(times, done, out);
    out->stats = run->stats;
    free(times);
    return going;
}

/* Asks for the j-th pixel, and gives the id that the answer names. */
static bool run_pick(rig *run, uint32_t j, size_t *pixel, uint32_t *id) {
    dio_engine *engine = run->renderer->engine;
    dio_pick_desc at = {(int32_t)(run->plan->view.width * random_property(j, 0)),
                        (int32_t)(run->plan->view.height * random_property(j, 1))};
    dio_pick answer = {0};
    double start = now_ms();
    bool answered = dio_view_pick(engine, run->view, &at, &answer);
    run->times = (frame_times){.ms[SPAN_WHOLE] = now_ms() - start};
    *pixel = (size_t)at.y * run->plan->view.width + (size_t)at.x;
    *id = answer.hit ? answer.object.index : 0;
    return renderer_check(run->renderer, answered);
}

/* The ids are read from a draw of their own, so that no pick can gain from their being read. */
static bool time_picks(rig *run, measurement *out) {
    uint32_t picks = run->plan->frames, id = 0;
    size_t pixel = 0;
    double *ms = calloc(picks, sizeof *ms);
    uint32_t *ids = calloc((size_t)run->plan->view.width * run->plan->view.height, sizeof *ids);
    bool going = ms && ids;
    if (!going) fail_for_memory();
    going =
        going && run_frame(run, 0) &&
        renderer_check(run->renderer, dio_view_read_ids(run->renderer->engine, run->view, ids)) &&
        run_frame(run, 0);
    for (uint32_t j = 0; going && j < run->plan->warm_up_frames; j++)
        going = run_pick(run, picks + j, &pixel, &id);
    for (uint32_t j = 0; going && j < picks; j++) {
        going = run_pick(run, j, &pixel, &id);
        ms[j] = run->times.ms[SPAN_WHOLE];
        out->wrong_picks += id != ids[pixel];
    }
    if (going) {
        measurement_set_times(out, ms, picks);
        out->cpu_ms = out->median_ms;
        out->stats = run->stats;
    }
    free(ms);
    free(ids);
    return going;
}

/* Timers cost a little, so they get a run of their own. */
static bool time_passes(rig *run, dio_stats *out) {
    dio_engine *engine = run->renderer->engine;
    dio_view_desc timed = run->plan->view;
    timed.time_passes = true;
    if (!renderer_check(run->renderer, dio_view_update(engine, run->view, &timed))) return false;
    uint32_t frames = run->plan->frames < PASS_FRAMES ? run->plan->frames : PASS_FRAMES;
    for (uint32_t i = 0; i < frames; i++) {
        /* Consecutive poses, so that culling has the history that it had when timed. */
        if (!run_frame(run, pose_of(i, run->plan->frames))) return false;
        out->pass_count = run->stats.pass_count;
        for (uint32_t pass = 0; pass < out->pass_count; pass++) {
            out->passes[pass].name = run->stats.passes[pass].name;
            out->passes[pass].ms += run->stats.passes[pass].ms / frames;
        }
    }
    return true;
}

static bool read_picture(const rig *run, dio_view view, picture *out) {
    dio_engine *engine = run->renderer->engine;
    size_t pixels = (size_t)run->plan->view.width * run->plan->view.height;
    *out = (picture){run->plan->view.width,
                     run->plan->view.height,
                     TRIAL_BACKGROUND,
                     malloc(4 * pixels),
                     malloc(pixels * sizeof *out->ids),
                     run->plan->view.temporal};
    if (!out->rgba || !out->ids) return fail_for_memory();
    return renderer_check(run->renderer, dio_view_read_color(engine, view, out->rgba) &&
                                             dio_view_read_ids(engine, view, out->ids));
}

/* A draw that overflows a list loses detail and grows the list, so it is no reference yet. */
static bool draw_reference(const rig *run, dio_view reference) {
    const renderer *r = run->renderer;
    for (int attempt = 0; attempt < REFERENCE_ATTEMPTS; attempt++) {
        dio_stats stats;
        if (!renderer_draw(r, reference, &run->camera) ||
            !renderer_check(r, dio_view_stats(r->engine, reference, &stats)))
            return false;
        if (!stats.detail_reduced) return true;
    }
    return fail("%s: the device cannot draw it all in full detail; try --no-check", run->label);
}

static bool check_frame(const rig *run, dio_view reference, picture_difference *most) {
    picture tested = {0}, expected = {0};
    bool read = read_picture(run, run->view, &tested) && draw_reference(run, reference) &&
                read_picture(run, reference, &expected);
    if (read) picture_keep_worst(most, picture_compare(&tested, &expected));
    free(tested.rgba);
    free(tested.ids);
    free(expected.rgba);
    free(expected.ids);
    return read;
}

/* Neither view shows the sky, which would count as covered. A temporal one is checked at the end of
 * a run of frames, against a still that keeps nothing from earlier ones. */
static bool check_pictures(rig *run, picture_difference *most) {
    dio_view_desc desc = run->plan->view;
    desc.background = DIO_BACKGROUND_COLOR;
    if (!renderer_check(run->renderer, dio_view_update(run->renderer->engine, run->view, &desc)))
        return false;
    uint32_t run_length = desc.temporal ? FRAMES_OF_HISTORY : 1;
    desc.no_occlusion = true;
    if (desc.temporal) {
        desc.temporal = false;
        desc.samples = STILL_SAMPLES;
        desc.detail_error = 0.25f;
    } else {
        desc.no_lod = desc.no_culling = true;
    }
    dio_view reference = dio_view_create(run->renderer->engine, &desc);
    if (!renderer_check(run->renderer, !dio_is_null(reference))) return false;
    for (uint32_t i = 0; i < CHECKED_FRAMES; i++) {
        progress("Checking the picture", i, CHECKED_FRAMES);
        for (uint32_t frame = 0; frame < run_length; frame++)
            if (!run_frame(run, pose_of(i, CHECKED_FRAMES) + frame)) return false;
        if (!check_frame(run, reference, most)) return false;
    }
    return true;
}

static bool save_frame(rig *run, const char *path) {
    uint32_t drawn = 0;
    do {
        if (!run_frame(run, 0)) return false;
    } while (dio_view_is_refining(run->renderer->engine, run->view) && ++drawn < FRAMES_OF_HISTORY);
    interrupts_hold();
    bool saved = dio_view_save_png(run->renderer->engine, run->view, path);
    interrupts_release();
    return renderer_check(run->renderer, saved);
}

bool measure(const renderer *r, const trial *plan, const options *given, measurement *out) {
    *out = (measurement){0};
    rig run = {.renderer = r, .plan = plan};
    snprintf(run.label, sizeof run.label, "%s %u", plan->workload->name, plan->count);

    size_t heap_before = heap_bytes();
    bool succeeded = set_up(&run, given, out) &&
                     (plan->workload->times_picks ? time_picks : time_frames)(&run, out);
    size_t heap_after = heap_bytes() - run.world.own_bytes;
    out->host_bytes = heap_after > heap_before ? heap_after - heap_before : 0;

    succeeded = succeeded && (!given->passes || time_passes(&run, &out->stats)) &&
                (!given->output || save_frame(&run, given->output)) &&
                (given->no_check || check_pictures(&run, &out->difference));
    workload_free(&run.world);
    dio_scene_destroy(run.world.scene);
    return succeeded;
}
