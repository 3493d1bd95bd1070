/* Decoding BC6H. */
#include "base/half.h"
#include "texture/bptc.h"

#include <pthread.h>

typedef struct bc6h_mode {
    uint8_t subsets;
    uint8_t base_bits, delta_bits[3]; /* with as many bits as the base, a value is no delta */
    /* The header's fields in order. Each has a channel, an endpoint from w to z, and its bit or its
     * first and last bits in hexadecimal. */
    const char *layout;
} bc6h_mode;

enum { MODE_CODES = 32, MOST_FIELDS = 24 };

/* clang-format off */
static const bc6h_mode modes[MODE_CODES] = {
    [0] = {2, 10, {5, 5, 5}, "gy4 by4 bz4 rw09 gw09 bw09 rx04 gz4 gy03 gx04 bz0 gz03 bx04 bz1 by03 "
                             "ry04 bz2 rz04 bz3"},
    [1] = {2, 7, {6, 6, 6}, "gy5 gz45 rw06 bz01 by4 gw06 by5 bz2 gy4 bw06 bz3 bz54 rx05 gy03 gx05 "
                            "gz03 bx05 by03 ry05 rz05"},
    [2] = {2, 11, {5, 4, 4}, "rw09 gw09 bw09 rx04 rwA gy03 gx03 gwA bz0 gz03 bx03 bwA bz1 by03 "
                             "ry04 bz2 rz04 bz3"},
    [6] = {2, 11, {4, 5, 4}, "rw09 gw09 bw09 rx03 rwA gz4 gy03 gx04 gwA gz03 bx03 bwA bz1 by03 "
                             "ry03 bz0 bz2 rz03 gy4 bz3"},
    [10] = {2, 11, {4, 4, 5}, "rw09 gw09 bw09 rx03 rwA by4 gy03 gx03 gwA bz0 gz03 bx04 bwA by03 "
                              "ry03 bz12 rz03 bz43"},
    [14] = {2, 9, {5, 5, 5}, "rw08 by4 gw08 gy4 bw08 bz4 rx04 gz4 gy03 gx04 bz0 gz03 bx04 bz1 by03 "
                             "ry04 bz2 rz04 bz3"},
    [18] = {2, 8, {6, 5, 5}, "rw07 gz4 by4 gw07 bz2 gy4 bw07 bz34 rx05 gy03 gx04 bz0 gz03 bx04 bz1 "
                             "by03 ry05 rz05"},
    [22] = {2, 8, {5, 6, 5}, "rw07 bz0 by4 gw07 gy54 bw07 gz5 bz4 rx04 gz4 gy03 gx05 gz03 bx04 bz1 "
                             "by03 ry04 bz2 rz04 bz3"},
    [26] = {2, 8, {5, 5, 6}, "rw07 bz1 by4 gw07 by5 gy4 bw07 bz54 rx04 gz4 gy03 gx04 bz0 gz03 bx05 "
                             "by03 ry04 bz2 rz04 bz3"},
    [30] = {2, 6, {6, 6, 6}, "rw05 gz4 bz01 by4 gw05 gy5 by5 bz2 gy4 bw05 gz5 bz3 bz54 rx05 gy03 "
                             "gx05 gz03 bx05 by03 ry05 rz05"},
    [3] = {1, 10, {10, 10, 10}, "rw09 gw09 bw09 rx09 gx09 bx09"},
    [7] = {1, 11, {9, 9, 9}, "rw09 gw09 bw09 rx08 rwA gx08 gwA bx08 bwA"},
    [11] = {1, 12, {8, 8, 8}, "rw09 gw09 bw09 rx07 rwBA gx07 gwBA bx07 bwBA"},
    [15] = {1, 16, {4, 4, 4}, "rw09 gw09 bw09 rx03 rwFA gx03 gwFA bx03 bwFA"},
};
/* clang-format on */

/* Rising bits of one value. */
typedef struct field {
    uint8_t endpoint, channel, shift, size;
} field;

static field fields[MODE_CODES][MOST_FIELDS + 1]; /* each list ends with an empty one */

static uint8_t hex_digit(char digit) {
    return (uint8_t)(digit <= '9' ? digit - '0' : digit - 'A' + 10);
}

