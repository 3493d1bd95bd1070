/* From edits of objects to the sets that say what the next packet holds. */
#include "scene/state.h"

/* A descendant that is marked already has its own turn, so no subtree is walked twice. One that is
 * hidden does not care what happens above it, nor one on a socket where its character goes. */
static void spread_to_descendants(const object_store *objects, index_set *marked,
                                  bool past_sockets) {
    FOR_EACH_IN_BOTH(root, marked, &objects->parents) {
        for (uint32_t at = objects->tree[root].first_child; at;) {
            const object_state *state = &objects->states[at];
            bool reached =
                !state->hidden && (past_sockets || !state->socket) && !index_set_has(marked, at);
            if (reached) index_set_add(marked, at);
            at = tree_next(objects->tree, root, at, reached);
        }
    }
}

static void spread(dio_scene *scene, index_set *marked, bool past_sockets, index_set *destination) {
    spread_to_descendants(&scene->objects, marked, past_sockets);
    FOR_EACH_IN_BOTH(index, marked, &scene->objects.carriers) carried_mark_changed(scene, index);
    index_set_move_to(marked, destination);
}

/* An object that engines are not drawing needs no record. */
void object_mark_look_changed(object_store *objects, uint32_t index) {
    if (index_set_has(&objects->drawn, index)) index_set_add(&objects->ids.changed, index);
}

void objects_rebind(object_store *objects, uint32_t mesh) {
    FOR_EACH_IN(index, &objects->deformed) {
        if (objects->states[index].mesh == mesh) object_mark_look_changed(objects, index);
    }
}

static void settle_drawn(object_store *objects, uint32_t index, bool drawn) {
    if (drawn == index_set_has(&objects->drawn, index)) return;
    index_set_put(&objects->drawn, index, drawn);
    index_set_add(&objects->ids.changed, index);
    index_set_add(&objects->unsent_transforms, index);
}

static void settle_followed(dio_scene *scene, uint32_t index, bool followed) {
    object_store *objects = &scene->objects;
    if (followed == index_set_has(&objects->followed, index)) return;
    index_set_put(&objects->followed, index, followed);
    billboards_mark_followers(scene, index);
    if (followed) index_set_add(&objects->unsent_transforms, index);
}

static void settle_place(object_store *objects, uint32_t index, bool placed, bool anchored) {
    bool was_anchored = index_set_has(&objects->anchored, index);
    if (anchored == was_anchored && placed == index_set_has(&objects->placed, index)) return;
    if (was_anchored) index_set_add(&objects->unanchored, index);
    index_set_put(&objects->placed, index, placed);
    index_set_put(&objects->anchored, index, anchored);
    if (placed || anchored) index_set_add(&objects->unsent_transforms, index);
}

static void settle_role(dio_scene *scene, uint32_t index, bool shown) {
    object_store *objects = &scene->objects;
    object_role *role = &objects->roles.items[index];
    if (role->character) character_set_shown(&scene->characters, role->character, shown);
    bool may_deform = index_set_has(&objects->drawn, index) && binds(role->bound);
    uint32_t posed = may_deform ? object_character(objects, index) : 0;
    if (posed != role->pose) object_mark_look_changed(objects, index);
    role->pose = posed;
    index_set_put(&objects->deformed, index, posed != 0);
}

static void settle_overrides(dio_scene *scene, uint32_t index, bool shown) {
    object_store *objects = &scene->objects;
    uint32_t own = object_own_override(objects, index);
    uint32_t above =
        shown ? object_branch(objects, objects->tree[index].parent)->passed_on.overrides : 0;
    if (own && shown) override_nest(&scene->overrides, own, above);
    bool overridden = (own || above) && index_set_has(&objects->drawn, index);
    if (overridden || index_set_has(&objects->overridden, index))
        object_mark_look_changed(objects, index);
    index_set_put(&objects->overridden, index, overridden);
}

static void settle(dio_scene *scene, uint32_t index) {
    object_store *objects = &scene->objects;
    if (!index_set_has(&objects->ids.taken, index)) return;
    index_set_remove(&objects->fresh, index);
    bool has_mesh = objects->states[index].mesh != 0;
    bool has_followers = object_extras_of(objects, index).first_billboard != 0;
    bool shown = object_is_shown(objects, index);
    bool on_joint = shown && objects->socket_count > 0 && object_inherited(objects, index).anchor;
    bool needed = has_mesh || has_followers || object_role_of(objects, index).character ||
                  (on_joint && index_set_has(&objects->carriers, index));
    settle_place(objects, index, needed && shown && !on_joint, needed && on_joint);
    settle_drawn(objects, index, shown && has_mesh);
    settle_followed(scene, index, shown && has_followers);
    if (objects->visibilities.count > 0 && shown && (has_mesh || has_followers))
        index_set_add(&objects->ids.changed, index);
    if (index < objects->roles.count) settle_role(scene, index, shown);
    if (objects->overrides.count > 0) settle_overrides(scene, index, shown);
}

static void settle_fresh(object_store *objects) {
    index_set_add_to(&objects->fresh, &objects->drawn);
    index_set_add_to(&objects->fresh, &objects->placed);
    index_set_add_to(&objects->fresh, &objects->ids.changed);
    index_set_move_to(&objects->fresh, &objects->unsent_transforms);
}

/* Packets cannot remove a socket, and it must not outlast its pose, so a transform replaces it. */
static void sort_unsent(object_store *objects) {
    index_set_move_to(&objects->unsent_sockets, &objects->unsent_transforms);
    FOR_EACH_IN_BOTH(index, &objects->unsent_transforms, &objects->anchored) {
        index_set_add(&objects->unsent_sockets, index);
    }
    index_set_keep_only(&objects->unsent_transforms, &objects->placed);
    FOR_EACH_IN(index, &objects->unanchored) {
        if (!index_set_has(&objects->anchored, index))
            index_set_add(&objects->unsent_transforms, index);
    }
}

/* Takes the destroyed out of what engines know. */
static void withdraw_destroyed(object_store *objects) {
    index_set *destroyed = &objects->destroyed;
    index_set_add_common(destroyed, &objects->drawn, &objects->ids.changed);
    index_set_add_common(destroyed, &objects->anchored, &objects->unanchored);
    index_set *states[] = {&objects->drawn,    &objects->followed, &objects->overridden,
                           &objects->deformed, &objects->placed,   &objects->anchored};
    for (size_t i = 0; i < COUNT_OF(states); i++) index_set_subtract(states[i], destroyed);
    index_set_clear(destroyed);
    index_set_keep_only(&objects->fresh, &objects->ids.taken);
}

void objects_settle(dio_scene *scene) {
    object_store *objects = &scene->objects;
    withdraw_destroyed(objects);
    spread(scene, &objects->moved, false, &objects->unsent_transforms);
    spread(scene, &objects->toggled, true, &objects->unsettled);
    FOR_EACH_IN(index, &objects->unsettled) settle(scene, index);
    index_set_clear(&objects->unsettled);
    settle_fresh(objects);
    sort_unsent(objects);
}

void objects_forget_changes(object_store *objects) {
    index_set_clear(&objects->ids.changed);
    index_set_clear(&objects->unsent_transforms);
    index_set_clear(&objects->unsent_sockets);
    index_set_clear(&objects->unanchored);
}
