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

static void descend(walk *w) {
    while (w->pending_count > 0 && gltf_ok(w->file)) {
        gltf_link link = w->pending[--w->pending_count];
        w->out->links[w->out->count++] = link;
        reach_list(w, gltf_at(w->file, GLTF_NODES, link.node), "children", (uint32_t)w->out->count);
    }
}

static void mark_children(element node, bool *is_child) {
    const json *children = gltf_array(node, "children");
    for (size_t i = 0; i < children->count; i++) {
        element child = gltf_resolve(node, "a child", &children->items[i], GLTF_NODES);
        if (child.value) is_child[child.index] = true;
    }
}

static void walk_all_roots(walk *w) {
    uint32_t count = gltf_count(w->file, GLTF_NODES);
    bool *is_child = gltf_take(w->file, count, sizeof *is_child);
    if (!is_child) return;
    for (size_t i = 0; i < count; i++) mark_children(gltf_at(w->file, GLTF_NODES, i), is_child);
    for (size_t i = count; i-- > 0;)
        if (!is_child[i]) reach(w, gltf_at(w->file, GLTF_NODES, i), 0);
    descend(w);
    for (size_t i = 0; i < count; i++)
        if (!w->reached[i])
            gltf_fail(gltf_at(w->file, GLTF_NODES, i), DIO_ERROR_FORMAT,
                      "has no root: the nodes above it form a cycle");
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
                            .links = gltf_take(file, count, sizeof *out->links)};
    walk w = {file, out, gltf_take(file, count, sizeof *w.reached),
              gltf_take(file, count, sizeof *w.pending)};
    if (!gltf_ok(file)) return false;

    reach_list(&w, scene, "nodes", 0);
    descend(&w);
    if (out->count > 0) return gltf_ok(file);
    if (file->desc.scene_name) return gltf_fail(scene, DIO_ERROR_FORMAT, "has no nodes");
    walk_all_roots(&w);
    return gltf_ok(file);
}
