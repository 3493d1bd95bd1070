/* BC7 (BPTC). */
#include "texture/block_bits.h"
#include "texture/blocks.h"

typedef struct bc7_mode {
    uint8_t subsets, partition_bits, rotation_bits, selection_bits, color_bits, alpha_bits;
    uint8_t p_bits; /* of a subset: none, one that its endpoints share, or one for each */
    uint8_t index_bits, second_index_bits;
} bc7_mode;

static const bc7_mode modes[8] = {
    {3, 4, 0, 0, 4, 0, 2, 3, 0}, {2, 6, 0, 0, 6, 0, 1, 3, 0}, {3, 6, 0, 0, 5, 0, 0, 2, 0},
    {2, 6, 0, 0, 7, 0, 2, 2, 0}, {1, 0, 2, 1, 5, 6, 0, 2, 3}, {1, 0, 2, 0, 7, 8, 0, 2, 2},
    {1, 0, 0, 0, 7, 7, 2, 4, 0}, {2, 6, 0, 0, 5, 5, 2, 2, 0},
};

/* The subset of each texel, by partition. */
static const char two_subsets[64][BLOCK_TEXELS + 1] = {
    "0011001100110011", "0001000100010001", "0111011101110111", "0001001100110111",
    "0000000100010011", "0011011101111111", "0001001101111111", "0000000100110111",
    "0000000000010011", "0011011111111111", "0000000101111111", "0000000000010111",
    "0001011111111111", "0000000011111111", "0000111111111111", "0000000000001111",
    "0000100011101111", "0111000100000000", "0000000010001110", "0111001100010000",
    "0011000100000000", "0000100011001110", "0000000010001100", "0111001100110001",
    "0011000100010000", "0000100010001100", "0110011001100110", "0011011001101100",
    "0001011111101000", "0000111111110000", "0111000110001110", "0011100110011100",
    "0101010101010101", "0000111100001111", "0101101001011010", "0011001111001100",
    "0011110000111100", "0101010110101010", "0110100101101001", "0101101010100101",
    "0111001111001110", "0001001111001000", "0011001001001100", "0011101111011100",
    "0110100110010110", "0011110011000011", "0110011010011001", "0000011001100000",
    "0100111001000000", "0010011100100000", "0000001001110010", "0000010011100100",
    "0110110010010011", "0011011011001001", "0110001110011100", "0011100111000110",
    "0110110011001001", "0110001100111001", "0111111010000001", "0001100011100111",
    "0000111100110011", "0011001111110000", "0010001011101110", "0100010001110111",
};
static const char three_subsets[64][BLOCK_TEXELS + 1] = {
    "0011001102212222", "0001001122112221", "0000200122112211", "0222002200110111",
    "0000000011221122", "0011001100220022", "0022002211111111", "0011001122112211",
    "0000000011112222", "0000111111112222", "0000111122222222", "0012001200120012",
    "0112011201120112", "0122012201220122", "0011011211221222", "0011200122002220",
    "0001001101121122", "0111001120012200", "0000112211221122", "0022002200221111",
    "0111011102220222", "0001000122212221", "0000001101220122", "0000110022102210",
    "0122012200110000", "0012001211222222", "0110122112210110", "0000011012211221",
    "0022110211020022", "0110011020022222", "0011012201220011", "0000200022112221",
    "0000000211221222", "0222002200120011", "0011001200220222", "0120012001200120",
    "0000111122220000", "0120120120120120", "0120201212010120", "0011220011220011",
    "0011112222000011", "0101010122222222", "0000000021212121", "0022112200221122",
    "0022001100220011", "0220122102201221", "0101222222220101", "0000212121212121",
    "0101010101012222", "0222011102220111", "0002111200021112", "0000211221122112",
    "0222011101110222", "0002111211120002", "0110011001102222", "0000000021122112",
    "0110011022222222", "0022001100110022", "0022112211220022", "0000000000002112",
    "0002000100020001", "0222122202221222", "0101222222222222", "0111201122012220",
};

/* The texel whose index is a bit shorter, by partition. The first subset's is always texel 0. */
static const uint8_t anchor_second_of_two[64] = {
    15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 2,  8, 2,  2, 8,
    8,  15, 2,  8,  2,  2,  8,  8,  2,  2,  15, 15, 6,  8,  2,  8,  15, 15, 2, 8,  2, 2,
    2,  15, 15, 6,  6,  2,  6,  8,  15, 15, 2,  2,  15, 15, 15, 15, 15, 2,  2, 15,
};
static const uint8_t anchor_second_of_three[64] = {
    3,  3,  15, 15, 8, 3,  15, 15, 8,  8,  6, 6,  6, 5,  3, 3,  3,  3,  8,  15, 3,  3,
    6,  10, 5,  8,  8, 6,  8,  5,  15, 15, 8, 15, 3, 5,  6, 10, 8,  15, 15, 3,  15, 5,
    15, 15, 15, 15, 3, 15, 5,  5,  5,  8,  5, 10, 5, 10, 8, 13, 15, 12, 3,  3,
};
static const uint8_t anchor_third_of_three[64] = {
    15, 8, 8, 3,  15, 15, 3,  8,  15, 15, 15, 15, 15, 15, 15, 8,  15, 8,  15, 3,  15, 8,
    15, 8, 3, 15, 6,  10, 15, 15, 10, 8,  15, 3,  15, 10, 10, 8,  9,  10, 6,  15, 8,  15,
    3,  6, 6, 8,  15, 3,  15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 3,  15, 15, 8,
};

