/* What BC6H and BC7, the two BPTC formats, have in common. */
#ifndef DIORAMA_TEXTURE_BPTC_H
#define DIORAMA_TEXTURE_BPTC_H

#include "texture/block_bits.h"
#include "texture/blocks.h"

enum { BPTC_PARTITIONS = 64, BPTC_FULL_WEIGHT = 64 };

typedef struct bc7_mode {
    uint8_t subsets, partition_bits, rotation_bits, selection_bits, color_bits, alpha_bits;
    uint8_t p_bits; /* of a subset: none, one that its endpoints share, or one for each */
    uint8_t index_bits, second_index_bits;
} bc7_mode;

extern const bc7_mode bc7_modes[8];

/* The subset of each texel, as a digit. */
const char *bptc_pattern(uint32_t subsets, uint32_t partition);

/* The texel of a subset whose index lacks its highest bit, and a bit for each such texel. */
uint32_t bptc_anchor(uint32_t subsets, uint32_t partition, uint32_t subset);
uint32_t bptc_anchors(uint32_t subsets, uint32_t partition);

static inline void bptc_read_weights(block_bits *bits, uint32_t size, uint32_t subsets,
                                     uint32_t partition, uint8_t weights[BLOCK_TEXELS]) {
    static const uint8_t by_size[5][16] = {
        [2] = {0, 21, 43, 64},
        [3] = {0, 9, 18, 27, 37, 46, 55, 64},
        [4] = {0, 4, 9, 13, 17, 21, 26, 30, 34, 38, 43, 47, 51, 55, 60, 64},
    };
    uint32_t anchors = bptc_anchors(subsets, partition);
    for (int i = 0; i < BLOCK_TEXELS; i++)
        weights[i] = by_size[size][block_take(bits, size - (anchors >> i & 1))];
}

#endif