static void parse_layout(const char *text, field *out) {
    while (*text) {
        size_t length = strcspn(text, " ");
        uint8_t endpoint = (uint8_t)(text[1] - 'w');
        uint8_t channel = text[0] == 'r' ? 0 : text[0] == 'g' ? 1 : 2;
        uint8_t first = hex_digit(text[2]), last = hex_digit(text[length - 1]);
        for (; first > last; first--) *out++ = (field){endpoint, channel, first, 1};
        *out++ = (field){endpoint, channel, first, (uint8_t)(last - first + 1)};
        text += length + (text[length] == ' ');
    }
}

static void parse_layouts(void) {
    for (size_t code = 0; code < MODE_CODES; code++)
        if (modes[code].layout) parse_layout(modes[code].layout, fields[code]);
}

static int32_t low_bits(int32_t value, uint32_t bits, bool is_signed) {
    int32_t sign = is_signed ? 1 << (bits - 1) : 0;
    return ((value & ((1 << bits) - 1)) ^ sign) - sign;
}

/* To 16 bits, or 15 and a sign. */
static int32_t unquantize(int32_t value, uint32_t bits, bool is_signed) {
    if (bits == 16 || value == 0) return value;
    int32_t size = value < 0 ? -value : value, range = 1 << (bits - is_signed);
    int32_t wide = size >= range - 1 ? 0xFFFF >> is_signed : ((size << 16) + 0x8000) >> bits;
    return value < 0 ? -wide : wide;
}

static void read_endpoints(block_bits *bits, uint32_t code, bool is_signed, int32_t out[4][3]) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, parse_layouts);
    const bc6h_mode *mode = &modes[code];
    for (const field *f = fields[code]; f->size > 0; f++)
        out[f->endpoint][f->channel] |= (int32_t)(block_take(bits, f->size) << f->shift);
    for (int c = 0; c < 3; c++) {
        int32_t base = out[0][c];
        for (int i = 0; i < 2 * mode->subsets; i++) {
            int32_t value = out[i][c];
            if (i > 0 && mode->delta_bits[c] < mode->base_bits)
                value = base + low_bits(value, mode->delta_bits[c], true);
            out[i][c] =
                unquantize(low_bits(value, mode->base_bits, is_signed), mode->base_bits, is_signed);
        }
    }
}

/* The scaling stops short of infinity, but for the lowest signed value. */
static uint16_t half_of(int32_t value, bool is_signed) {
    if (!is_signed) return (uint16_t)(value * 31 >> 6);
    return (uint16_t)(value < 0 ? HALF_SIGN | -value * 31 >> 5 : value * 31 >> 5);
}

static inline void decode(const uint8_t *block, bool is_signed, uint16_t texels[BLOCK_TEXELS][4]) {
    block_bits bits = block_bits_of(block);
    uint32_t code = block_take(&bits, block[0] & 2 ? 5 : 2), subsets = modes[code].subsets;
    int32_t endpoints[4][3] = {0}; /* a reserved mode is black */
    read_endpoints(&bits, code, is_signed, endpoints);
    uint32_t partition = subsets == 2 ? block_take(&bits, 5) : 0;
    uint8_t weights[BLOCK_TEXELS];
    bptc_read_weights(&bits, subsets == 2 ? 3 : 4, MAX(subsets, 1), partition, weights);
    const char *pattern = bptc_pattern(MAX(subsets, 1), partition);
    for (int i = 0; i < BLOCK_TEXELS; i++) {
        const int32_t *low = endpoints[pattern[i] == '1' ? 2 : 0];
        const int32_t *high = endpoints[pattern[i] == '1' ? 3 : 1];
        for (int c = 0; c < 3; c++)
            texels[i][c] =
                half_of((low[c] * (64 - weights[i]) + high[c] * weights[i] + 32) >> 6, is_signed);
        texels[i][3] = HALF_ONE;
    }
}

void decode_bc6h(const uint8_t *block, uint16_t texels[BLOCK_TEXELS][4]) {
    decode(block, false, texels);
}

void decode_bc6h_signed(const uint8_t *block, uint16_t texels[BLOCK_TEXELS][4]) {
    decode(block, true, texels);
}
