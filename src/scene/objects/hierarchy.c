/* Parents and children: linking, hiding, walking and searching. */
#include "scene/state.h"

#include <string.h>

size_t branches_needed(const object_store *objects, uint32_t parent) {
    return parent && !objects->states[parent].branch;
}

void object_attach(object_store *objects, uint32_t index, uint32_t parent) {
    if (branches_needed(objects, parent)) {
        branch_store *branches = &objects->branches;
        uint32_t slot = objects->states[parent].branch = pool_take(&branches->ids);
        branches->items[slot].known = false;
        branches->known_tree[slot] = (tree_node){0};
        index_set_add(&objects->parents, parent);
    }
    tree_attach(objects->tree, index, parent);
    index_set_put(&objects->children, index, parent != 0);
}

void object_set_socket(object_store *objects, uint32_t index, uint16_t socket) {
    objects->socket_count += (socket != 0) - (objects->states[index].socket != 0);
    objects->states[index].socket = socket;
}

static bool keep_world(const subject *about, uint32_t index, uint32_t parent, pose *local) {
    dio_scene *scene = about->scene;
    dio_affine world = object_world(scene, index), parent_world = object_world(scene, parent);
    if (pose_under(&parent_world, &world, local)) return check_pose(about, local);
    return REFUSE(about, DIO_ERROR_ARGUMENT,
                  "it cannot stay where it is under a parent that is scaled to zero");
}

bool check_socket_depth(const subject *about, uint32_t parent, uint32_t count) {
    return count == 0 ||
           check_limit(about, "sockets, one within another,",
                       object_inherited(&about->scene->objects, parent).socket_depth + count,
                       DIO_MAX_SOCKET_DEPTH);
}

/* Only a move that takes an object deeper among sockets has to look at its descendants. */
static bool check_nesting(const subject *about, uint32_t index, uint32_t parent, bool on_socket) {
    object_store *objects = &about->scene->objects;
    if (objects->socket_count == 0 || !objects->tree[index].first_child)
        return check_socket_depth(about, parent, on_socket);
    uint32_t own = object_inherited(objects, index).socket_depth, deepest = own;
    if (object_inherited(objects, parent).socket_depth + on_socket <= own) return true;
    for (uint32_t at = index; at; at = tree_next(objects->tree, index, at, true))
        deepest = MAX(deepest, object_inherited(objects, at).socket_depth);
    return check_socket_depth(about, parent, on_socket + deepest - own);
}

bool object_rehang(dio_scene *scene, uint32_t index, uint32_t parent, uint16_t socket,
                   dio_keep keep) {
    object_store *objects = &scene->objects;
    object_state *state = &objects->states[index];
    subject about = about_object(scene, index);
    if (objects->tree[index].parent == parent && state->socket == socket) return true;
    if (tree_contains(objects->tree, index, parent))
        return REFUSE(&about, DIO_ERROR_ARGUMENT, "it would become its own ancestor");

    pose local = object_pose(objects, index);
    if ((keep == DIO_KEEP_WORLD && !keep_world(&about, index, parent, &local)) ||
        !check_nesting(&about, index, parent, socket != 0) ||
        !check_room(&about, &objects->branches.ids, branches_needed(objects, parent)))
        return false;
    if (state->is_part &&
        object_inherited(objects, index).owner != object_inherited(objects, parent).owner) {
        properties_leave(scene, index);
        state->is_part = false;
    }
    tree_detach(objects->tree, index);
    object_attach(objects, index, parent);
    object_set_socket(objects, index, socket);
    object_move(objects, index, &local);
    index_set_add(&objects->toggled, index);
    return true;
}

bool dio_object_set_parent(dio_scene *scene, dio_object object, dio_object parent, dio_keep keep) {
    if (!SCENE_HAS(scene, objects.ids, object)) return false;
    subject about = about_object(scene, object.index);
    return CHECK_OPTIONAL_ID(&about, &scene->objects.ids, parent) &&
           check_choice(&about, "keep", keep, DIO_KEEP_WORLD) &&
           object_rehang(scene, object.index, parent.index, 0, keep);
}

