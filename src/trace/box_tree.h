/* A bounding-volume tree for what Embree's own cannot hold: boxes in doubles, and things whose size
 * is in pixels. */
#ifndef DIORAMA_TRACE_BOX_TREE_H
#define DIORAMA_TRACE_BOX_TREE_H

#include "trace/space.h"

typedef struct tree_box {
    dio_bounds box;
    float pixels; /* that it reaches past its box */
    uint32_t item;
} tree_box;

/* Fill in `leaves`, then build. All zero is an empty tree. */
typedef struct box_tree {
    ARRAY(tree_box) leaves;
    ARRAY(tree_box) branches; /* each at the position of the leaf at which it splits */
    uint32_t size;            /* how many leaves it holds: those with empty boxes come after */
} box_tree;

/* Reorders the leaves. False when memory runs out. */
bool box_tree_build(box_tree *tree);
void box_tree_free(box_tree *tree);

/* A ray as wide as a pixel. At a point p, that is width + widening . (p - origin). */
typedef struct beam {
    ray line;
    double width;
    dio_point widening;
} beam;

static inline beam beam_widened(beam path, double factor) {
    return (beam){path.line, path.width * factor, times(path.widening, factor)};
}

typedef struct tree_span {
    uint32_t begin, end;
    double entry;
} tree_span;

enum { TREE_DEPTH = 34 }; /* each split halves a count of 32 bits */

typedef struct tree_walk {
    const box_tree *tree;
    const beam *path;
    dio_point slowness;
    double from;
    uint32_t waiting;
    tree_span spans[TREE_DEPTH];
} tree_walk;

void tree_walk_start(tree_walk *walk, const box_tree *tree, const beam *path, double from);

/* Another leaf that the beam meets before `to`, roughly from near to far, or null. */
const tree_box *tree_walk_next(tree_walk *walk, double to, double *entry);

#endif
