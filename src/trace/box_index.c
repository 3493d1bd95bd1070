#include "trace/box_index.h"

#include <diorama/memory.h>

bool box_index_put(box_index *index, tree_box leaf) {
    if (!ARRAY_EXTEND(&index->recent_places, (size_t)leaf.item + 1)) return false;
    uint32_t *place = &index->recent_places.items[leaf.item];
    if (*place == 0) {
        if (!ARRAY_PUSH(&index->recent.leaves, leaf)) return false;
        *place = (uint32_t)index->recent.leaves.count;
    }
    index->recent.leaves.items[*place - 1] = leaf;
    index->changes++;
    return true;
}

static bool merge(box_index *index) {
    box_tree *settled = &index->settled, *recent = &index->recent;
    size_t stored = 0;
    for (size_t i = 0; i < settled->size; i++)
        if (box_index_holds(index, settled, settled->leaves.items[i].item))
            settled->leaves.items[stored++] = settled->leaves.items[i];
    settled->leaves.count = stored;
    if (!ARRAY_RESERVE(&settled->leaves, stored + recent->leaves.count)) return false;
    for (size_t i = 0; i < recent->leaves.count; i++) {
        settled->leaves.items[settled->leaves.count++] = recent->leaves.items[i];
        index->recent_places.items[recent->leaves.items[i].item] = 0;
    }
    box_tree_free(recent);
    index->waste = 0;
    return box_tree_build(settled);
}

/* The trees are merged once keeping them apart has cost as much as merging does. */
bool box_index_build(box_index *index) {
    size_t count = index->recent.leaves.count;
    if (index->changes == 0) return true;
    index->waste += count - MIN(index->changes, count);
    index->changes = 0;
    if (index->waste + 2 * count > index->settled.size) return merge(index);
    if (!box_tree_build(&index->recent)) return false;
    for (uint32_t i = 0; i < count; i++)
        index->recent_places.items[index->recent.leaves.items[i].item] = i + 1;
    return true;
}

void box_index_free(box_index *index) {
    box_tree_free(&index->settled);
    box_tree_free(&index->recent);
    dio_free(index->recent_places.items);
    *index = (box_index){0};
}
