/* A binary heap of a pool's indices, with the least key on top. Its arrays are columns of the pool,
 * so that adding cannot fail. */
#ifndef DIORAMA_SCENE_CONTAINERS_HEAP_H
#define DIORAMA_SCENE_CONTAINERS_HEAP_H

#include <stdint.h>

typedef struct heap_entry {
    double key;
    uint32_t index;
} heap_entry;

typedef struct heap {
    heap_entry *entries; /* from 1 to `count` */
    uint32_t *places;    /* each member's entry */
    uint32_t count;
} heap;

void heap_add(heap *queue, uint32_t index, double key);
void heap_remove(heap *queue, uint32_t index);

/* The index on top, or 0 if the heap is empty or that one's key is above `most`. */
uint32_t heap_top_within(const heap *queue, double most);

#endif
