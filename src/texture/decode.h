/* From blocks to texels, on every core. */
#ifndef DIORAMA_TEXTURE_DECODE_H
#define DIORAMA_TEXTURE_DECODE_H

#include "texture/blocks.h"

/* Rows of blocks, and the picture that they fill. */
typedef struct block_picture {
    const uint8_t *blocks;
    size_t block_size;
    block_decoder *decode;           /* to RGBA8, or else */
    half_block_decoder *decode_half; /* to RGBA16F */
    uint32_t width, height;
    uint8_t *pixels;
} block_picture;

void decode_blocks(const block_picture *picture);

static inline dio_texture_format decoded_format(dio_texture_format format) {
    return texture_has_floats(format) ? DIO_TEXTURE_RGBA16F : DIO_TEXTURE_RGBA8;
}

/* The first level in its decoded_format, written to `out`. It is what a GPU would sample, with
 * BC4's grey in all three colours. */
dio_texture_desc level_decode(const dio_texture_desc *level, uint8_t *out);

/* The linear value of each byte of a colour channel. */
const float *linear_of_bytes(bool linear);

/* Of an uncompressed level. */
dio_rgba level_texel(const dio_texture_desc *level, const float *linear_of_byte, size_t index);

#endif
