/* Decoders of 4 x 4 texel blocks, from the Khronos Data Format Specification. Any bytes are a
 * block, so none can fail. */
#ifndef DIORAMA_TEXTURE_BLOCKS_H
#define DIORAMA_TEXTURE_BLOCKS_H

#include "texture/levels.h"

enum { BLOCK_TEXELS = BLOCK_SIDE * BLOCK_SIDE };

/* Gives RGBA in rows from the top. A colour that the format lacks is 0, and such an alpha 255. */
typedef void block_decoder(const uint8_t *block, uint8_t texels[BLOCK_TEXELS][4]);

typedef void half_block_decoder(const uint8_t *block, uint16_t texels[BLOCK_TEXELS][4]);

block_decoder decode_bc1, decode_bc2, decode_bc3, decode_bc4, decode_bc5, decode_bc7;

half_block_decoder decode_bc6h, decode_bc6h_signed;

/* -1 to 1 becomes 0 to 255. */
block_decoder decode_bc4_signed, decode_bc5_signed;

/* Widens sRGB endpoints like linear ones, as the reference transcoder does. The specification's
 * way differs by at most 1. */
block_decoder decode_uastc;

/* An ETC1S block as BasisLZ's codebooks give it. */
typedef struct etc1s_block {
    uint8_t color[3], intensity; /* of five bits and of three */
    uint8_t selectors[4];        /* a row each, with two bits a texel from the lowest */
} etc1s_block;

/* The second takes two blocks, of which the latter's green is the alpha. */
block_decoder decode_etc1s, decode_etc1s_alpha;

/* Makes a BC7 block that looks nearly the same. `out` may be the block itself. */
typedef void block_transcoder(const uint8_t *block, uint8_t *out);

block_transcoder transcode_uastc, transcode_opaque_uastc, transcode_etc1s, transcode_etc1s_alpha;

/* Widens a value of 4 to 8 bits to a byte, by repeating its highest bits. */
static inline uint8_t replicate_bits(uint32_t value, uint32_t bits) {
    return (uint8_t)(value << (8 - bits) | value >> (2 * bits - 8));
}

#endif
