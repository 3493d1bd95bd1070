/* Finds a pool's indices by a hash of what they hold. It chains through a column of the pool, so
 * that adding cannot fail. */
#ifndef DIORAMA_SCENE_CONTAINERS_LOOKUP_H
#define DIORAMA_SCENE_CONTAINERS_LOOKUP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct lookup_link {
    uint32_t hash, next;
} lookup_link;

/* All zero is empty. The pool owns `links`; free `buckets` when done. */
typedef struct lookup {
    lookup_link *links;
    uint32_t *buckets;
    size_t bucket_count; /* a power of two */
} lookup;

/* `size` is a multiple of 4. */
uint32_t lookup_hash(const void *data, size_t size);

/* Makes room for `count` indices in all. False when memory runs out. */
bool lookup_reserve(lookup *table, size_t count);

void lookup_add(lookup *table, uint32_t index, uint32_t hash);
void lookup_remove(lookup *table, uint32_t index);

/* The first index with this hash if `after` is 0, or else the one after that. Zero at the end. */
uint32_t lookup_next(const lookup *table, uint32_t hash, uint32_t after);

#endif
