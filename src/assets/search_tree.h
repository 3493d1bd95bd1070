/* An ordered set of items that lie elsewhere. POSIX has one, but MinGW's is not balanced. */
#ifndef DIORAMA_ASSETS_SEARCH_TREE_H
#define DIORAMA_ASSETS_SEARCH_TREE_H

#include "assets/arena.h"

/* Null is an empty one. */
typedef struct search_tree search_tree;
typedef int item_order(const void *a, const void *b);

/* The item that equals `like`, or null. */
void *search_tree_find(const search_tree *tree, const void *like, item_order *order);

/* Returns the equal item that was there, or else this one. Null if memory ran out. The tree lasts
 * as long as the arena. */
void *search_tree_add(search_tree **tree, arena *memory, void *item, item_order *order);

#endif
