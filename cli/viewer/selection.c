#include "viewer/selection.h"

#include "support/points.h"
#include "viewer/editor_demo.h"
#include "viewer/section.h"
#include "viewer/status.h"

#include <stdlib.h>
#include <string.h>

static bool append(viewer *v, object_list *list, dio_object object) {
    if (list->count == list->capacity) {
        size_t capacity = 2 * list->capacity + 16;
        dio_object *items = realloc(list->items, capacity * sizeof *items);
        if (!items) return status_warn(v, "out of memory"), false;
        *list = (object_list){items, list->count, capacity};
    }
    list->items[list->count++] = object;
    return true;
}

static dio_object_desc describe(const viewer *v, dio_object object) {
    dio_object_desc desc = {0};
    dio_object_get(v->shown.scene, object, &desc);
    return desc;
}

/* Only its joints move a skinned mesh, so to move it is to move its character. */
static dio_object selected_for(const viewer *v, dio_object part) {
    dio_scene *scene = v->shown.scene;
    dio_object owner = dio_object_owner(scene, part);
    dio_mesh shape = describe(v, part).mesh;
    dio_mesh_desc mesh;
    bool skinned = dio_joint_count(scene, owner) > 0 && !dio_is_null(shape) &&
                   dio_mesh_get(scene, shape, &mesh) && mesh.influences > 0;
    return skinned ? owner : part;
}

/* The outline doubles as the mark of membership, so that no list is searched. */
static bool is_selected(const viewer *v, dio_object object) {
    dio_override_desc own, mark = selection_outline();
    return dio_override_get(v->shown.scene, object, &own) && own.fields & DIO_FIELD_OUTLINE &&
           own.outline.r == mark.outline.r && own.outline.g == mark.outline.g;
}

/* Skipping these keeps a selected chain from being walked once for each link. */
static bool has_selected_parent(const viewer *v, dio_object object) {
    dio_object parent = describe(v, object).parent;
    return !dio_is_null(parent) && is_selected(v, parent);
}

void selection_add(viewer *v, dio_object part) {
    if (!dio_object_exists(v->shown.scene, part)) return;
    dio_object object = selected_for(v, part);
    dio_override_desc outline = selection_outline();
    if (!is_selected(v, object) && append(v, &v->selection, object))
        dio_override(v->shown.scene, object, &outline);
    v->stale = true;
}

void selection_toggle(viewer *v, dio_object part) {
    object_list *list = &v->selection;
    if (!dio_object_exists(v->shown.scene, part)) return;
    dio_object object = selected_for(v, part);
    size_t at = 0;
    while (at < list->count && !dio_is_same(list->items[at], object)) at++;
    if (at == list->count) {
        selection_add(v, object);
        return;
    }
    memmove(list->items + at, list->items + at + 1, (--list->count - at) * sizeof object);
    dio_override_clear(v->shown.scene, object, DIO_FIELD_OUTLINE);
    v->stale = true;
}

/* A demo may destroy its objects at any time. */
static void forget_destroyed(const viewer *v, object_list *list) {
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++)
        if (dio_object_exists(v->shown.scene, list->items[i])) list->items[kept++] = list->items[i];
    list->count = kept;
}

void selection_clear(viewer *v) {
    if (v->selection.count == 0) return;
    dio_override_clear_many(v->shown.scene, v->selection.count, v->selection.items,
                            DIO_FIELD_OUTLINE);
    v->selection.count = 0;
    v->stale = true;
}

/* The list is refilled in place: it never grows past the entry being read. */
void selection_take_parents(viewer *v) {
    size_t count = v->selection.count;
    selection_clear(v);
    for (size_t i = 0; i < count; i++) {
        dio_object object = v->selection.items[i], parent = describe(v, object).parent;
        selection_add(v, dio_is_null(parent) ? object : parent);
    }
}

static void hide(viewer *v, dio_object object) {
    if (!describe(v, object).hidden && append(v, &v->hidden, object))
        dio_object_set_hidden(v->shown.scene, object, true);
    v->stale = true;
}

void selection_hide(viewer *v) {
    for (size_t i = 0; i < v->selection.count; i++) hide(v, v->selection.items[i]);
    selection_clear(v);
}

void selection_show_all(viewer *v) {
    forget_destroyed(v, &v->hidden);
    if (v->hidden.count > 0)
        dio_object_set_hidden_many(v->shown.scene, v->hidden.count, v->hidden.items, false);
    v->hidden.count = 0;
    v->stale = true;
}

void selection_hide_only(viewer *v, const object_list *objects) {
    selection_show_all(v);
    for (size_t i = 0; i < objects->count; i++)
        if (dio_object_exists(v->shown.scene, objects->items[i])) hide(v, objects->items[i]);
}

static uint32_t index_limit(const dio_scene *scene) {
    uint32_t index = 1;
    for (uint32_t left = dio_scene_count(scene).objects; left > 0; index++)
        left -= !dio_is_null(dio_object_at(scene, index));
    return index;
}

enum { ABOVE_SELECTION = 1, WITHIN_SELECTION = 2 };

static void mark_family(const viewer *v, dio_object object, uint8_t *marks) {
    if (marks[object.index] & WITHIN_SELECTION || has_selected_parent(v, object)) return;
    for (dio_object at = object; !dio_is_null(at); at = next_object(v->shown.scene, object, at))
        marks[at.index] |= WITHIN_SELECTION;
    for (dio_object at = describe(v, object).parent; !dio_is_null(at) && !marks[at.index];
         at = describe(v, at).parent)
        marks[at.index] = ABOVE_SELECTION;
}

/* Objects with no mesh stay, and so do the lights that they carry. */
void selection_isolate(viewer *v) {
    if (v->selection.count == 0) return;
    uint32_t limit = index_limit(v->shown.scene);
    uint8_t *marks = calloc(limit, 1);
    if (!marks) {
        status_warn(v, "out of memory");
        return;
    }
    for (size_t i = 0; i < v->selection.count; i++) mark_family(v, v->selection.items[i], marks);
    for (uint32_t index = 1; index < limit; index++) {
        dio_object object = dio_object_at(v->shown.scene, index);
        if (!dio_is_null(object) && !marks[index] && !dio_is_null(describe(v, object).mesh))
            hide(v, object);
    }
    free(marks);
}

dio_bounds selection_bounds(const viewer *v) {
    dio_bounds all = EMPTY_BOUNDS;
    for (size_t i = 0; i < v->selection.count; i++)
        if (!has_selected_parent(v, v->selection.items[i]))
            all = bounds_joined(all, dio_object_bounds(v->shown.scene, v->selection.items[i]));
    return all;
}

/* In the middle of what is selected, since a part's origin is often nowhere near it. */
void selection_place_gizmo(viewer *v) {
    forget_destroyed(v, &v->selection);
    if (section_has_gizmo(v)) {
        section_place_gizmo(v);
        return;
    }
    dio_gizmo_place(&v->gizmo, v->shown.scene, v->selection.count, v->selection.items);
    if (v->gizmo.dragging) return;
    dio_bounds box = selection_bounds(v);
    if (!bounds_are_empty(box)) v->gizmo.frame.origin = bounds_centre(box);
}
