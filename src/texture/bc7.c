/* Decoding BC7. */
#include "texture/bptc.h"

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
    const bc7_mode *mode = &bc7_modes[number];
    block_bits bits = block_bits_of(block);
    block_take(&bits, number + 1);
    uint32_t partition = block_take(&bits, mode->partition_bits);
    uint32_t rotation = block_take(&bits, mode->rotation_bits);
    uint32_t selection = block_take(&bits, mode->selection_bits);

    uint8_t endpoints[6][4] = {0}, weights[2][BLOCK_TEXELS] = {0};
    read_endpoints(&bits, mode, endpoints);
    bptc_read_weights(&bits, mode->index_bits, mode->subsets, partition, weights[0]);
    if (mode->second_index_bits)
        bptc_read_weights(&bits, mode->second_index_bits, 1, 0, weights[1]);

    const uint8_t *of_color = weights[selection];
    const uint8_t *of_alpha = weights[mode->second_index_bits && !selection];
    const char *pattern = bptc_pattern(mode->subsets, partition);
    for (int i = 0; i < BLOCK_TEXELS; i++) {
        int subset = pattern[i] - '0';
        const uint8_t *low = endpoints[2 * subset], *high = endpoints[2 * subset + 1];
        for (int c = 0; c < 3; c++) texels[i][c] = interpolate(low[c], high[c], of_color[i]);
        texels[i][3] = interpolate(low[3], high[3], of_alpha[i]);
    }
    if (rotation) swap_alpha_with(rotation - 1, texels);
}
