/* Which of the file's nodes are shown, and in what order. */
#ifndef DIORAMA_ASSETS_GLTF_HIERARCHY_H
#define DIORAMA_ASSETS_GLTF_HIERARCHY_H

#include "assets/gltf/document.h"

typedef struct gltf_link {
    uint32_t node;   /* its index in the file */
    uint32_t parent; /* 0: none; else 1 + the position of an earlier link */
    bool outside;    /* not in the scene, but a joint of something that is, or above one */
} gltf_link;

typedef struct gltf_hierarchy {
    const char *name; /* of the scene; may be null */
    size_t count;
    gltf_link *links;  /* depth first, then those outside */
    uint32_t *link_of; /* for each of the file's nodes: 0, or 1 + the position of its link */
} gltf_hierarchy;

/* Walks the scene that the caller chose, or the default. With neither, it walks every root node. */
bool gltf_walk_scene(gltf *file, gltf_hierarchy *out);

#endif