dio_object dio_object_owner(dio_scene *scene, dio_object object) {
    if (!SCENE_HAS(scene, objects.ids, object)) return (dio_object){0};
    return dio_object_at(scene, object_inherited(&scene->objects, object.index).owner);
}

uint32_t next_part(const object_store *objects, uint32_t root, uint32_t at) {
    at = tree_next(objects->tree, root, at, true);
    while (at && !objects->states[at].is_part) at = tree_next(objects->tree, root, at, false);
    return at;
}

void object_hide(object_store *objects, uint32_t index, uint8_t reason, bool hidden) {
    if (((objects->states[index].hidden & reason) != 0) == hidden) return;
    objects->states[index].hidden ^= reason;
    object_forget_world(objects, index);
    index_set_add(&objects->toggled, index);
}

bool dio_object_set_hidden(dio_scene *scene, dio_object object, bool hidden) {
    if (!SCENE_HAS(scene, objects.ids, object)) return false;
    object_hide(&scene->objects, object.index, HIDDEN_BY_PROGRAM, hidden);
    return true;
}

bool dio_object_set_hidden_many(dio_scene *scene, size_t count, const dio_object *objects,
                                bool hidden) {
    if (!check_objects(scene, count, objects)) return false;
    for (size_t i = 0; i < count; i++)
        object_hide(&scene->objects, objects[i].index, HIDDEN_BY_PROGRAM, hidden);
    return true;
}

dio_object dio_object_first_child(dio_scene *scene, dio_object object) {
    if (!SCENE_HAS(scene, objects.ids, object)) return (dio_object){0};
    return dio_object_at(scene, scene->objects.tree[object.index].first_child);
}

dio_object dio_object_next_sibling(dio_scene *scene, dio_object object) {
    if (!SCENE_HAS(scene, objects.ids, object)) return (dio_object){0};
    return dio_object_at(scene, scene->objects.tree[object.index].next);
}

static bool has_name(const object_store *objects, uint32_t index, const char *name) {
    const char *own = object_name(objects, index);
    return own && strcmp(own, name) == 0;
}

/* The one of the lowest index. As below, two searches run in step. */
static uint32_t find_anywhere(const object_store *objects, const char *name) {
    uint32_t candidate = object_names_first(&objects->by_name, name), lowest = 0;
    for (uint32_t walked = 1; candidate; candidate = objects->by_name.links[candidate].next) {
        if (has_name(objects, candidate, name) && (!lowest || candidate < lowest))
            lowest = candidate;
        if (objects->by_name.links[candidate].next && has_name(objects, walked++, name))
            return walked - 1;
    }
    return lowest;
}

/* The first in the tree's order. The subtree and the namesakes are walked in step, so the cost is
 * the lesser: one of 10,000 like characters is searched as quickly as a level of unique names. */
static uint32_t find_under(const object_store *objects, uint32_t root, const char *name) {
    uint32_t candidate = object_names_first(&objects->by_name, name), found = 0, found_count = 0;
    for (uint32_t at = root; at; at = tree_next(objects->tree, root, at, true)) {
        if (has_name(objects, at, name)) return at;
        if (found_count > 1) continue;
        if (!candidate) return found;
        if (has_name(objects, candidate, name) && tree_contains(objects->tree, root, candidate)) {
            found = candidate;
            found_count++;
        }
        candidate = objects->by_name.links[candidate].next;
    }
    return 0;
}

dio_object dio_object_find(dio_scene *scene, dio_object root, const char *name) {
    const subject *about = &(subject){scene, "find"};
    if (!scene || !CHECK_OPTIONAL_ID(about, &scene->objects.ids, root) ||
        !CHECK_GIVEN(about, name, "the name"))
        return (dio_object){0};
    object_store *objects = &scene->objects;
    if (!object_names_build(&objects->by_name, objects->names.items, objects->names.count))
        return (void)REFUSE_MEMORY(about), (dio_object){0};
    return dio_object_at(scene, dio_is_null(root) ? find_anywhere(objects, name)
                                                  : find_under(objects, root.index, name));
}
