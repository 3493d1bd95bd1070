/* Numbered boxes that change. Those changed lately have a small tree of their own, so a few things
 * that move among a million do not cost a million. */
#ifndef DIORAMA_TRACE_BOX_INDEX_H
#define DIORAMA_TRACE_BOX_INDEX_H

#include "trace/box_tree.h"

typedef struct box_index {
    box_tree settled, recent;
    ARRAY(uint32_t) recent_places; /* for each item, 1 + its position in `recent`, or zero */
    size_t changes;                /* since the last build */
    size_t waste; /* leaves built again unchanged, since the two trees were last merged */
} box_index;

/* An empty box removes the item. These two return false when memory runs out. */
bool box_index_put(box_index *index, tree_box leaf);
bool box_index_build(box_index *index);
void box_index_free(box_index *index);

/* Whether a leaf of one of the index's trees is its item's present one. */
static inline bool box_index_holds(const box_index *index, const box_tree *tree, uint32_t item) {
    return tree == &index->recent || index->recent_places.items[item] == 0;
}

#endif
