/* Growable arrays, and small arithmetic that every part needs. */
#ifndef DIORAMA_BASE_ARRAY_H
#define DIORAMA_BASE_ARRAY_H

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define DIVIDE_UP(value, divisor) (((value) + (divisor)-1) / (divisor))
#define ROUND_UP(value, multiple) (DIVIDE_UP(value, multiple) * (multiple))

/* For telling whether a value may have changed: padding and signed zeros can make equal ones
 * differ. */
static inline bool same_bytes(const void *a, const void *b, size_t size) {
    return memcmp(a, b, size) == 0;
}

/* All zero is an empty array. Free `items` when done. */
#define ARRAY(type)                                                                                \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

/* NOLINTNEXTLINE(bugprone-sizeof-expression): the items may well be pointers */
#define ITEM_SIZE(array) (sizeof *(array)->items)

/* How many floats a float, or a struct of floats, holds. */
/* NOLINTNEXTLINE(bugprone-sizeof-expression) */
#define FLOATS_IN(type, member) (sizeof(((type *)NULL)->member) / sizeof(float))

/* These return false when memory runs out, and leave the array as it was. */
#define ARRAY_RESERVE(array, needed)                                                               \
    array_reserve(&(array)->items, &(array)->capacity, needed, ITEM_SIZE(array))
#define ARRAY_PUSH(array, value)                                                                   \
    (ARRAY_RESERVE(array, (array)->count + 1) && ((array)->items[(array)->count++] = (value), true))

/* Makes the count at least `needed`, with new items zeroed. */
#define ARRAY_EXTEND(array, needed)                                                                \
    array_extend(&(array)->items, &(array)->count, &(array)->capacity, needed, ITEM_SIZE(array))

bool array_reserve(void *items_pointer, size_t *capacity, size_t needed, size_t item_size);
bool array_extend(void *items_pointer, size_t *count, size_t *capacity, size_t needed,
                  size_t item_size);

#endif
