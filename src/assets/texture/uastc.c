/* UASTC, Basis Universal's subset of 4 x 4 LDR ASTC. */
#include "base/array.h"
#include "texture/block_bits.h"
#include "texture/blocks.h"

typedef char partition[BLOCK_TEXELS + 1]; /* the subset of each texel */

static const partition one_subset[] = {"0000000000000000"};
static const partition two_subsets[] = {
    "0011001100110011", "0001000100010001", "1000100010001000", "0001001100110111",
    "1111111011101100", "0011011101111111", "1110110010000000", "1111111011001000",
    "0000000000010011", "1100100000000000", "0000000101111111", "1111111111101000",
    "1110100000000000", "1111111100000000", "0000111111111111", "1111111111110000",
    "1000111011111111", "1111111101110001", "0111001100010000", "0011000100000000",
    "0000100011001110", "1111111101110011", "1000110011001110", "0011000100010000",
    "1111011101110011", "0110011001100110", "1111000000001111", "1010101010101010",
    "1111000011110000", "1001001101101100",
};
static const partition three_subsets[] = {
    "0000000011221122", "1111111100002222", "1111000000002222", "1111222200000000",
    "1120112011201120", "0112011201120112", "0211021102110211", "2000200021112111",
    "2012201220122012", "1111000022221111", "0022001100110022",
};
static const partition mode_7_subsets[] = {
    "0000111100000000", "0010001000100010", "1100110010000000", "0000000100110011",
    "1111111100001111", "0100010001000100", "0001001111111111", "0111001100110011",
    "1100000000111100", "0111011100000000", "0000000011101110", "1100000000001100",
    "0111001100000000", "0000000111111111", "1111111111110110", "1100110011001000",
    "1111111110001000", "0011011011001000", "1111011100000000",
};

typedef struct uastc_mode {
    uint8_t code, code_bits;
    uint8_t hint_bits; /* for transcoding to BC1 and ETC */
    uint8_t subsets, planes;
    uint8_t channels; /* 2 is luminance and alpha */
    uint8_t endpoint_bits;
    uint8_t radix; /* of an endpoint's extra digit: 3 for a trit, 5 for a quint, 1 for none */
    uint8_t weight_bits;
} uastc_mode;

enum { SOLID_MODE = 8, MAX_ENDPOINT_VALUES = 18 };

static const uastc_mode modes[] = {
    [0] = {0x01, 4, 15, 1, 1, 3, 6, 3, 4},
    [1] = {0x35, 6, 15, 1, 1, 3, 8, 1, 2},
    [2] = {0x1D, 5, 15, 2, 1, 3, 4, 1, 3},
    [3] = {0x03, 5, 15, 3, 1, 3, 2, 3, 2},
    [4] = {0x13, 5, 15, 2, 1, 3, 3, 5, 2},
    [5] = {0x0B, 5, 15, 1, 1, 3, 8, 1, 3},
    [6] = {0x1B, 5, 15, 1, 2, 3, 5, 5, 2},
    [7] = {0x07, 5, 15, 2, 1, 3, 3, 5, 2},
    [8] = {0x17, 5},
    [9] = {0x0F, 5, 23, 2, 1, 4, 4, 1, 2},
    [10] = {0x02, 3, 17, 1, 1, 4, 4, 3, 4},
    [11] = {0x00, 2, 17, 1, 2, 4, 4, 3, 2},
    [12] = {0x06, 3, 17, 1, 1, 4, 6, 3, 3},
    [13] = {0x1F, 5, 23, 1, 2, 4, 8, 1, 1},
    [14] = {0x0D, 5, 23, 1, 1, 4, 8, 1, 2},
    [15] = {0x05, 7, 23, 1, 1, 2, 8, 1, 4},
    [16] = {0x15, 6, 23, 2, 1, 2, 8, 1, 2},
    [17] = {0x25, 6, 23, 1, 2, 2, 8, 1, 2},
    [18] = {0x09, 4, 15, 1, 1, 3, 5, 1, 5},
};

/* Null for the reserved mode. */
static const uastc_mode *mode_of(uint32_t first_byte) {
    for (const uastc_mode *mode = modes; mode < modes + COUNT_OF(modes); mode++)
        if ((first_byte & ((1u << mode->code_bits) - 1)) == mode->code) return mode;
    return NULL;
}

/* Null if there is no such partition. */
static const char *read_partition(block_bits *bits, const uastc_mode *mode) {
    if (mode->subsets == 1) return one_subset[0];
    uint32_t i = block_take(bits, mode->subsets == 3 ? 4 : 5);
    if (mode->subsets == 3) return i < COUNT_OF(three_subsets) ? three_subsets[i] : NULL;
    if (mode == &modes[7]) return i < COUNT_OF(mode_7_subsets) ? mode_7_subsets[i] : NULL;
    return i < COUNT_OF(two_subsets) ? two_subsets[i] : NULL;
}

/* ASTC's endpoint unquantization. The lowest bit mirrors the value, and the others are spread
 * over nine bits, to which the trit or quint adds its steps. */
