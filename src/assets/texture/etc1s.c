/* ETC1S, the subset of ETC1 with one base colour and one intensity table for the whole block. */
#include "base/array.h"
#include "texture/blocks.h"

void decode_etc1s(const uint8_t *block, uint8_t texels[BLOCK_TEXELS][4]) {
    static const int16_t modifiers[8][4] = {
        {-8, -2, 2, 8},     {-17, -5, 5, 17},   {-29, -9, 9, 29},     {-42, -13, 13, 42},
        {-60, -18, 18, 60}, {-80, -24, 24, 80}, {-106, -33, 33, 106}, {-183, -47, 47, 183},
    };
    etc1s_block own;
    memcpy(&own, block, sizeof own);
    uint8_t palette[4][4];
    for (int i = 0; i < 4; i++) {
        for (int c = 0; c < 3; c++) {
            int value = replicate_bits(own.color[c], 5) + modifiers[own.intensity & 7][i];
            palette[i][c] = (uint8_t)MIN(MAX(value, 0), 255);
        }
        palette[i][3] = 255;
    }
    for (int i = 0; i < BLOCK_TEXELS; i++)
        memcpy(texels[i], palette[own.selectors[i / 4] >> 2 * (i % 4) & 3], 4);
}

void decode_etc1s_alpha(const uint8_t *block, uint8_t texels[BLOCK_TEXELS][4]) {
    uint8_t alphas[BLOCK_TEXELS][4];
    decode_etc1s(block, texels);
    decode_etc1s(block + sizeof(etc1s_block), alphas);
    for (int i = 0; i < BLOCK_TEXELS; i++) texels[i][3] = alphas[i][1];
}
