#include "scene/containers/tree.h"

void siblings_append(tree_node *nodes, uint32_t *first, uint32_t index) {
    if (*first) {
        nodes[index].previous = nodes[*first].previous;
        nodes[nodes[index].previous].next = index;
    } else {
        *first = index;
    }
    nodes[*first].previous = index;
    nodes[index].next = 0;
}

void siblings_remove(tree_node *nodes, uint32_t *first, uint32_t index) {
    uint32_t next = nodes[index].next, previous = nodes[index].previous;
    nodes[next ? next : *first].previous = previous;
    if (index == *first)
        *first = next;
    else
        nodes[previous].next = next;
    nodes[index].next = nodes[index].previous = 0;
}

void tree_attach(tree_node *nodes, uint32_t index, uint32_t parent) {
    nodes[index].parent = parent;
    if (parent) siblings_append(nodes, &nodes[parent].first_child, index);
}

void tree_detach(tree_node *nodes, uint32_t index) {
    if (!nodes[index].parent) return;
    siblings_remove(nodes, &nodes[nodes[index].parent].first_child, index);
    nodes[index].parent = 0;
}

uint32_t tree_pluck(tree_node *nodes, uint32_t root, uint32_t *cursor) {
    uint32_t leaf = *cursor;
    if (!leaf) return 0;
    while (nodes[leaf].first_child) leaf = nodes[leaf].first_child;
    *cursor = leaf == root ? 0 : nodes[leaf].parent;
    tree_detach(nodes, leaf);
    return leaf;
}

/* A climb that reaches `root` takes fewer steps than the subtree has nodes. Counting those in step
 * makes the cost the lesser of depth and size, so a chain is built in linear time in any order. */
bool tree_contains(const tree_node *nodes, uint32_t root, uint32_t index) {
    for (uint32_t counted = root; index && counted; index = nodes[index].parent) {
        if (index == root) return true;
        counted = tree_next(nodes, root, counted, true);
    }
    return false;
}
