#include "own_allocator.h"

#include <diorama/memory.h>

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

/* Blocks start after a header, so the C library would choke on one, as this would on its. */
typedef union header {
    const void *owner;
    max_align_t alignment;
} header;

static atomic_long live, countdown = -1;

long live_blocks(void) {
    return live;
}

void fail_after(long count) {
    countdown = count;
}

bool end_failure(void) {
    return atomic_exchange(&countdown, -1) < 0;
}

static header *header_of(void *block) {
    header *head = (header *)block - 1;
    if (head->owner != &live) abort();
    return head;
}

void *dio_realloc(void *block, size_t size) {
    if (countdown-- == 0) return NULL;
    header *head = realloc(block ? header_of(block) : NULL, sizeof *head + size);
    if (!head) return NULL;
    head->owner = &live;
    live += !block;
    return head + 1;
}

void *dio_malloc(size_t size) {
    return dio_realloc(NULL, size);
}

void *dio_calloc(size_t count, size_t size) {
    void *block = dio_malloc(count * size);
    return block ? memset(block, 0, count * size) : NULL;
}

void dio_free(void *block) {
    if (!block) return;
    free(header_of(block));
    live--;
}
