/* UASTC, Basis Universal's subset of 4 x 4 LDR ASTC. */
#include "base/array.h"
#include "texture/bc7_write.h"

#include <pthread.h>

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
    uint8_t bc7_mode; /* that can hold all its partitions and planes */
} uastc_mode;

enum { SOLID_MODE = 8, MAX_ENDPOINT_VALUES = 18 };

static const uastc_mode modes[] = {
    [0] = {0x01, 4, 15, 1, 1, 3, 6, 3, 4, 6},
    [1] = {0x35, 6, 15, 1, 1, 3, 8, 1, 2, 3},
    [2] = {0x1D, 5, 15, 2, 1, 3, 4, 1, 3, 1},
    [3] = {0x03, 5, 15, 3, 1, 3, 2, 3, 2, 2},
    [4] = {0x13, 5, 15, 2, 1, 3, 3, 5, 2, 3},
    [5] = {0x0B, 5, 15, 1, 1, 3, 8, 1, 3, 6},
    [6] = {0x1B, 5, 15, 1, 2, 3, 5, 5, 2, 5},
    [7] = {0x07, 5, 15, 2, 1, 3, 3, 5, 2, 2},
    [8] = {0x17, 5},
    [9] = {0x0F, 5, 23, 2, 1, 4, 4, 1, 2, 7},
    [10] = {0x02, 3, 17, 1, 1, 4, 4, 3, 4, 6},
    [11] = {0x00, 2, 17, 1, 2, 4, 4, 3, 2, 5},
    [12] = {0x06, 3, 17, 1, 1, 4, 6, 3, 3, 6},
    [13] = {0x1F, 5, 23, 1, 2, 4, 8, 1, 1, 5},
    [14] = {0x0D, 5, 23, 1, 1, 4, 8, 1, 2, 6},
    [15] = {0x05, 7, 23, 1, 1, 2, 8, 1, 4, 6},
    [16] = {0x15, 6, 23, 2, 1, 2, 8, 1, 2, 7},
    [17] = {0x25, 6, 23, 1, 2, 2, 8, 1, 2, 5},
    [18] = {0x09, 4, 15, 1, 1, 3, 5, 1, 5, 6},
};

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

/* A partition, and BC7's that has each of its subsets within one of ours. */
typedef struct known_partition {
    const char *subsets; /* null: there is no such partition */
    uint16_t anchors;    /* a bit for each subset's first texel */
    uint8_t bc7_partition, subset_of_bc7[3];
} known_partition;

static struct {
    const uastc_mode *mode_of_byte[UINT8_MAX + 1]; /* null for the reserved mode */
    known_partition partitions[COUNT_OF(modes)][32];
    uint8_t bytes[COUNT_OF(modes)][UINT8_MAX + 1]; /* by an endpoint's digit above its bits */
} tables;

static bool matches_bc7(known_partition *known, uint32_t count) {
    const char *theirs = bptc_pattern(count, known->bc7_partition);
    for (uint32_t subset = 0; subset < MIN(count, 3); subset++)
        known->subset_of_bc7[subset] =
            (uint8_t)(known->subsets[bptc_anchor(count, known->bc7_partition, subset)] - '0');
    for (int i = 0; i < BLOCK_TEXELS; i++)
        if (known->subset_of_bc7[theirs[i] - '0'] != known->subsets[i] - '0') return false;
    return true;
}

static known_partition study_partition(const char *subsets, const uastc_mode *mode) {
    known_partition known = {subsets};
    for (int subset = 0; subset < mode->subsets; subset++)
        known.anchors |= (uint16_t)(1 << (strchr(subsets, '0' + subset) - subsets));
    while (!matches_bc7(&known, bc7_modes[mode->bc7_mode].subsets)) known.bc7_partition++;
    return known;
}

static void fill_tables_of(size_t number) {
    const uastc_mode *mode = &modes[number];
    for (uint32_t byte = mode->code; byte <= UINT8_MAX; byte += 1u << mode->code_bits)
        tables.mode_of_byte[byte] = mode;
    if (number == SOLID_MODE) return;
    const partition *list = two_subsets;
    size_t count = COUNT_OF(two_subsets);
    if (mode->subsets == 1) list = one_subset, count = 1;
    if (mode->subsets == 3) list = three_subsets, count = COUNT_OF(three_subsets);
    if (number == 7) list = mode_7_subsets, count = COUNT_OF(mode_7_subsets);
    for (size_t i = 0; i < count; i++)
        tables.partitions[number][i] = study_partition(list[i], mode);
    uint32_t range = 1u << mode->endpoint_bits;
    for (uint32_t i = 0; i < mode->radix * range; i++)
        tables.bytes[number][i] = unquantize(mode, i % range, i / range);
}

static void fill_tables(void) {
    for (size_t number = 0; number < COUNT_OF(modes); number++) fill_tables_of(number);
}

