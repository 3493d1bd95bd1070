/* The steps from Assimp's scene to a glTF draft. Meshes and materials keep their numbers. */
#ifndef DIORAMA_ASSETS_ASSIMP_TRANSLATION_H
#define DIORAMA_ASSETS_ASSIMP_TRANSLATION_H

#include "assets/assimp/import.h"
#include "assets/gltf/draft.h"

#include <assimp/scene.h>

_Static_assert(sizeof(ai_real) == sizeof(float), "Assimp's arrays are read as floats");

typedef struct found_node {
    const struct aiNode *source;
    size_t index;       /* in the draft */
    size_t first_child; /* the others follow it */
    size_t first_part;  /* the node that holds its first mesh: itself, if that is the only one */
} found_node;

typedef struct translation {
    gltf *file;
    draft *draft;
    const struct aiScene *scene;
    bool is_fbx;
    ARRAY(found_node) nodes; /* breadth first */
    found_node *nodes_by_name;
    void *image_tree;
} translation;

void translate_materials(translation *t);
void translate_meshes(translation *t);
void translate_nodes(translation *t);
void translate_clips(translation *t); /* after the nodes */

/* Null if no node has the name. */
const found_node *find_node(const translation *t, const char *name);

/* Adds JOINTS_n and WEIGHTS_n to `out`, and returns how many members that is. */
size_t translate_influences(translation *t, const struct aiMesh *mesh, json *out);

/* The number of a new skin for the mesh as held by node `holder`, or absent if it needs none. */
json translate_skin(translation *t, const struct aiMesh *mesh, size_t holder);

/* Writes the matrix in glTF's order. */
void write_columns(const struct aiMatrix4x4 *matrix, float out[16]);

#endif
