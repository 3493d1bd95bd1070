/* Writing BC7 blocks, for the encoder and the transcoders. */
#ifndef DIORAMA_TEXTURE_BC7_WRITE_H
#define DIORAMA_TEXTURE_BC7_WRITE_H

#include "base/lanes.h"
#include "texture/bptc.h"

/* A block's fields. Channels are in the order stored, which is after any rotation. */
typedef struct bc7_block {
    uint8_t mode, partition, rotation, selection;
    lanes endpoints[3][2];            /* each subset's, from bc7_quantize */
    uint8_t indices[2][BLOCK_TEXELS]; /* of colour and, if it has its own, of alpha. Any will do */
} bc7_block;

/* The bits of an index of colour (plane 0) or of alpha, which are zero if it has none. */
static inline uint32_t bc7_index_bits(const bc7_block *block, uint32_t plane) {
    const bc7_mode *mode = &bc7_modes[block->mode];
    return plane != block->selection ? mode->second_index_bits : mode->index_bits;
}

/* Moves a subset's endpoints to the nearest bytes that this mode can hold. An alpha of 0 or 255 is
 * kept exactly. */
void bc7_quantize(uint32_t number, lanes endpoints[2]);

/* It may swap the block's endpoints, as anchor texels need. */
void bc7_write(bc7_block *block, uint8_t *out);

/* A block of one colour, exactly. */
void bc7_write_solid(const uint8_t color[4], uint8_t *out);

#endif
