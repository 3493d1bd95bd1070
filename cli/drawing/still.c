#include "drawing/still.h"

#include "drawing/image_sequence.h"
#include "support/console.h"
#include "support/json.h"

#include <math.h>

enum { DEFAULT_SAMPLES = 16, DEFAULT_PATHS = 64, DEFAULT_FPS = 30 };

bool with_files_and_renderer(const options *given,
                             bool (*work)(renderer *r, const files *loaded, const options *given)) {
    /* Smoothed edges show errors of less than a pixel, and a pick must meet the same triangles. */
    options finer = *given;
    if (given->view.samples != 1) finer.view.detail_error = 0.25f;

    renderer r;
    renderer_start_as_given(&r, given);
    files loaded;
    bool succeeded = files_load(&loaded, given, given->engine_kind == ENGINE_VULKAN, NULL) &&
                     work(&r, &loaded, &finer);
    files_close(&loaded, succeeded);
    renderer_stop(&r);
    return succeeded;
}

dio_view_desc still_view(const options *given) {
    dio_view_desc view = options_view(given, 1280, 720);
    if (view.samples == 0)
        view.samples = given->engine_kind == ENGINE_PATH ? DEFAULT_PATHS : DEFAULT_SAMPLES;
    view.time_passes = given->stats;
    return view;
}

bool still_print_stats(const renderer *r, dio_view view) {
    dio_stats stats;
    if (!renderer_check(r, dio_view_stats(r->engine, view, &stats))) return false;
    progress_clear();
    json out = {0};
    json_open(&out, NULL, '{');
    json_text(&out, "device", dio_engine_device(r->engine));
    json_stats(&out, &stats);
    json_flag(&out, "detail_reduced", stats.detail_reduced);
    json_close(&out, '}');
    return true;
}

/* A legend takes the same share of any but a small picture. */
static bool apply_with_legend(const renderer *r, const subject *shown, const options *given,
                              double time) {
    const float USUAL_HEIGHT = 720, LEAST_SCALE = 0.75f, MOST_SCALE = 16;
    dio_view_desc view = still_view(given);
    subject_style_view(shown, given, &view);
    float scale = fminf(fmaxf((float)view.height / USUAL_HEIGHT, LEAST_SCALE), MOST_SCALE);
    return subject_draw_legend(shown, &view, scale) && renderer_apply(r, shown->scene, time);
}

/* Clips start with this commit, at time zero, whichever picture comes first. */
dio_view still_prepare(renderer *r, const subject *shown, const options *given,
                       const dio_view_desc *desc) {
    if (!renderer_wait(r)) return (dio_view){0};
    progress("Preparing the scene", 0, 0);
    if (!apply_with_legend(r, shown, given, 0)) return (dio_view){0};
    dio_view_desc lit = *desc;
    subject_style_view(shown, given, &lit);
    lit.headlight = shown->needs_headlight;
    lit.effects[0] = subject_effect(shown);
    dio_view view = dio_view_create(r->engine, &lit);
    return renderer_check(r, !dio_is_null(view)) ? view : (dio_view){0};
}

static dio_camera camera_for(const subject *shown, const options *given, uint32_t number) {
    dio_view_desc view = still_view(given);
    shot start = subject_shot(shown, given, &view);
    uint32_t steps = given->turntable ? given->turntable : 1;
    return shot_turn(start, 2 * DIO_PI * (number % steps) / steps).camera;
}

bool still_draw(const renderer *r, dio_view view, const subject *shown, const options *given,
                uint32_t number) {
    double time = given->time;
    if (given->frame_range.given) time += number / (given->fps > 0 ? given->fps : DEFAULT_FPS);
    if (time > 0 && !(subject_advance(shown, time) && apply_with_legend(r, shown, given, time)))
        return false;
    dio_camera camera = camera_for(shown, given, number);
    return renderer_draw(r, view, &camera);
}

bool still_save_all(renderer *r, const subject *shown, const options *given) {
    dio_view_desc desc = still_view(given);
    dio_view view = still_prepare(r, shown, given, &desc);
    number_range range = options_frames(given);

    image_sequence pictures = {r, given};
    bool succeeded = !dio_is_null(view);
    for (uint32_t number = range.first; succeeded && number <= range.last; number++) {
        progress("Drawing", number - range.first, range.last - range.first + 1);
        succeeded = still_draw(r, view, shown, given, number) &&
                    image_sequence_add(&pictures, view, number);
    }
    if (!given->stats) renderer_stop(r); /* which takes a driver as long as the last PNG does */
    return image_sequence_close(&pictures, succeeded) &&
           (!given->stats || still_print_stats(r, view));
}
