#include "viewer/document.h"

#include "drawing/own_shader.h"
#include "support/console.h"
#include "system/clock.h"
#include "system/path.h"
#include "viewer/camera.h"
#include "viewer/history.h"
#include "viewer/player.h"
#include "viewer/status.h"

#include <stdlib.h>
#include <string.h>

typedef struct watch {
    uint64_t read_stamp, last_stamp;
} watch;

/* Must stay at one address, as `loaded` must. */
struct document {
    options given; /* its operands are ours */
    files loaded;
    watch models, shader;
    double looked_at;
    bool is_reload;

    /* Until `is_read`, its files and these are the reading thread's. */
    pthread_t reader;
    bool has_reader, has_started, succeeded;
    opening followed;
    atomic_bool is_read;
    subject shown;
    dio_error error;
};

static uint64_t add_to_stamp(uint64_t stamp, const char *path) {
    path_status file;
    if (!path_examine(path, &file)) file = (path_status){0};
    uint64_t facts[] = {file.number, file.size, file.modified};
    for (size_t i = 0; i < sizeof facts / sizeof *facts; i++)
        stamp = (stamp ^ facts[i]) * 0x9e3779b97f4a7c15u;
    return stamp;
}

/* Changes when any of the files does. */
static uint64_t stamp_of(const options *given) {
    uint64_t stamp = 0;
    for (size_t i = 0; i < given->operand_count; i++)
        stamp = add_to_stamp(stamp, given->operands[i]);
    return stamp;
}

static uint64_t stamp_of_shader(const options *given) {
    return given->shader ? add_to_stamp(0, given->shader) : 0;
}

void document_close(document *closed, bool succeeded) {
    if (!closed) return;
    closed->followed.is_cancelled = true;
    if (closed->has_reader) pthread_join(closed->reader, NULL);
    files_close(&closed->loaded, succeeded);
    for (size_t i = 0; i < closed->given.operand_count; i++) free(closed->given.operands[i]);
    free(closed->given.operands);
    free(closed);
}

static document *create(const options *given, size_t count, const char *const *paths) {
    document *made = calloc(1, sizeof *made);
    if (!made) return NULL;
    made->given = *given;
    char **copies = made->given.operands = calloc(count, sizeof *copies);
    size_t copied = 0;
    while (copies && copied < count && (copies[copied] = strdup(paths[copied]))) copied++;
    made->given.operand_count = copied;
    if (copied == count) return made;
    document_close(made, false);
    return NULL;
}

static bool request(viewer *v, const options *given, size_t count, const char *const *paths) {
    document_close(v->requested, false);
    v->requested = create(given, count, paths);
    if (v->requested) return true;
    status_warn(v, "out of memory");
    return fail_for_memory();
}

static const char *name_of(const document *named) {
    const char *path = named->given.operands[0];
    return path + path_folder_length(path);
}

static void *read_files(void *context) {
    document *opened = context;
    const options *given = &opened->given;
    files *loaded = &opened->loaded;
    opened->models.read_stamp = stamp_of(given);
    opened->shader.read_stamp = stamp_of_shader(given);
    opened->succeeded = files_load(loaded, given, true, &opened->followed) &&
                        subject_of_files(loaded, given, &opened->shown);
    progress_clear();
    const char *cause =
        loaded->shader_error.code ? loaded->shader_error.message : dio_scene_error(loaded->scene);
    snprintf(opened->error.message, sizeof opened->error.message, "%s",
             *cause ? cause : "the file does not suit the options: see the terminal");
    opened->is_read = true;
    glfwPostEmptyEvent();
    return NULL;
}

/* It waits a moment, so that a quick opening shows no progress. */
static void start_reading(document *opened, double patience) {
    opened->has_started = true;
    opened->has_reader = pthread_create(&opened->reader, NULL, read_files, opened) == 0;
    if (!opened->has_reader) read_files(opened);
    for (double end = glfwGetTime() + patience; !opened->is_read && glfwGetTime() < end;)
        pause_briefly();
}

static void adopt(viewer *v, document *opened, const subject *shown) {
    document_close(v->document, true);
    v->document = opened;
    v->files = &opened->loaded;
    v->shown = *shown;
    v->title = name_of(opened);
    v->selection.count = v->hidden.count = 0;
    v->look.scalars = shown->scalars;
    history_clear(v);
    v->gizmo.shown = v->gizmo.dragging = false;
    v->notice = (notice){0};
    v->stale = v->scene_unsent = true;
    status_update_title(v);
}

