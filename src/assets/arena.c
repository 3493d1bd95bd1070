#include "assets/arena.h"

#include "base/array.h"

#include <diorama/memory.h>

#include <stdint.h>

enum { ALIGNMENT = 8, LARGEST_SHARED_BLOCK = 1 << 20 };

typedef struct arena_block {
    struct arena_block *older;
    size_t size, used;
    _Alignas(ALIGNMENT) unsigned char bytes[];
} arena_block;

static arena_block *add_block(arena *memory, size_t needed) {
    size_t doubled = memory->newest ? 2 * memory->newest->size : 0;
    size_t size = MAX(needed, MIN(doubled, LARGEST_SHARED_BLOCK));
    arena_block *block = dio_calloc(1, sizeof *block + size);
    if (!block) return NULL;
    block->older = memory->newest;
    block->size = size;
    memory->newest = block;
    return block;
}

void *arena_take(arena *memory, size_t count, size_t item_size) {
    if (count > SIZE_MAX / 4 / item_size) return NULL;
    size_t size = ROUND_UP(count * item_size, ALIGNMENT);
    arena_block *block = memory->newest;
    if (!block || block->size - block->used < size) block = add_block(memory, size);
    if (!block) return NULL;
    block->used += size;
    return block->bytes + block->used - size;
}

void arena_free(arena *memory) {
    while (memory->newest) {
        arena_block *older = memory->newest->older;
        dio_free(memory->newest);
        memory->newest = older;
    }
}