/* A bit for each anchor texel. */
static uint32_t anchors_of(uint32_t subsets, uint32_t partition) {
    if (subsets == 1) return 1;
    if (subsets == 2) return 1 | 1u << anchor_second_of_two[partition];
    return 1 | 1u << anchor_second_of_three[partition] | 1u << anchor_third_of_three[partition];
}

static void read_endpoints(block_bits *bits, const bc7_mode *mode, uint8_t endpoints[6][4]) {
    uint32_t count = 2u * mode->subsets, has_p = mode->p_bits > 0, p = 0;
    for (int c = 0; c < 4; c++)
        for (uint32_t i = 0; i < count; i++)
            endpoints[i][c] =
                (uint8_t)block_take(bits, c < 3 ? mode->color_bits : mode->alpha_bits);
    for (uint32_t i = 0; i < count; i++) {
        if (mode->p_bits > i % 2) p = block_take(bits, 1);
        for (int c = 0; c < 4; c++) {
            uint32_t size = c < 3 ? mode->color_bits : mode->alpha_bits;
            endpoints[i][c] =
                size ? replicate_bits((uint32_t)endpoints[i][c] << has_p | p, size + has_p) : 255;
        }
    }
}

static void read_weights(block_bits *bits, uint32_t size, uint32_t anchors,
                         uint8_t weights[BLOCK_TEXELS]) {
    static const uint8_t by_size[5][16] = {
        [2] = {0, 21, 43, 64},
        [3] = {0, 9, 18, 27, 37, 46, 55, 64},
        [4] = {0, 4, 9, 13, 17, 21, 26, 30, 34, 38, 43, 47, 51, 55, 60, 64},
    };
    for (int i = 0; i < BLOCK_TEXELS; i++)
        weights[i] = by_size[size][block_take(bits, size - (anchors >> i & 1))];
}

static uint8_t interpolate(uint32_t low, uint32_t high, uint32_t weight) {
    return (uint8_t)(((64 - weight) * low + weight * high + 32) >> 6);
}

static void swap_alpha_with(uint32_t channel, uint8_t texels[BLOCK_TEXELS][4]) {
    for (int i = 0; i < BLOCK_TEXELS; i++) {
        uint8_t alpha = texels[i][3];
        texels[i][3] = texels[i][channel];
        texels[i][channel] = alpha;
    }
}

void decode_bc7(const uint8_t *block, uint8_t texels[BLOCK_TEXELS][4]) {
    if (block[0] == 0) { /* reserved */
        memset(texels, 0, sizeof(uint8_t[BLOCK_TEXELS][4]));
        return;
    }
    uint32_t number = (uint32_t)__builtin_ctz(block[0]);
    const bc7_mode *mode = &modes[number];
    block_bits bits = block_bits_of(block);
    block_take(&bits, number + 1);
    uint32_t partition = block_take(&bits, mode->partition_bits);
    uint32_t rotation = block_take(&bits, mode->rotation_bits);
    uint32_t selection = block_take(&bits, mode->selection_bits);

    uint8_t endpoints[6][4] = {0}, weights[2][BLOCK_TEXELS] = {0};
    read_endpoints(&bits, mode, endpoints);
    read_weights(&bits, mode->index_bits, anchors_of(mode->subsets, partition), weights[0]);
    if (mode->second_index_bits) read_weights(&bits, mode->second_index_bits, 1, weights[1]);

    const uint8_t *of_color = weights[selection];
    const uint8_t *of_alpha = weights[mode->second_index_bits && !selection];
    const char *pattern = mode->subsets == 3 ? three_subsets[partition] : two_subsets[partition];
    for (int i = 0; i < BLOCK_TEXELS; i++) {
        int subset = mode->subsets == 1 ? 0 : pattern[i] - '0';
        const uint8_t *low = endpoints[2 * subset], *high = endpoints[2 * subset + 1];
        for (int c = 0; c < 3; c++) texels[i][c] = interpolate(low[c], high[c], of_color[i]);
        texels[i][3] = interpolate(low[3], high[3], of_alpha[i]);
    }
    if (rotation) swap_alpha_with(rotation - 1, texels);
}
