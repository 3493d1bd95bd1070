/* World transforms, visibility and bounds. Only parents remember theirs, and they work it out when
 * it is asked for, so a run of edits and queries costs no more than the paths that it touches. */
#include "scene/state.h"

bool branches_init(branch_store *branches) {
    pool_layout layout = {
        "object", .columns = {POOL_COLUMN(branches->items), POOL_COLUMN(branches->known_tree)}};
    if (!pool_init(&branches->ids, &layout)) return false;
    branches->items[0] =
        (branch){.world.axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, .shown = true, .known = true};
    return true;
}

static branch *branch_of(const object_store *objects, uint32_t index) {
    return &objects->branches.items[objects->states[index].branch];
}

/* The parent's branch is known. */
static void learn_branch(object_store *objects, uint32_t index) {
    uint32_t parent = objects->tree[index].parent;
    const branch *above = branch_of(objects, parent);
    branch *own = branch_of(objects, index);
    pose local = object_pose(objects, index);
    own->world = affine_child(&above->world, &local);
    own->shown = above->shown && !objects->states[index].hidden;
    own->known = true;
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

void object_forget_world(object_store *objects, uint32_t index) {
    branch_store *branches = &objects->branches;
    uint32_t root = objects->states[index].branch;
    for (uint32_t cursor = root, slot; (slot = tree_pluck(branches->known_tree, root, &cursor));)
        branches->items[slot].known = false;
}

dio_affine object_world(object_store *objects, uint32_t index) {
    uint32_t parent = objects->tree[index].parent;
    pose local = object_pose(objects, index);
    return parent ? affine_child(&object_branch(objects, parent)->world, &local)
                  : pose_affine(&local);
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
    *out = object_world(&scene->objects, object.index);
    return true;
}

static void add_if_drawn(dio_scene *scene, uint32_t index, dio_bounds *bounds) {
    uint32_t mesh = scene->objects.states[index].mesh;
    if (!mesh || !object_is_shown(&scene->objects, index)) return;
    dio_affine world = object_world(&scene->objects, index);
    bounds_add_box(bounds, mesh_bounds(scene, mesh), &world);
}

dio_bounds dio_object_bounds(dio_scene *scene, dio_object object) {
    dio_bounds bounds = EMPTY_BOUNDS;
    if (!SCENE_HAS(scene, objects.ids, object)) return bounds;
    const object_store *objects = &scene->objects;
    for (uint32_t at = object.index; at;
         at = tree_next(objects->tree, object.index, at, !objects->states[at].hidden))
        add_if_drawn(scene, at, &bounds);
    return bounds;
}

dio_bounds dio_scene_bounds(dio_scene *scene) {
    dio_bounds bounds = EMPTY_BOUNDS;
    if (!scene) return bounds;
    FOR_EACH_IN(index, &scene->objects.ids.taken) add_if_drawn(scene, index, &bounds);
    billboards_add_bounds(scene, &bounds);
    return bounds;
}
