#include "still.h"

#include "console.h"
#include "json.h"
#include "shot.h"
#include "system.h"

#include <diorama/assets.h>

#include <limits.h>

enum { DEFAULT_SAMPLES = 16, OUTPUT_KINDS = 3 };

typedef struct output {
    bool (*save)(dio_engine *engine, dio_view view, const char *path);
    const char *path; /* null: not wanted */
} output;

typedef struct outputs {
    output each[OUTPUT_KINDS];
} outputs;

typedef struct file_name {
    char text[PATH_MAX + 16]; /* so that a name cut short is still refused as too long */
} file_name;

/* The picture comes last, so that where it exists its companions do too. */
static outputs outputs_of(const options *given) {
    return (outputs){{{dio_view_save_ids, given->ids},
                      {dio_view_save_depth, given->depth},
                      {dio_view_save_png, given->output}}};
}

static file_name name_for(const options *given, const char *path, uint32_t picture) {
    file_name name;
    const char *extension = path_extension(path);
    if (given->turntable)
        snprintf(name.text, sizeof name.text, "%.*s_%04u%s", (int)(extension - path), path, picture,
                 extension);
    else
        snprintf(name.text, sizeof name.text, "%s", path);
    return name;
}

dio_view_desc still_view(const options *given) {
    dio_view_desc view = options_view(given, 1280, 720);
    if (view.samples == 0) view.samples = DEFAULT_SAMPLES;
    view.time_passes = given->stats;
    return view;
}

bool still_check_outputs(const options *given) {
    outputs all = outputs_of(given);
    for (int i = 0; i < OUTPUT_KINDS; i++) {
        if (!all.each[i].path) continue;
        file_name name = name_for(given, all.each[i].path, 0);
        const char *cause = why_unwritable(name.text);
        if (cause) return fail("%s: cannot be written: %s", name.text, cause);
    }
    return true;
}

static bool save_outputs(const renderer *r, dio_view view, const options *given, uint32_t picture) {
    outputs all = outputs_of(given);
    for (int i = 0; i < OUTPUT_KINDS; i++) {
        if (!all.each[i].path) continue;
        file_name name = name_for(given, all.each[i].path, picture);
        if (!renderer_check(r, all.each[i].save(r->engine, view, name.text))) return false;
    }
    return true;
}

static bool print_stats(const renderer *r, dio_view view) {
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

bool still_save(renderer *r, dio_scene *scene, const dio_camera *preset, const options *given) {
    dio_view_desc desc = still_view(given);
    shot first = shot_compose(given, scene, preset, &desc);
    if (!renderer_wait(r)) return false;
    progress("Preparing the scene", 0, 0);
    if (!renderer_apply(r, scene, 0)) return false;
    dio_view view = dio_view_create(r->engine, &desc);
    if (!renderer_check(r, !dio_is_null(view))) return false;

    uint32_t count = given->turntable ? given->turntable : 1;
    for (uint32_t picture = 0; picture < count; picture++) {
        progress("Drawing", picture, count);
        dio_camera camera = shot_turn(first, 2 * DIO_PI * picture / count).camera;
        if (!renderer_draw(r, view, &camera) || !save_outputs(r, view, given, picture))
            return false;
    }
    return !given->stats || print_stats(r, view);
}
