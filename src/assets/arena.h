/* Many allocations that are freed together. */
#ifndef DIORAMA_ASSETS_ARENA_H
#define DIORAMA_ASSETS_ARENA_H

#include <stddef.h>

/* All zero is an empty arena. */
typedef struct arena {
    struct arena_block *newest;
} arena;

/* Zeroed memory for `count` items, aligned to 8 bytes. Null only when memory runs out. */
void *arena_take(arena *memory, size_t count, size_t item_size);

/* Leaves the arena empty. */
void arena_free(arena *memory);

#endif
