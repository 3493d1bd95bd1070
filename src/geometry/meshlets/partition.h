/* Orders things in space so that each run of a given length is compact: the leaves of a k-d tree.
 */
#ifndef DIORAMA_GEOMETRY_MESHLETS_PARTITION_H
#define DIORAMA_GEOMETRY_MESHLETS_PARTITION_H

#include "geometry/layout.h"
#include "geometry/spatial/vector.h"

typedef struct partition_item {
    vec3s position;
    uint32_t id;
} partition_item;

typedef struct span {
    size_t begin, end;
} span;

/* The tree is balanced, so this many spans are enough to walk it depth first. */
enum { PARTITION_DEPTH = 64 };

/* Where a node of more than `run` items is split. Only the very last run may be short. */
static inline size_t partition_middle(span node, size_t run) {
    return node.begin + DIVIDE_UP(node.end - node.begin, run) / 2 * run;
}

void partition(partition_item *items, size_t count, size_t run);

/* Reorders triangles, which are three indices into `corners` each. Unless it is null, `labels` has
 * one number for each, which moves with it. False when memory runs out. */
bool partition_triangles(uint32_t *indices, size_t count, const gpu_corner *corners, size_t run,
                         uint32_t *labels);

#endif
