/* World transforms, visibility and all else that is inherited. Only parents remember theirs, and
 * they work it out when it is asked for, so a run of edits and queries costs no more than the paths
 * that it touches. */
#include "scene/state.h"

bool branches_init(branch_store *branches) {
    pool_layout layout = {
        "object", .columns = {POOL_COLUMN(branches->items), POOL_COLUMN(branches->known_tree)}};
    if (!pool_init(&branches->ids, &layout)) return false;
    branches->items[0] = (branch){NO_TRANSFORM, .shown = true, .known = true};
    return true;
}

static inherited inherit_from(const object_store *objects, const branch *above, uint32_t index) {
    const object_state *state = &objects->states[index];
    inherited taken = above->passed_on;
    if (state->socket) taken.anchor = index;
    if (!state->is_part) taken.owner = index;
    if (object_own_override(objects, index)) taken.overrides = object_own_override(objects, index);
    object_visibility own = object_own_visibility(objects, index);
    if (own.world) taken.visibility.world = own.world;
    if (own.layers) taken.visibility.layers = own.layers;
    taken.socket_depth += state->socket != 0;
    return taken;
}

/* The parent's branch is known. */
static void learn_branch(object_store *objects, uint32_t index) {
    uint32_t parent = objects->tree[index].parent;
    const branch *above = branch_of(objects, parent);
    branch *own = branch_of(objects, index);
    object_place(objects, index, &own->anchor_from_object.origin, own->anchor_from_object.axes);
    own->passed_on = inherit_from(objects, above, index);
    own->shown = above->shown && !objects->states[index].hidden;
    own->known = true;
    objects->branches.known_count++;
    tree_attach(objects->branches.known_tree, objects->states[index].branch,
                objects->states[parent].branch);
}

const branch *object_branch(object_store *objects, uint32_t index) {
    uint32_t top = 0;
    for (uint32_t at = index; !branch_of(objects, at)->known; at = objects->tree[at].parent) {
        branch_of(objects, at)->below = top;
        top = at;
    }
    for (uint32_t at = top; at; at = branch_of(objects, at)->below) learn_branch(objects, at);
    return branch_of(objects, index);
}

void objects_learn_parents(object_store *objects, const index_set *members) {
    const branch_store *branches = &objects->branches;
    FOR_EACH_IN_BOTH(index, members, &objects->children) {
        if (branches->known_count == branches->ids.live_count) return;
        object_branch(objects, objects->tree[index].parent);
    }
}

void object_forget_world(object_store *objects, uint32_t index) {
    branch_store *branches = &objects->branches;
    uint32_t root = objects->states[index].branch;
    if (!branches->items[root].known) return;
    for (uint32_t cursor = root, slot; (slot = tree_pluck(branches->known_tree, root, &cursor));) {
        branches->items[slot].known = false;
        branches->known_count--;
    }
}

dio_affine object_transform(object_store *objects, uint32_t index) {
    dio_affine anchor_from_object = {0};
    object_branch(objects, objects->tree[index].parent);
    object_place(objects, index, &anchor_from_object.origin, anchor_from_object.axes);
    return anchor_from_object;
}

inherited object_inherited(object_store *objects, uint32_t index) {
    return inherit_from(objects, object_branch(objects, objects->tree[index].parent), index);
}

uint32_t object_character(object_store *objects, uint32_t index) {
    return object_role_of(objects, object_inherited(objects, index).owner).character;
}

dio_affine object_world(dio_scene *scene, uint32_t index) {
    object_store *objects = &scene->objects;
    dio_affine world = object_transform(objects, index);
    for (uint32_t anchor; (anchor = object_inherited(objects, index).anchor);) {
        index = objects->tree[anchor].parent;
        const stored_rig *rig = character_pose(scene, object_role_of(objects, index).character);
        dio_affine joint = rig_output(rig, objects->states[anchor].socket - 1u);
        dio_affine carrier = object_transform(objects, index);
        world = affine_product(&joint, &world);
        world = affine_product(&carrier, &world);
    }
    return world;
}

bool object_is_shown(object_store *objects, uint32_t index) {
    if (objects->states[index].hidden) return false;
    return !index_set_has(&objects->children, index) ||
           object_branch(objects, objects->tree[index].parent)->shown;
}

bool dio_object_world(dio_scene *scene, dio_object object, dio_affine *out) {
    if (!SCENE_HAS(scene, objects.ids, object)) return false;
    subject about = about_object(scene, object.index);
    if (!CHECK_GIVEN(&about, out, "out")) return false;
    *out = object_world(scene, object.index);
    return true;
}
