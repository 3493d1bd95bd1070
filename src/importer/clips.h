/* Clips. The files animate single numbers, such as one Euler angle, along curves. These are baked
 * into glTF's channels, with as many keys as it takes to follow them. Assimp would join the keys
 * with straight lines, whatever the file says, and lose steps, layers and visibility. */
#ifndef DIORAMA_IMPORTER_CLIPS_H
#define DIORAMA_IMPORTER_CLIPS_H

#include "importer/curve.h"
#include "importer/nodes.h"

typedef enum aspect { ASPECT_MOTION, ASPECT_WEIGHTS, ASPECT_VISIBILITY } aspect;

/* How a track joins what earlier tracks of the same number have made of it. */
typedef enum layering { LAYER_OVERRIDE, LAYER_ADD, LAYER_MULTIPLY } layering;

/* A curve that drives a number on which one aspect of a node depends. */
typedef struct track {
    node *node;
    aspect aspect;
    double *value;
    curve curve;
    bool is_matrix_entry; /* so that it means nothing between its keys */
    layering layering;
    double slack; /* 1 - the weight of its layer */
} track;

typedef struct clip {
    const char *name;
    double start, end; /* in seconds. Unless the end is later, it is that of the last key */
    ARRAY(track) tracks;
} clip;

/* Does nothing for a clip with no tracks. */
void clips_add(import *im, const clip *source);

#endif
