#include "assets/gltf/hierarchy.h"

#include "base/error.h"

#include <stdlib.h>

typedef struct walk {
    gltf *file;
    gltf_hierarchy *out;
    bool *reached; /* for each node. None is reached twice, which bounds both lists */
    gltf_link *pending;
    size_t pending_count;
} walk;

static bool is_at_or_above(const walk *w, uint32_t node, uint32_t link) {
    for (; link != 0; link = w->out->links[link - 1].parent)
        if (w->out->links[link - 1].node == node) return true;
    return false;
}

static void reach(walk *w, element node, uint32_t parent) {
    if (!w->reached[node.index]) {
        w->reached[node.index] = true;
        w->pending[w->pending_count++] = (gltf_link){node.index, parent};
    } else if (is_at_or_above(w, node.index, parent)) {
        gltf_fail(node, DIO_ERROR_FORMAT, "is its own ancestor: the nodes form a cycle");
    } else {
        gltf_fail(node, DIO_ERROR_FORMAT, "is in the scene twice, but a node may have one parent");
    }
}

/* Backwards, so that the first comes off the stack first. */
static void reach_list(walk *w, element from, const char *key, uint32_t parent) {
    const json *list = gltf_array(from, key);
    for (size_t i = list->count; i-- > 0 && gltf_ok(w->file);) {
        element node =
            gltf_resolve(from, parent ? "a child" : "a node", &list->items[i], GLTF_NODES);
        if (node.value) reach(w, node, parent);
    }
}

static void add_link(gltf_hierarchy *out, gltf_link link) {
    out->links[out->count++] = link;
    out->link_of[link.node] = (uint32_t)out->count;
}

static void descend(walk *w) {
    while (w->pending_count > 0 && gltf_ok(w->file)) {
        gltf_link link = w->pending[--w->pending_count];
        add_link(w->out, link);
        reach_list(w, gltf_at(w->file, GLTF_NODES, link.node), "children", (uint32_t)w->out->count);
    }
}

static void adopt_children(element node, uint32_t *parents) {
    const json *children = gltf_array(node, "children");
    for (size_t i = 0; i < children->count; i++) {
        element child = gltf_resolve(node, "a child", &children->items[i], GLTF_NODES);
        if (child.value) parents[child.index] = 1 + node.index;
    }
}

/* For each node, 0 or 1 + its parent. Null on failure. */
static const uint32_t *find_parents(gltf *file) {
    uint32_t count = gltf_count(file, GLTF_NODES);
    uint32_t *parents = gltf_take(file, count, sizeof *parents);
    for (size_t i = 0; parents && i < count; i++)
        adopt_children(gltf_at(file, GLTF_NODES, i), parents);
    return parents;
}

static void fail_for_no_root(gltf *file, size_t node) {
    gltf_fail(gltf_at(file, GLTF_NODES, node), DIO_ERROR_FORMAT,
              "has no root: the nodes above it form a cycle");
}

static void walk_all_roots(walk *w) {
    uint32_t count = gltf_count(w->file, GLTF_NODES);
    const uint32_t *parents = find_parents(w->file);
    if (!parents) return;
    for (size_t i = count; i-- > 0;)
        if (!parents[i]) reach(w, gltf_at(w->file, GLTF_NODES, i), 0);
    descend(w);
    for (size_t i = 0; i < count; i++)
        if (!w->reached[i]) fail_for_no_root(w->file, i);
}

/* Links the joint and those of its ancestors that have no link yet, from the top down. */
static void link_joint(walk *w, uint32_t joint, const uint32_t *parents) {
    uint32_t above = 1 + joint;
    for (; above && !w->reached[above - 1]; above = parents[above - 1]) {
        w->reached[above - 1] = true;
        w->pending[w->pending_count++] = (gltf_link){above - 1, .outside = true};
    }
    uint32_t parent = above ? w->out->link_of[above - 1] : 0;
    if (above && !parent) fail_for_no_root(w->file, joint);
    for (; w->pending_count > 0; parent = (uint32_t)w->out->count) {
        gltf_link link = w->pending[--w->pending_count];
        link.parent = parent;
        add_link(w->out, link);
    }
}

static void link_joints(walk *w, element skin, const uint32_t *parents) {
    const json *joints = gltf_array(skin, "joints");
    for (size_t i = 0; i < joints->count && gltf_ok(w->file); i++) {
        element joint = gltf_resolve(skin, "a joint", &joints->items[i], GLTF_NODES);
        if (joint.value) link_joint(w, joint.index, parents);
    }
}

static void link_skeletons(walk *w) {
    gltf *file = w->file;
    if (gltf_count(file, GLTF_SKINS) == 0) return;
    const uint32_t *parents = find_parents(file);
    bool *linked = gltf_take(file, gltf_count(file, GLTF_SKINS), sizeof *linked);
    for (size_t i = 0, shown = w->out->count; i < shown && gltf_ok(file); i++) {
        element node = gltf_at(file, GLTF_NODES, w->out->links[i].node);
        element skin = gltf_reference(node, "skin", GLTF_SKINS);
        if (!skin.value || linked[skin.index]) continue;
        linked[skin.index] = true;
        link_joints(w, skin, parents);
    }
}

/* A name wins over a number, in case a scene is called "1". */
static element find_scene(gltf *file, const char *wanted) {
    uint32_t count = gltf_count(file, GLTF_SCENES);
    dio_error list = {0};
    for (size_t i = 0; i < count; i++) {
        element scene = gltf_at(file, GLTF_SCENES, i);
        const char *name = gltf_string(scene, "name", "");
        if (strcmp(name, wanted) == 0) return scene;
        error_set(&list, DIO_OK, "%s%s%zu \"%s\"", list.message, i ? ", " : "", i, name);
    }
    char *end;
    unsigned long number = strtoul(wanted, &end, 10);
    if (end != wanted && *end == '\0' && number < count) return gltf_at(file, GLTF_SCENES, number);
    gltf_fail(gltf_root(file), DIO_ERROR_ARGUMENT, "there is no scene \"%s\"; the file has %s",
              wanted, count ? list.message : "none");
    return (element){.file = file};
}

static element choose_scene(gltf *file) {
    if (file->desc.scene_name) return find_scene(file, file->desc.scene_name);
    if (gltf_count(file, GLTF_SCENES) == 0) return (element){.file = file};
    element scene = gltf_reference(gltf_root(file), "scene", GLTF_SCENES);
    return scene.value ? scene : gltf_at(file, GLTF_SCENES, 0);
}

bool gltf_walk_scene(gltf *file, gltf_hierarchy *out) {
    uint32_t count = gltf_count(file, GLTF_NODES);
    element scene = choose_scene(file);
    *out = (gltf_hierarchy){.name = gltf_string(scene, "name", NULL),
                            .links = gltf_take(file, count, sizeof *out->links),
                            .link_of = gltf_take(file, count, sizeof *out->link_of)};
    walk w = {file, out, gltf_take(file, count, sizeof *w.reached),
              gltf_take(file, count, sizeof *w.pending)};
    if (!gltf_ok(file)) return false;

    reach_list(&w, scene, "nodes", 0);
    descend(&w);
    if (out->count == 0 && file->desc.scene_name)
        return gltf_fail(scene, DIO_ERROR_FORMAT, "has no nodes");
    if (out->count == 0) walk_all_roots(&w);
    link_skeletons(&w);
    return gltf_ok(file);
}
