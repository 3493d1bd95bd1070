/* Each of Assimp's meshes has a skin of its own, so a node with several gets a child for each. */
#include "assets/assimp/translation.h"

#include <stdlib.h>

void write_columns(const struct aiMatrix4x4 *matrix, float out[16]) {
    float rows[16];
    memcpy(rows, matrix, sizeof rows);
    for (int i = 0; i < 16; i++) out[i] = rows[i % 4 * 4 + i / 4];
}

static double setting(const struct aiMetadata *settings, const char *key, double fallback) {
    for (size_t i = 0; settings && i < settings->mNumProperties; i++) {
        const struct aiMetadataEntry *entry = &settings->mValues[i];
        if (strcmp(settings->mKeys[i].data, key) != 0) continue;
        if (entry->mType == AI_INT32) return *(const int32_t *)entry->mData;
        if (entry->mType == AI_FLOAT) return *(const float *)entry->mData;
        if (entry->mType == AI_DOUBLE) return *(const double *)entry->mData;
    }
    return fallback;
}

/* False unless the file gives X, Y and Z one part each. */
static bool read_fbx_axes(const struct aiMetadata *settings, float scale, float out[16]) {
    static const char *const keys[3][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    unsigned used = 0;
    for (int row = 0; row < 3; row++) {
        double axis = setting(settings, keys[row][0], row);
        if (!(axis >= 0 && axis <= 2)) return false;
        used |= 1u << (int)axis;
        out[4 * (int)axis + row] = setting(settings, keys[row][1], 1) < 0 ? -scale : scale;
    }
    return used == 7;
}

/* An FBX has no transform at its root, and versions of Assimp differ in what they put there. */
static json fbx_root_matrix(translation *t) {
    double centimetres = setting(t->scene->mMetaData, "UnitScaleFactor", 1);
    float scale = (float)(centimetres > 0 ? centimetres : 1) / 100, matrix[16] = {[15] = 1};
    if (read_fbx_axes(t->scene->mMetaData, scale, matrix))
        return draft_floats(t->draft, 16, matrix);
    return draft_floats(t->draft, 16, (float[16]){scale, [5] = scale, [10] = scale, [15] = 1});
}

static json translate_matrix(translation *t, const found_node *node) {
    if (node->index == 0 && t->is_fbx) return fbx_root_matrix(t);
    float matrix[16];
    write_columns(&node->source->mTransformation, matrix);
    return draft_floats(t->draft, 16, matrix);
}

static size_t added_child_count(const found_node *node) {
    return node->source->mNumMeshes > 1 ? node->source->mNumMeshes : 0;
}

static bool list_nodes(translation *t) {
    if (!ARRAY_PUSH(&t->nodes, (found_node){t->scene->mRootNode})) return false;
    for (size_t i = 0; i < t->nodes.count; i++) {
        const struct aiNode *source = t->nodes.items[i].source;
        t->nodes.items[i] = (found_node){source, i, t->nodes.count, i};
        for (size_t c = 0; c < source->mNumChildren; c++)
            if (!ARRAY_PUSH(&t->nodes, (found_node){source->mChildren[c]})) return false;
    }
    for (size_t i = 0, next = t->nodes.count; i < t->nodes.count; i++) {
        found_node *node = &t->nodes.items[i];
        if (added_child_count(node) > 0) node->first_part = next;
        next += added_child_count(node);
    }
    return true;
}

static int compare_with_name(const void *name, const void *node) {
    return strcmp(name, ((const found_node *)node)->source->mName.data);
}

static int compare_names(const void *a, const void *b) {
    return compare_with_name(((const found_node *)a)->source->mName.data, b);
}

static bool sort_by_name(translation *t) {
    t->nodes_by_name = gltf_take(t->file, t->nodes.count, sizeof(found_node));
    if (!t->nodes_by_name) return false;
    memcpy(t->nodes_by_name, t->nodes.items, t->nodes.count * sizeof(found_node));
    qsort(t->nodes_by_name, t->nodes.count, sizeof(found_node), compare_names);
    return true;
}

const found_node *find_node(const translation *t, const char *name) {
    return bsearch(name, t->nodes_by_name, t->nodes.count, sizeof(found_node), compare_with_name);
}

static json translate_children(translation *t, const found_node *node) {
    size_t own = node->source->mNumChildren;
    json *children, list = draft_list(t->draft, own + added_child_count(node), &children);
    for (size_t i = 0; i < list.count; i++)
        children[i] =
            number((double)(i < own ? node->first_child + i : node->first_part + i - own));
    return list;
}

/* A part that the node does not have gives it no mesh. */
static void add_node(translation *t, const found_node *node, size_t part, json matrix,
                     json children) {
    json mesh = ABSENT, skin = ABSENT;
    if (part < node->source->mNumMeshes) {
        mesh = number(node->source->mMeshes[part]);
        if (mesh.number < t->scene->mNumMeshes)
            skin =
                translate_skin(t, t->scene->mMeshes[(size_t)mesh.number], node->first_part + part);
    }
    draft_add(t->draft, GLTF_NODES,
              OBJECT(t->draft, named("name", string(node->source->mName.data)),
                     named("matrix", matrix), named("children", children), named("mesh", mesh),
                     named("skin", skin)));
}

void translate_nodes(translation *t) {
    if (!list_nodes(t) || !sort_by_name(t)) gltf_fail_for_memory(t->file);
    for (size_t i = 0; i < t->nodes.count && gltf_ok(t->file); i++) {
        const found_node *node = &t->nodes.items[i];
        add_node(t, node, added_child_count(node), translate_matrix(t, node),
                 translate_children(t, node));
    }
    for (size_t i = 0; i < t->nodes.count && gltf_ok(t->file); i++)
        for (size_t part = 0; part < added_child_count(&t->nodes.items[i]); part++)
            add_node(t, &t->nodes.items[i], part, ABSENT, ABSENT);
}
