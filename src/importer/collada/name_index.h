/* Things sorted by name, of which several may share one. */
#ifndef DIORAMA_IMPORTER_COLLADA_NAME_INDEX_H
#define DIORAMA_IMPORTER_COLLADA_NAME_INDEX_H

#include "importer/import.h"

typedef struct name_entry {
    const char *name;
    void *item;
    size_t order;
} name_entry;

typedef ARRAY(name_entry) name_index;

/* An empty name is passed over. Sort after the last. */
void name_index_add(name_index *index, const char *name, void *item);
void name_index_sort(name_index *index);

/* The entries of a name, in the order in which they were added. Null after the last. */
const name_entry *name_index_first(const name_index *index, const char *name);
const name_entry *name_index_next(const name_index *index, const name_entry *entry);

#define FOR_EACH_NAMED(entry, index, name)                                                         \
    for (const name_entry *(entry) = name_index_first(index, name); entry;                         \
         (entry) = name_index_next(index, entry))

#endif
