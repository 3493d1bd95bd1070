/* From the file's nodes to a model's. */
#ifndef DIORAMA_ASSETS_GLTF_NODE_H
#define DIORAMA_ASSETS_GLTF_NODE_H

#include "assets/gltf/mesh.h"

typedef struct gltf_node {
    element source; /* a node, or a mesh that stands in for one */
    const char *name;
    uint32_t place, parent; /* in the model's nodes, counted from 1 */
    bool outside;           /* of the scene, so that only its place counts */
    bool sheared;           /* so that the model has an extra parent for it, just before it */
    const gltf_mesh *mesh;  /* optional, as is all that follows */
    const struct gltf_instances *instances;
    const struct gltf_skin *skin;
} gltf_node;

typedef struct gltf_layout {
    const char *name;
    size_t count;
    gltf_node *nodes;
    const uint32_t *node_of; /* for each of the file's nodes: 0, or 1 + its position above */
    size_t model_node_count; /* with the children that primitives and instances add */
    size_t clip_count;
    struct gltf_clip *clips;
} gltf_layout;

/* Null if the element is absent or not in the model. */
const gltf_node *gltf_find_node(const gltf_layout *layout, element node);

/* One primitive of one instance of a node's mesh. */
typedef struct gltf_part {
    const gltf_primitive *primitive;
    uint32_t position; /* of the model's node that draws it */
} gltf_part;

size_t gltf_part_count(const gltf_node *node);
gltf_part gltf_part_at(const gltf_node *node, size_t index);

/* Finds what the scene shows, and queues the jobs for it. */
bool gltf_plan_layout(gltf *file, gltf_layout *out);

/* Once the jobs have run. What `out` points to lasts until the load ends. */
bool gltf_describe_model(gltf *file, const gltf_layout *layout, dio_model_desc *out);

#endif
