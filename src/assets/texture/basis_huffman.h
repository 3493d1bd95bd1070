/* BasisLZ's bit streams, lowest bit first, and its canonical Huffman codes. */
#ifndef DIORAMA_ASSETS_TEXTURE_BASIS_HUFFMAN_H
#define DIORAMA_ASSETS_TEXTURE_BASIS_HUFFMAN_H

#include "base/bytes.h"

/* Reading never fails at once: it gives zeros, and basis_bits_ok tells afterwards. */
typedef struct basis_bits {
    byte_span data;
    uint64_t position;
    bool damaged;
} basis_bits;

enum { BASIS_MAX_SYMBOLS = 1 << 14, BASIS_LONGEST_CODE = 16, BASIS_LOOKUP_BITS = 10 };

typedef struct basis_huffman {
    uint32_t lookup[1 << BASIS_LOOKUP_BITS]; /* symbol << 8 | length, or zero for a longer code */
    uint16_t counts[BASIS_LONGEST_CODE + 1]; /* of codes, by length */
    uint16_t sorted[BASIS_MAX_SYMBOLS];      /* symbols by code */
} basis_huffman;

static inline bool basis_bits_ok(const basis_bits *bits) {
    return !bits->damaged && bits->position <= 8 * (uint64_t)bits->data.size;
}

/* `count` is at most 16. */
uint32_t basis_take(basis_bits *bits, uint32_t count);

/* A number in chunks of `chunk_bits`, each followed by a bit that says whether more follow. */
uint32_t basis_take_vlc(basis_bits *bits, uint32_t chunk_bits);

void basis_take_table(basis_bits *bits, basis_huffman *out);
uint32_t basis_take_symbol(basis_bits *bits, const basis_huffman *code);

#endif
