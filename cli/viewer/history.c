/* Each step holds the state that it would bring back. Taking one swaps that with the present, which
 * turns an undo into its redo. */
#include "viewer/history.h"

#include "viewer/selection.h"
#include "viewer/status.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_STEPS = 256 };

typedef struct local_transform {
    dio_point position;
    dio_quat rotation;
    dio_vec3 scale;
} local_transform;

/* Only the members that its kind may change count. */
typedef struct step {
    const char *name; /* null: there is no step */
    edit_kind kind;
    object_list selection, hidden;
    local_transform *transforms; /* of the selection */
    dio_section_style section;
} step;

struct history {
    step steps[MOST_STEPS];
    size_t done, count; /* those from `done` on are for redoing */
    step begun;
};

static void forget(step *old) {
    free(old->selection.items);
    free(old->hidden.items);
    free(old->transforms);
    *old = (step){0};
}

static bool copy_list(object_list *to, const object_list *from) {
    *to = (object_list){calloc(from->count + 1, sizeof *to->items), from->count};
    if (to->items && from->count > 0)
        memcpy(to->items, from->items, from->count * sizeof *to->items);
    return to->items != NULL;
}

/* A demo may have destroyed some of the objects. */
static bool read_transforms(const viewer *v, step *state) {
    state->transforms = calloc(state->selection.count + 1, sizeof *state->transforms);
    for (size_t i = 0; state->transforms && i < state->selection.count; i++) {
        dio_object object = state->selection.items[i];
        dio_object_desc desc;
        if (dio_object_exists(v->shown.scene, object) &&
            dio_object_get(v->shown.scene, object, &desc))
            state->transforms[i] = (local_transform){desc.position, desc.rotation, desc.scale};
    }
    return state->transforms != NULL;
}

static void write_transforms(const viewer *v, const step *state) {
    for (size_t i = 0; i < state->selection.count; i++) {
        const local_transform *own = &state->transforms[i];
        if (dio_object_exists(v->shown.scene, state->selection.items[i]))
            dio_object_move_many(
                v->shown.scene, 1, &state->selection.items[i],
                &(dio_transform_arrays){&own->position, &own->rotation, &own->scale});
    }
}

/* The present state of what `like` is about. It has no name if memory ran out. */
static step present_state(viewer *v, const step *like) {
    step now = {like->name, like->kind, .section = v->look.section};
    bool is_whole = true;
    if (now.kind == EDIT_TRANSFORMS)
        is_whole = copy_list(&now.selection, &like->selection) && read_transforms(v, &now);
    if (now.kind == EDIT_VISIBILITY)
        is_whole = copy_list(&now.selection, &v->selection) && copy_list(&now.hidden, &v->hidden);
    if (is_whole) return now;
    forget(&now);
    status_warn(v, "out of memory: that cannot be undone");
    return now;
}

/* The selection comes back too, so that it shows what changed. */
static void restore(viewer *v, const step *state) {
    if (state->kind == EDIT_SECTION) v->look.section = state->section;
    if (state->kind == EDIT_TRANSFORMS) write_transforms(v, state);
    if (state->kind == EDIT_VISIBILITY) selection_hide_only(v, &state->hidden);
    selection_clear(v);
    for (size_t i = 0; i < state->selection.count; i++) selection_add(v, state->selection.items[i]);
    v->stale = true;
}

static bool same_bytes(const void *a, const void *b, size_t size) {
    return size == 0 || memcmp(a, b, size) == 0;
}

static bool is_same_section(const dio_section_style *a, const dio_section_style *b) {
    for (size_t i = 0; i < DIO_MAX_SECTION_PLANES; i++)
        if (!same_bytes(&a->planes[i].point, &b->planes[i].point, sizeof(dio_point)) ||
            !same_bytes(&a->planes[i].normal, &b->planes[i].normal, sizeof(dio_vec3)))
            return false;
    return a->cutaway == b->cutaway;
}

/* An edit of visibility either hides or shows, so the count tells. */
static bool is_same_state(const step *a, const step *b) {
    if (a->kind == EDIT_SECTION) return is_same_section(&a->section, &b->section);
    if (a->kind == EDIT_VISIBILITY) return a->hidden.count == b->hidden.count;
    const size_t size = offsetof(local_transform, scale) + sizeof(dio_vec3);
    for (size_t i = 0; i < a->selection.count; i++)
        if (!same_bytes(&a->transforms[i], &b->transforms[i], size)) return false;
    return true;
}

void history_begin(viewer *v, edit_kind kind, const char *name) {
    if (!v->history && !(v->history = calloc(1, sizeof *v->history))) {
        status_warn(v, "out of memory: that cannot be undone");
        return;
    }
    forget(&v->history->begun);
    v->history->begun = present_state(v, &(step){name, kind, v->selection});
}

static void push(history *own) {
    while (own->count > own->done) forget(&own->steps[--own->count]);
    if (own->count == MOST_STEPS) {
        forget(&own->steps[0]);
        memmove(own->steps, own->steps + 1, --own->count * sizeof *own->steps);
    }
    own->steps[own->count++] = own->begun;
    own->done = own->count;
    own->begun = (step){0};
}

void history_end(viewer *v) {
    history *own = v->history;
    if (!own || !own->begun.name) return;
    step now = present_state(v, &own->begun);
    if (!now.name || !is_same_state(&now, &own->begun)) push(own);
    forget(&own->begun);
    forget(&now);
}

void history_cancel(viewer *v) {
    if (!v->history || !v->history->begun.name) return;
    restore(v, &v->history->begun);
    forget(&v->history->begun);
}

static bool take(viewer *v, step *taken, const char *verb) {
    step now = present_state(v, taken);
    if (!now.name) return false; // NOLINT(clang-analyzer-unix.Malloc): it then holds nothing
    restore(v, taken);
    forget(taken);
    *taken = now;
    status_tell(v, "%s: %s", verb, now.name);
    return true;
}

void history_undo(viewer *v) {
    history *own = v->history;
    if (own && own->done > 0)
        own->done -= take(v, &own->steps[own->done - 1], "Undone");
    else
        status_tell(v, "Nothing to undo");
}

void history_redo(viewer *v) {
    history *own = v->history;
    if (own && own->done < own->count)
        own->done += take(v, &own->steps[own->done], "Redone");
    else
        status_tell(v, "Nothing to redo");
}

void history_clear(viewer *v) {
    if (!v->history) return;
    for (size_t i = 0; i < v->history->count; i++) forget(&v->history->steps[i]);
    forget(&v->history->begun);
    free(v->history);
    v->history = NULL;
}
