/* The open files. Each opening makes a scene of its own, which replaces the old one only once it is
 * whole. */
#include "console.h"
#include "guard.h"
#include "viewer.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* Must stay at one address, as `loaded` must. */
struct document {
    options given; /* its operands are ours */
    files loaded;
    uint64_t read_stamp, last_stamp;
    double looked_at;
};

/* Changes when any of the files does. */
static uint64_t stamp_of(const options *given) {
    uint64_t stamp = 0;
    for (size_t i = 0; i < given->operand_count; i++) {
        struct stat file;
        if (stat(given->operands[i], &file) != 0) file = (struct stat){0};
        uint64_t facts[] = {file.st_ino, file.st_size, file.st_mtim.tv_sec, file.st_mtim.tv_nsec};
        for (size_t j = 0; j < sizeof facts / sizeof *facts; j++)
            stamp = (stamp ^ facts[j]) * 0x9e3779b97f4a7c15u;
    }
    return stamp;
}

void document_close(document *closed, bool succeeded) {
    if (!closed) return;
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

static const char *base_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static void adopt(viewer *v, document *opened, const subject *shown) {
    document_close(v->document, true);
    v->document = opened;
    v->shown = *shown;
    v->title = base_name(opened->given.operands[0]);
    v->selection.count = v->hidden.count = 0;
    v->gizmo.shown = v->gizmo.dragging = false;
    v->drag.kind = DRAG_NONE;
    v->notice = (notice){0};
    v->stale = true;
    overlay_update_title(v);
}

static bool load(viewer *v, const options *given, size_t count, const char *const *paths) {
    document *opened = create(given, count, paths);
    if (!opened) {
        overlay_warn(v, "out of memory");
        return fail_for_memory();
    }
    opened->read_stamp = opened->last_stamp = stamp_of(&opened->given);
    subject shown;
    bool loaded = files_load(&opened->loaded, &opened->given) &&
                  subject_of_files(&opened->loaded, &opened->given, &shown);
    progress_clear();
    if (loaded) {
        adopt(v, opened, &shown);
        return true;
    }
    const char *cause = dio_scene_error(opened->loaded.scene);
    overlay_warn(v, *cause ? cause : "the file does not suit the options: see the terminal");
    document_close(opened, false);
    return false;
}

/* Once the window is in use, a damaged file must not take it down. */
static bool rehearse(viewer *v, size_t count, const char *const *paths) {
    dio_error error;
    for (size_t i = 0; i < count; i++) {
        if (guard_rehearse(paths[i], &error)) continue;
        overlay_warn(v, error.message);
        return fail("%s", error.message);
    }
    return true;
}

static bool open_afresh(viewer *v, const options *given, size_t count, const char *const *paths) {
    if (!load(v, given, count, paths)) return false;
    camera_find_home(v, given);
    player_start(v, given);
    const files *loaded = document_files(v);
    if (fflush(loaded->notices) == 0 && loaded->notice_size > 0)
        overlay_tell(v, "%s", loaded->notice_text);
    return true;
}

bool document_open(viewer *v, const options *given) {
    return open_afresh(v, given, given->operand_count, (const char *const *)given->operands);
}

/* Options that name things in the first files, or places among them, do not carry over. */
void document_drop(viewer *v, size_t count, const char *const *paths) {
    options general = *v->given;
    general.scene = general.camera = general.clip = general.variant = NULL;
    general.eye.given = general.target.given = false;
    general.ortho_height = 0;
    general.time = 0;
    if (rehearse(v, count, paths)) open_afresh(v, &general, count, paths);
}

void document_reload(viewer *v) {
    if (!v->document) return;
    const options *given = &v->document->given;
    const char *const *paths = (const char *const *)given->operands;
    if (!rehearse(v, given->operand_count, paths) || !load(v, given, given->operand_count, paths))
        return;
    player_resume(v);
    overlay_tell(v, "Reloaded");
}

/* A file is read once it has looked the same twice, so not while it is being written. */
void document_watch(viewer *v) {
    document *watched = v->document;
    double now = glfwGetTime();
    if (!watched || now < watched->looked_at + 0.9 * WATCH_INTERVAL) return;
    uint64_t stamp = stamp_of(&watched->given);
    bool settled = stamp == watched->last_stamp;
    watched->looked_at = now;
    watched->last_stamp = stamp;
    if (!settled || stamp == watched->read_stamp) return;
    watched->read_stamp = stamp;
    document_reload(v);
}

const files *document_files(const viewer *v) {
    static const files none;
    return v->document ? &v->document->loaded : &none;
}
