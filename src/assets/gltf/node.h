/* From the file's nodes to a model's. */
#ifndef DIORAMA_ASSETS_GLTF_NODE_H
#define DIORAMA_ASSETS_GLTF_NODE_H

#include "assets/gltf/document.h"

typedef struct gltf_layout {
    const char *name;
    size_t count;
    struct gltf_node *nodes;
    size_t model_node_count; /* with the children that primitives and instances add */
} gltf_layout;

/* Finds what the scene shows, and queues the jobs for it. */
bool gltf_plan_layout(gltf *file, gltf_layout *out);

/* Once the jobs have run. What `out` points to lasts until the load ends. */
bool gltf_describe_model(gltf *file, const gltf_layout *layout, dio_model_desc *out);

#endif
