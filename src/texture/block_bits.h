/* Reading the fields of a 128-bit block, from its lowest bit. */
#ifndef DIORAMA_TEXTURE_BLOCK_BITS_H
#define DIORAMA_TEXTURE_BLOCK_BITS_H

#include "base/bytes.h"

typedef struct block_bits {
    uint64_t low, high;
} block_bits;

static inline block_bits block_bits_of(const uint8_t *block) {
    return (block_bits){load_le64(block), load_le64(block + 8)};
}

/* `count` is from 0 to 31. */
static inline uint32_t block_take(block_bits *bits, uint32_t count) {
    uint32_t value = (uint32_t)bits->low & ((1u << count) - 1);
    bits->low = bits->low >> count | bits->high << 1 << (63 - count);
    bits->high >>= count;
    return value;
}

#endif
