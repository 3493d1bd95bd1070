#include "base/array.h"

#include <diorama/memory.h>

#include <stdint.h>
#include <string.h>

/* The pointer's own type is unknown here, so it is moved as bytes. */
static char *read_pointer(const void *items_pointer) {
    char *items;
    memcpy(&items, items_pointer, sizeof items);
    return items;
}

bool array_reserve(void *items_pointer, size_t *capacity, size_t needed, size_t item_size) {
    if (needed <= *capacity) return true;
    size_t grown = MAX(needed, *capacity + *capacity / 2 + 8);
    if (grown > SIZE_MAX / item_size) return false;
    char *items = dio_realloc(read_pointer(items_pointer), grown * item_size);
    if (!items) return false;
    memcpy(items_pointer, &items, sizeof items);
    *capacity = grown;
    return true;
}

bool array_extend(void *items_pointer, size_t *count, size_t *capacity, size_t needed,
                  size_t item_size) {
    if (needed <= *count) return true;
    if (!array_reserve(items_pointer, capacity, needed, item_size)) return false;
    memset(read_pointer(items_pointer) + *count * item_size, 0, (needed - *count) * item_size);
    *count = needed;
    return true;
}