static uint8_t unquantize(const uastc_mode *mode, uint32_t value, uint32_t digit) {
    uint32_t rest = value >> 1, spread, step;
    if (mode->radix == 1) return replicate_bits(value, mode->endpoint_bits);
    switch (mode->endpoint_bits) { /* UASTC has trits with even sizes, and quints with odd */
    case 2: step = 93, spread = rest * 0x116; break;
    case 3: step = 26, spread = rest << 7 | rest << 1 | rest >> 1; break;
    case 4: step = 22, spread = rest << 6 | rest; break;
    case 5: step = 6, spread = rest << 5 | rest >> 3; break;
    default: step = 5, spread = rest << 4 | rest >> 4; break;
    }
    uint32_t mirror = value & 1 ? 0x1FF : 0;
    return (uint8_t)((mirror & 0x80) | ((digit * step + spread) ^ mirror) >> 2);
}

/* Five trits or three quints are packed in one number. The last holds what is left. */
static void read_digits(block_bits *bits, uint32_t radix, uint32_t count, uint8_t *digits) {
    static const uint8_t trit_bits[] = {0, 2, 4, 5, 7, 8}, quint_bits[] = {0, 3, 5, 7};
    for (uint32_t done = 0; done < count;) {
        uint32_t group = MIN(count - done, radix == 3 ? 5u : 3u);
        uint32_t packed = block_take(bits, radix == 3 ? trit_bits[group] : quint_bits[group]);
        for (; group > 0; group--) {
            uint32_t rest = radix == 3 ? packed / 3 : packed / 5;
            digits[done++] = (uint8_t)(packed - rest * radix);
            packed = rest;
        }
    }
}

/* Gives each subset's low and high RGBA, in 16 bits. */
static void read_endpoints(block_bits *bits, const uastc_mode *mode, uint16_t endpoints[3][2][4]) {
    uint32_t count = 2u * mode->channels * mode->subsets;
    uint8_t values[MAX_ENDPOINT_VALUES] = {0};
    if (mode->radix > 1) read_digits(bits, mode->radix, count, values);
    for (uint32_t i = 0; i < count; i++)
        values[i] = unquantize(mode, block_take(bits, mode->endpoint_bits), values[i]);
    for (uint32_t i = 0; i < 2u * mode->subsets; i++) {
        const uint8_t *own = &values[i / 2 * 2 * mode->channels + i % 2];
        for (uint32_t c = 0; c < 4; c++) {
            uint32_t source = mode->channels == 2 ? c / 3 : c;
            uint32_t value = source < mode->channels ? own[2 * source] : 255;
            endpoints[i / 2][i % 2][c] = (uint16_t)(value << 8 | value);
        }
    }
}

static uint32_t read_weight(block_bits *bits, uint32_t size, bool is_anchor) {
    static const uint8_t by_size[6][32] = {
        [1] = {0, 64},
        [2] = {0, 21, 43, 64},
        [3] = {0, 9, 18, 27, 37, 46, 55, 64},
        [4] = {0, 4, 8, 12, 17, 21, 25, 29, 35, 39, 43, 47, 52, 56, 60, 64},
        [5] = {0,  2,  4,  6,  8,  10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30,
               34, 36, 38, 40, 42, 44, 46, 48, 50, 52, 54, 56, 58, 60, 62, 64},
    };
    return by_size[size][block_take(bits, size - is_anchor)];
}

static void fill(uint32_t abgr, uint8_t texels[BLOCK_TEXELS][4]) {
    for (int i = 0; i < BLOCK_TEXELS; i++)
        for (int c = 0; c < 4; c++) texels[i][c] = (uint8_t)(abgr >> 8 * c);
}

/* False if the block is invalid. */
static bool decode(const uint8_t *block, uint8_t texels[BLOCK_TEXELS][4]) {
    const uastc_mode *mode = mode_of(block[0]);
    if (!mode) return false;
    block_bits bits = block_bits_of(block);
    block_take(&bits, mode->code_bits + mode->hint_bits);
    if (mode == &modes[SOLID_MODE]) {
        fill((uint32_t)bits.low, texels);
        return true;
    }
    const char *subsets = read_partition(&bits, mode);
    if (!subsets) return false;
    bool dual = mode->planes == 2;
    uint32_t second_channel = dual && mode->channels > 2 ? block_take(&bits, 2) : 3;
    uint16_t endpoints[3][2][4] = {0};
    read_endpoints(&bits, mode, endpoints);

    uint32_t seen = 0; /* a subset's first texel is its anchor */
    for (int i = 0; i < BLOCK_TEXELS; i++) {
        int subset = subsets[i] - '0';
        bool is_anchor = !(seen >> subset & 1);
        seen |= 1u << subset;
        uint32_t first = read_weight(&bits, mode->weight_bits, is_anchor);
        uint32_t second = dual ? read_weight(&bits, mode->weight_bits, is_anchor) : first;
        const uint16_t *low = endpoints[subset][0], *high = endpoints[subset][1];
        for (uint32_t c = 0; c < 4; c++) {
            uint32_t weight = c == second_channel ? second : first;
            texels[i][c] = (uint8_t)((low[c] * (64 - weight) + high[c] * weight + 32) >> 14);
        }
    }
    return true;
}

#define ERROR_COLOR 0xFFFF00FFu /* magenta */

void decode_uastc(const uint8_t *block, uint8_t texels[BLOCK_TEXELS][4]) {
    if (!decode(block, texels)) fill(ERROR_COLOR, texels);
}
