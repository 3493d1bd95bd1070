/* The model's hierarchy. What can be animated points at the reader's own numbers, so that a clip
 * can set those and then ask the node how it stands. */
#ifndef DIORAMA_IMPORTER_NODES_H
#define DIORAMA_IMPORTER_NODES_H

#include "importer/import.h"
#include "importer/matrix.h"

typedef struct node {
    const char *name;
    struct node *parent; /* null: the root */
    size_t index;
    ARRAY(json) children;

    matrix local, world;                 /* at rest */
    matrix (*place)(const void *source); /* the local transform now. Null: it never moves */
    const void *source;
    const double *visibility; /* optional. Zero hides the node and all below it */

    const struct geometry *geometry; /* optional, as are the rest */
    json mesh, skin, camera;
    const struct light *light;
} node;

/* The first node: it turns the file's units into metres, and its axes into ours. `axes` takes them
 * to Y up, and is null if the file states none. */
node *nodes_add_root(import *im, const char *name, const matrix *axes, bool z_up);

node *nodes_add(import *im, node *parent, const char *name, matrix local);

/* A node that can take a mesh, camera or light at `offset` from `owner`, which may be that one. */
node *nodes_holder(import *im, node *owner, matrix offset);

/* Adds them all to the draft. */
void nodes_describe(import *im);

#endif
