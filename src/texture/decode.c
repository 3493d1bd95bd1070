#include "texture/decode.h"

#include "base/bytes.h"
#include "base/half.h"
#include "base/parallel.h"

#include <pthread.h>

static inline void put_block(const block_picture *picture, size_t x, size_t y, const void *texels,
                             size_t texel_size) {
    size_t width = picture->width, row_size = texel_size * BLOCK_SIDE;
    for (size_t row = 0; row < MIN(BLOCK_SIDE, picture->height - y); row++) {
        uint8_t *out = picture->pixels + texel_size * ((y + row) * width + x);
        const uint8_t *in = (const uint8_t *)texels + row_size * row;
        if (x + BLOCK_SIDE <= width)
            memcpy(out, in, row_size); /* a fixed size is copied inline */
        else
            memcpy(out, in, texel_size * (width - x));
    }
}

static void decode_rows(void *context, size_t begin, size_t end) {
    const block_picture *picture = context;
    const uint8_t *block =
        picture->blocks + begin * DIVIDE_UP(picture->width, BLOCK_SIDE) * picture->block_size;
    for (size_t y = begin * BLOCK_SIDE; y < end * BLOCK_SIDE; y += BLOCK_SIDE) {
        for (size_t x = 0; x < picture->width; x += BLOCK_SIDE, block += picture->block_size) {
            uint8_t bytes[BLOCK_TEXELS][4];
            uint16_t halves[BLOCK_TEXELS][4];
            if (picture->decode)
                picture->decode(block, bytes), put_block(picture, x, y, bytes, sizeof *bytes);
            else
                picture->decode_half(block, halves),
                    put_block(picture, x, y, halves, sizeof *halves);
        }
    }
}

void decode_blocks(const block_picture *picture) {
    enum { BLOCKS_IN_A_RANGE = 16384 };
    parallel_for(DIVIDE_UP(picture->height, BLOCK_SIDE),
                 BLOCKS_IN_A_RANGE / DIVIDE_UP(picture->width, BLOCK_SIDE), decode_rows,
                 (void *)picture);
}

static void decode_opaque_bc1(const uint8_t *block, uint8_t texels[BLOCK_TEXELS][4]) {
    decode_bc1(block, texels);
    for (int i = 0; i < BLOCK_TEXELS; i++) texels[i][3] = UINT8_MAX;
}

static void decode_grey_bc4(const uint8_t *block, uint8_t texels[BLOCK_TEXELS][4]) {
    decode_bc4(block, texels);
    for (int i = 0; i < BLOCK_TEXELS; i++) texels[i][1] = texels[i][2] = texels[i][0];
}

static const block_picture decoders[] = {
    [DIO_TEXTURE_BC1] = {.decode = decode_bc1},
    [DIO_TEXTURE_BC1_OPAQUE] = {.decode = decode_opaque_bc1},
    [DIO_TEXTURE_BC2] = {.decode = decode_bc2},
    [DIO_TEXTURE_BC3] = {.decode = decode_bc3},
    [DIO_TEXTURE_BC4] = {.decode = decode_grey_bc4},
    [DIO_TEXTURE_BC5] = {.decode = decode_bc5},
    [DIO_TEXTURE_BC6H] = {.decode_half = decode_bc6h},
    [DIO_TEXTURE_BC6H_SIGNED] = {.decode_half = decode_bc6h_signed},
    [DIO_TEXTURE_BC7] = {.decode = decode_bc7},
};

dio_texture_desc level_decode(const dio_texture_desc *level, uint8_t *out) {
    const block_picture *how = &decoders[level->format];
    if (texture_is_compressed(level->format))
        decode_blocks(&(block_picture){level->pixels, format_block_size(level->format), how->decode,
                                       how->decode_half, level->width, level->height, out});
    else
        parallel_copy(out, level->pixels, level_size(level));
    return (dio_texture_desc){level->width, level->height, out, level->linear,
                              .format = decoded_format(level->format)};
}

static float byte_values[2][UINT8_MAX + 1];

static void fill_byte_values(void) {
    for (uint32_t byte = 0; byte <= UINT8_MAX; byte++) {
        byte_values[0][byte] = dio_srgb(byte).b;
        byte_values[1][byte] = (float)byte / UINT8_MAX;
    }
}

const float *linear_of_bytes(bool linear) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, fill_byte_values);
    return byte_values[linear];
}

dio_rgba level_texel(const dio_texture_desc *level, const float *linear_of_byte, size_t index) {
    if (level->format == DIO_TEXTURE_RGBA8) {
        const uint8_t *at = level->pixels + 4 * index;
        return (dio_rgba){linear_of_byte[at[0]], linear_of_byte[at[1]], linear_of_byte[at[2]],
                          (float)at[3] / UINT8_MAX};
    }
    const uint8_t *at = level->pixels + 8 * index;
    return (dio_rgba){float_of_half(load_le16(at)), float_of_half(load_le16(at + 2)),
                      float_of_half(load_le16(at + 4)), float_of_half(load_le16(at + 6))};
}

/* The texels are decoded into the end of the colours, and widened from the start. */
bool dio_texture_decode(const dio_texture_desc *desc, dio_rgba *colors) {
    if (dio_texture_size(desc) == 0 || !desc->pixels || !colors) return false;
    size_t count = (size_t)desc->width * desc->height;
    uint8_t *end = (uint8_t *)(colors + count);
    dio_texture_desc plain =
        level_decode(desc, end - count * format_block_size(decoded_format(desc->format)));
    const float *linear_of_byte = linear_of_bytes(desc->linear);
    for (size_t i = 0; i < count; i++) colors[i] = level_texel(&plain, linear_of_byte, i);
    return true;
}
