#include "importer/collada/name_index.h"

#include <stdlib.h>

void name_index_add(name_index *index, const char *name, void *item) {
    name_entry entry = {name, item, index->count};
    if (name[0]) PUSH(index, entry);
}

static int compare_entries(const void *first, const void *second) {
    const name_entry *a = first, *b = second;
    int order = strcmp(a->name, b->name);
    return order != 0 ? order : (a->order > b->order) - (a->order < b->order);
}

void name_index_sort(name_index *index) {
    if (index->items) qsort(index->items, index->count, sizeof *index->items, compare_entries);
}

static const name_entry *entry_if_named(const name_index *index, size_t at, const char *name) {
    return at < index->count && same_text(index->items[at].name, name) ? &index->items[at] : NULL;
}

const name_entry *name_index_first(const name_index *index, const char *name) {
    size_t low = 0, high = index->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (strcmp(index->items[middle].name, name) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return entry_if_named(index, low, name);
}

const name_entry *name_index_next(const name_index *index, const name_entry *entry) {
    return entry_if_named(index, (size_t)(entry - index->items) + 1, entry->name);
}