/* Five trits or three quints are packed in one number. The last holds what is left. */
static ALWAYS_INLINE void read_digits(block_bits *bits, uint32_t radix, uint32_t count,
                                      uint8_t *digits) {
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

typedef struct uastc_block {
    const uastc_mode *mode; /* null: all of it has the first endpoint's colour */
    const known_partition *partition;
    uint32_t second_channel;          /* that the second plane is for */
    uint8_t endpoints[3][2][4];       /* each subset's low and high RGBA */
    uint8_t weights[2][BLOCK_TEXELS]; /* of each plane, from 0 to 64 */
} uastc_block;

static ALWAYS_INLINE void read_endpoints(block_bits *bits, uastc_block *out) {
    const uastc_mode *mode = out->mode;
    const uint8_t *bytes = tables.bytes[mode - modes];
    uint32_t count = 2u * mode->channels * mode->subsets;
    uint8_t values[MAX_ENDPOINT_VALUES] = {0};
    if (mode->radix > 1) read_digits(bits, mode->radix, count, values);
    for (uint32_t i = 0; i < count; i++)
        values[i] = bytes[values[i] << mode->endpoint_bits | block_take(bits, mode->endpoint_bits)];
    for (uint32_t i = 0; i < 2u * mode->subsets; i++) {
        const uint8_t *own = &values[i / 2 * 2 * mode->channels + i % 2];
        for (uint32_t c = 0; c < 4; c++) {
            uint32_t source = mode->channels == 2 ? c / 3 : c;
            out->endpoints[i / 2][i % 2][c] = source < mode->channels ? own[2 * source] : 255;
        }
    }
}

static ALWAYS_INLINE void read_weights(block_bits *bits, uastc_block *out) {
    static const uint8_t by_size[6][32] = {
        [1] = {0, 64},
        [2] = {0, 21, 43, 64},
        [3] = {0, 9, 18, 27, 37, 46, 55, 64},
        [4] = {0, 4, 8, 12, 17, 21, 25, 29, 35, 39, 43, 47, 52, 56, 60, 64},
        [5] = {0,  2,  4,  6,  8,  10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30,
               34, 36, 38, 40, 42, 44, 46, 48, 50, 52, 54, 56, 58, 60, 62, 64},
    };
    const uint32_t size = out->mode->weight_bits, anchors = out->partition->anchors;
    const bool is_dual = out->mode->planes == 2;
    for (int i = 0; i < BLOCK_TEXELS; i++) {
        uint32_t stored = size - (anchors >> i & 1);
        uint8_t first = out->weights[0][i] = by_size[size][block_take(bits, stored)];
        out->weights[1][i] = is_dual ? by_size[size][block_take(bits, stored)] : first;
    }
}

/* An invalid block is magenta. */
static void read_block(const uint8_t *block, uastc_block *out) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, fill_tables);
    *out = (uastc_block){.endpoints = {{{255, 0, 255, 255}}}};
    const uastc_mode *mode = tables.mode_of_byte[block[0]];
    if (!mode) return;
    block_bits bits = block_bits_of(block);
    block_take(&bits, mode->code_bits + mode->hint_bits);
    if (mode == &modes[SOLID_MODE]) {
        for (int c = 0; c < 4; c++) out->endpoints[0][0][c] = (uint8_t)block_take(&bits, 8);
        return;
    }
    uint32_t number = block_take(&bits, mode->subsets == 1 ? 0 : mode->subsets == 3 ? 4 : 5);
    out->partition = &tables.partitions[mode - modes][number];
    if (!out->partition->subsets) return;
    out->mode = mode;
    out->second_channel = mode->planes == 2 && mode->channels > 2 ? block_take(&bits, 2) : 3;
    read_endpoints(&bits, out);
    read_weights(&bits, out);
}

void decode_uastc(const uint8_t *block, uint8_t texels[BLOCK_TEXELS][4]) {
    uastc_block own;
    read_block(block, &own);
    for (int i = 0; i < BLOCK_TEXELS; i++) {
        int subset = own.mode ? own.partition->subsets[i] - '0' : 0;
        const uint8_t *low = own.endpoints[subset][0], *high = own.endpoints[subset][1];
        for (uint32_t c = 0; c < 4; c++) {
            uint32_t weight = own.weights[c == own.second_channel][i];
            texels[i][c] =
                (uint8_t)((257 * (low[c] * (64 - weight) + high[c] * weight) + 32) >> 14);
        }
    }
}

/* BC7 keeps the second plane in alpha. */
static lanes rotated(const uint8_t color[4], uint32_t second_channel) {
    uint8_t own[4];
    memcpy(own, color, sizeof own);
    own[second_channel] = color[3];
    own[3] = color[second_channel];
    return (lanes){own[0], own[1], own[2], own[3]};
}

static void write_as_bc7(const uastc_block *own, uint8_t *out) {
    if (!own->mode) {
        bc7_write_solid(own->endpoints[0][0], out);
        return;
    }
    bc7_block made = {own->mode->bc7_mode, own->partition->bc7_partition,
                      (uint8_t)((own->second_channel + 1) % 4)};
    const bc7_mode *mode = &bc7_modes[made.mode];
    for (int subset = 0; subset < mode->subsets; subset++) {
        for (int end = 0; end < 2; end++)
            made.endpoints[subset][end] = rotated(
                own->endpoints[own->partition->subset_of_bc7[subset]][end], own->second_channel);
        bc7_quantize(made.mode, made.endpoints[subset]);
    }
    uint16_t last = (uint16_t)((1 << mode->index_bits) - 1);
    for (int plane = 0; plane < 2; plane++)
        for (int i = 0; i < BLOCK_TEXELS; i++)
            made.indices[plane][i] = (uint8_t)((own->weights[plane][i] * last + 32) >> 6);
    bc7_write(&made, out);
}

void transcode_uastc(const uint8_t *block, uint8_t *out) {
    uastc_block own;
    read_block(block, &own);
    write_as_bc7(&own, out);
}

void transcode_opaque_uastc(const uint8_t *block, uint8_t *out) {
    uastc_block own;
    read_block(block, &own);
    for (int i = 0; i < 6; i++) own.endpoints[i / 2][i % 2][3] = 255;
    write_as_bc7(&own, out);
}
