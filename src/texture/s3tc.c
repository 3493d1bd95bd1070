/* BC1 to BC3 (S3TC), and BC4 and BC5 (RGTC), whose channels are coded like BC3's alpha. */
#include "base/array.h"
#include "base/bytes.h"
#include "texture/blocks.h"

static void unpack_565(uint32_t color, uint8_t out[4]) {
    out[0] = replicate_bits(color >> 11, 5);
    out[1] = replicate_bits(color >> 5 & 63, 6);
    out[2] = replicate_bits(color & 31, 5);
    out[3] = 255;
}

/* In BC1 alone, endpoints in rising order mean three colours and transparent black. */
static void decode_colors(const uint8_t *block, bool is_bc1, uint8_t texels[BLOCK_TEXELS][4]) {
    uint32_t first = load_le16(block), second = load_le16(block + 2);
    bool three = is_bc1 && first <= second;
    uint8_t palette[4][4];
    unpack_565(first, palette[0]);
    unpack_565(second, palette[1]);
    for (int c = 0; c < 4; c++) {
        int a = palette[0][c], b = palette[1][c];
        palette[2][c] = (uint8_t)(three ? (a + b + 1) / 2 : (2 * a + b + 1) / 3);
        palette[3][c] = (uint8_t)(three ? 0 : (a + 2 * b + 1) / 3);
    }
    uint32_t indices = load_le32(block + 4);
    for (int i = 0; i < BLOCK_TEXELS; i++) memcpy(texels[i], palette[indices >> 2 * i & 3], 4);
}

/* A signed endpoint runs from -127 to 127, and -128 is -127 again. */
static uint32_t endpoint_from_zero(uint8_t byte, bool is_signed) {
    return is_signed ? MAX(byte ^ 0x80u, 1) - 1 : byte;
}

static inline void decode_channel(const uint8_t *block, bool is_signed, int channel,
                                  uint8_t texels[BLOCK_TEXELS][4]) {
    uint32_t a = endpoint_from_zero(block[0], is_signed);
    uint32_t b = endpoint_from_zero(block[1], is_signed);
    uint32_t sign = is_signed ? 0x80 : 0, range = is_signed ? 254 : 255;
    uint32_t steps = (block[0] ^ sign) > (block[1] ^ sign) ? 7 : 5;
    uint8_t palette[8] = {[7] = 255};
    for (uint32_t i = 0; i <= steps; i++) {
        uint32_t weight = i == 0 ? 0 : i == 1 ? steps : i - 1;
        uint32_t sum = 255 * (a * (steps - weight) + b * weight);
        palette[i] = (uint8_t)((sum + steps * range / 2) / (steps * range));
    }
    uint64_t indices = load_le64(block) >> 16;
    for (int i = 0; i < BLOCK_TEXELS; i++) texels[i][channel] = palette[indices >> 3 * i & 7];
}

static inline void decode_rgtc(const uint8_t *block, bool is_signed, int channels,
                               uint8_t texels[BLOCK_TEXELS][4]) {
    for (int i = 0; i < BLOCK_TEXELS; i++) memcpy(texels[i], (const uint8_t[]){0, 0, 0, 255}, 4);
    for (int c = 0; c < channels; c++) decode_channel(block + 8 * c, is_signed, c, texels);
}

void decode_bc1(const uint8_t *block, uint8_t texels[BLOCK_TEXELS][4]) {
    decode_colors(block, true, texels);
}

void decode_bc2(const uint8_t *block, uint8_t texels[BLOCK_TEXELS][4]) {
    decode_colors(block + 8, false, texels);
    uint64_t alphas = load_le64(block);
    for (int i = 0; i < BLOCK_TEXELS; i++) texels[i][3] = replicate_bits(alphas >> 4 * i & 15, 4);
}

void decode_bc3(const uint8_t *block, uint8_t texels[BLOCK_TEXELS][4]) {
    decode_colors(block + 8, false, texels);
    decode_channel(block, false, 3, texels);
}

void decode_bc4(const uint8_t *block, uint8_t texels[BLOCK_TEXELS][4]) {
    decode_rgtc(block, false, 1, texels);
}

void decode_bc4_signed(const uint8_t *block, uint8_t texels[BLOCK_TEXELS][4]) {
    decode_rgtc(block, true, 1, texels);
}

void decode_bc5(const uint8_t *block, uint8_t texels[BLOCK_TEXELS][4]) {
    decode_rgtc(block, false, 2, texels);
}

void decode_bc5_signed(const uint8_t *block, uint8_t texels[BLOCK_TEXELS][4]) {
    decode_rgtc(block, true, 2, texels);
}