static void start_afresh(viewer *v) {
    camera_find_home(v, &v->document->given);
    v->look.section = v->given->view.section;
    subject_style_view(&v->shown, &v->document->given, &v->look);
    player_start(v, &v->document->given);
    const files *loaded = v->files;
    if (loaded->notice_size > 0) status_tell(v, "%s", loaded->notice_text);
}

static void show_progress(viewer *v) {
    const document *opened = v->requested;
    status_title_opening(v, name_of(opened));
    status_tell(v, "Opening %s: %u%%", name_of(opened), opened->followed.percent);
}

/* Without other files to go on showing, a failure ends the viewer. */
static bool take_requested(viewer *v) {
    document *opened = v->requested;
    v->requested = NULL;
    if (!opened->succeeded) {
        status_warn(v, opened->error.message);
        document_close(opened, false);
        if (v->title) status_update_title(v);
        return v->shown.scene && !v->awaits_files;
    }
    v->awaits_files = false;
    adopt(v, opened, &opened->shown);
    if (opened->is_reload) {
        player_resume(v);
        status_tell(v, "Reloaded");
    } else {
        start_afresh(v);
    }
    return true;
}

static bool request_operands(viewer *v, const options *given) {
    return request(v, given, given->operand_count, (const char *const *)given->operands);
}

bool document_open(viewer *v, const options *given) {
    const double first_patience = 1; /* before the window opens */
    if (!request_operands(v, given)) return false;
    start_reading(v->requested, first_patience);
    if (v->requested->is_read) return take_requested(v);
    v->awaits_files = true;
    v->title = "Opening";
    v->shown.scene = v->blank_scene = dio_scene_create(NULL);
    v->shown.bounds = dio_scene_bounds(v->blank_scene);
    if (v->blank_scene) camera_find_home(v, given);
    return v->blank_scene || fail_for_memory();
}

/* Options that name things in the first files, or places among them, do not carry over. */
void document_drop(viewer *v, size_t count, const char *const *paths) {
    options general = *v->given;
    general.scene = general.camera = general.clip = general.variant = NULL;
    general.eye.given = general.target.given = false;
    general.ortho_height = 0;
    general.time = 0;
    general.scalars = NULL;
    general.planes.count = 0;
    request(v, &general, count, paths);
}

/* A file counts as changed once it has looked the same twice, so not while it is being written. */
static bool has_changed(watch *watched, uint64_t stamp) {
    bool settled = stamp == watched->last_stamp;
    watched->last_stamp = stamp;
    if (!settled || stamp == watched->read_stamp) return false;
    watched->read_stamp = stamp;
    return true;
}

static void reload_shader(viewer *v) {
    dio_error error;
    v->stale = true;
    if (own_shader_load(&v->document->loaded, v->document->given.shader, &error)) {
        status_tell(v, "Reloaded the shader");
    } else {
        status_warn(v, error.message);
        note("%s", error.message);
    }
}

static void look_at_files(viewer *v, document *watched) {
    double now = glfwGetTime();
    if (now < watched->looked_at + 0.9 * WATCH_INTERVAL) return;
    watched->looked_at = now;
    if (has_changed(&watched->shader, stamp_of_shader(&watched->given))) reload_shader(v);
    v->wants_reload |= has_changed(&watched->models, stamp_of(&watched->given));
}

/* A drag ends first, since it may hold on to the old scene's objects. */
bool document_watch(viewer *v) {
    const double patience = 0.03;
    if (v->drag.kind != DRAG_NONE) return true;
    if (v->document && !v->requested) look_at_files(v, v->document);
    bool reloads = v->document && !v->requested && v->wants_reload;
    v->wants_reload &= v->requested != NULL; /* it waits its turn */
    if (reloads && request_operands(v, &v->document->given)) v->requested->is_reload = true;
    if (!v->requested) return true;
    if (!v->requested->has_started) start_reading(v->requested, patience);
    if (v->requested->is_read) return take_requested(v);
    if (glfwGetTime() < v->requested->looked_at + WATCH_INTERVAL / 2) return true;
    v->requested->looked_at = glfwGetTime();
    show_progress(v);
    return true;
}
