/* A bounding volume hierarchy over items that are already in a spatial order, such as the one that
 * `partition` gives. Nodes are numbered from 1 as in a binary heap, so only boxes are stored. */
#ifndef DIORAMA_GEOMETRY_SPATIAL_BVH_H
#define DIORAMA_GEOMETRY_SPATIAL_BVH_H

#include "geometry/meshlets/partition.h"

typedef struct bvh {
    box *boxes; /* by node number. Free it when done */
    size_t item_count, leaf_size;
} bvh;

typedef struct bvh_node {
    size_t number;
    span items;
} bvh_node;

typedef box bvh_item_box(const void *context, size_t item);

/* False when memory runs out. */
bool bvh_build(size_t item_count, size_t leaf_size, bvh_item_box *box_of, const void *context,
               bvh *out);

static inline bvh_node bvh_root(const bvh *tree) {
    return (bvh_node){1, {0, tree->item_count}};
}

static inline bool bvh_is_leaf(const bvh *tree, bvh_node node) {
    return node.items.end - node.items.begin <= tree->leaf_size;
}

static inline void bvh_children(const bvh *tree, bvh_node node, bvh_node children[2]) {
    size_t middle = partition_middle(node.items, tree->leaf_size);
    children[0] = (bvh_node){2 * node.number, {node.items.begin, middle}};
    children[1] = (bvh_node){2 * node.number + 1, {middle, node.items.end}};
}

/* A walk through the leaves whose boxes touch a box, or a line segment within that box. */
typedef struct bvh_query {
    const bvh *tree;
    box bounds;
    vec3s half_segment; /* from the middle of `bounds` to one end. Zero: the whole box counts */
    size_t depth;
    bvh_node stack[PARTITION_DEPTH];
} bvh_query;

void bvh_query_box(const bvh *tree, box bounds, bvh_query *out);
void bvh_query_segment(const bvh *tree, vec3s middle, vec3s half_segment, bvh_query *out);

/* Gives the items of the next leaf. False when there are no more. */
bool bvh_next(bvh_query *query, span *items);

#endif
