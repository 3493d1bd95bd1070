/* Andersson, "Balanced Search Trees Made Simple", 1993. */
#include "assets/search_tree.h"

struct search_tree {
    void *item;
    search_tree *left, *right;
    unsigned level;
};

void *search_tree_find(const search_tree *tree, const void *like, item_order *order) {
    for (int side; tree; tree = side < 0 ? tree->left : tree->right)
        if ((side = order(like, tree->item)) == 0) return tree->item;
    return NULL;
}

static search_tree *skew(search_tree *node) {
    search_tree *left = node->left;
    if (!left || left->level != node->level) return node;
    node->left = left->right;
    left->right = node;
    return left;
}

static search_tree *split(search_tree *node) {
    search_tree *right = node->right;
    if (!right || !right->right || right->right->level != node->level) return node;
    node->right = right->left;
    right->left = node;
    right->level++;
    return right;
}

/* NOLINTNEXTLINE(misc-no-recursion): the tree is balanced */
void *search_tree_add(search_tree **tree, arena *memory, void *item, item_order *order) {
    search_tree *node = *tree;
    if (!node) {
        if (!(*tree = arena_take(memory, 1, sizeof **tree))) return NULL;
        return (*tree)->item = item;
    }
    int side = order(item, node->item);
    if (side == 0) return node->item;
    void *kept = search_tree_add(side < 0 ? &node->left : &node->right, memory, item, order);
    *tree = split(skew(node));
    return kept;
}
