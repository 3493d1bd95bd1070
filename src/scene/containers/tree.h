/* A forest linked by index, walked with no recursion and no stack. Index 0 is none. */
#ifndef DIORAMA_SCENE_CONTAINERS_TREE_H
#define DIORAMA_SCENE_CONTAINERS_TREE_H

#include <stdbool.h>
#include <stdint.h>

/* All zero is a root with no children. Roots are not linked to each other. */
typedef struct tree_node {
    uint32_t parent, first_child;
    uint32_t next;     /* zero after the last sibling */
    uint32_t previous; /* the first sibling's is the last */
} tree_node;

/* A list of siblings whose head, `first`, is kept anywhere. */
void siblings_append(tree_node *nodes, uint32_t *first, uint32_t index);
void siblings_remove(tree_node *nodes, uint32_t *first, uint32_t index);

/* Makes a root the last child of `parent`, unless that is 0. */
void tree_attach(tree_node *nodes, uint32_t index, uint32_t parent);
void tree_detach(tree_node *nodes, uint32_t index);

/* What follows `at` under `root`, parents before children, or 0. Without `descend` it skips the
 * descendants of `at`. */
static inline uint32_t tree_next(const tree_node *nodes, uint32_t root, uint32_t at, bool descend) {
    if (descend && nodes[at].first_child) return nodes[at].first_child;
    while (at != root && !nodes[at].next) at = nodes[at].parent;
    return at == root ? 0 : nodes[at].next;
}

/* Takes a subtree apart, children before parents: each call detaches and returns one node, the last
 * being `root`, and then 0. `cursor` starts at `root`. */
uint32_t tree_pluck(tree_node *nodes, uint32_t root, uint32_t *cursor);

/* Whether `index` is `root` or one of its descendants. */
bool tree_contains(const tree_node *nodes, uint32_t root, uint32_t index);

#endif
