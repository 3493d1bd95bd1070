#include "texture/bc7_write.h"

enum { ALPHA = 3 };

/* 2 to the power of each channel's bits, with any P-bit. A missing alpha is taken as a byte. */
static ALWAYS_INLINE lanes ranges_of(const bc7_mode *mode) {
    uint32_t has_p = mode->p_bits > 0;
    float color = (float)(1 << (mode->color_bits + has_p));
    return (lanes){color, color, color,
                   mode->alpha_bits ? (float)(1 << (mode->alpha_bits + has_p)) : 256};
}

/* The nearest byte whose code is `p` more than a multiple of `step`. */
static ALWAYS_INLINE lanes nearest_byte(lanes value, lanes ranges, float step, float p) {
    lanes steps = (value * (ranges - 1) * (1.0f / 255) - p) * (1 / step) + 0.5f;
    lanes code = lanes_truncate(lanes_min(lanes_max(steps, lanes_of(0)), ranges / step - 1));
    lanes shift = 256 / ranges;
    return lanes_truncate((code * step + p) * (shift + shift * shift * (1.0f / 256)));
}

static ALWAYS_INLINE float cost_of(lanes wanted, lanes got, bool has_alpha) {
    bool is_extreme = wanted[ALPHA] < 0.5f || wanted[ALPHA] > 254.5f;
    lanes weights = {1, 1, 1, !has_alpha ? 0 : is_extreme ? 1e6f : 1};
    return lanes_sum((got - wanted) * (got - wanted) * weights);
}

void bc7_quantize(uint32_t number, lanes endpoints[2]) {
    const bc7_mode *mode = &bc7_modes[number];
    lanes ranges = ranges_of(mode);
    if (mode->p_bits == 0) {
        for (int i = 0; i < 2; i++) endpoints[i] = nearest_byte(endpoints[i], ranges, 1, 0);
        return;
    }
    lanes choices[2][2];
    float gains[2]; /* from setting the bit */
    for (int i = 0; i < 2; i++) {
        for (int p = 0; p < 2; p++) choices[i][p] = nearest_byte(endpoints[i], ranges, 2, (float)p);
        gains[i] = cost_of(endpoints[i], choices[i][0], mode->alpha_bits > 0) -
                   cost_of(endpoints[i], choices[i][1], mode->alpha_bits > 0);
    }
    for (int i = 0; i < 2; i++)
        endpoints[i] = choices[i][(mode->p_bits == 1 ? gains[0] + gains[1] : gains[i]) > 0];
}

/* Fields come in at the top, so the first is at the bottom once there are 128 bits. `count` is
 * from 1 to 63. */
static ALWAYS_INLINE void put(block_bits *bits, uint64_t value, uint32_t count) {
    bits->low = bits->low >> count | bits->high << (64 - count);
    bits->high = bits->high >> count | value << (64 - count);
}

/* An anchor's index has no highest bit. Where it would need one, the line is turned round. */
static ALWAYS_INLINE void orient(bc7_block *block, const bc7_mode *mode, uint32_t plane) {
    const char *pattern = bptc_pattern(mode->subsets, block->partition);
    uint8_t last = (uint8_t)((1 << bc7_index_bits(block, plane)) - 1);
    uint8_t *indices = block->indices[plane];
    lane_tests own = plane ? (lane_tests){0, 0, 0, -1}
                           : (lane_tests){-1, -1, -1, mode->second_index_bits ? 0 : -1};
    for (uint32_t subset = 0; subset < mode->subsets; subset++) {
        if (indices[bptc_anchor(mode->subsets, block->partition, subset)] <= last / 2) continue;
        lanes *ends = block->endpoints[subset], first = ends[0];
        ends[0] = lanes_choose(own, ends[1], first);
        ends[1] = lanes_choose(own, first, ends[1]);
        for (int i = 0; i < BLOCK_TEXELS; i++)
            indices[i] ^= pattern[i] == (char)('0' + subset) ? last : 0;
    }
}

static ALWAYS_INLINE void put_endpoints(block_bits *bits, const bc7_block *block,
                                        const bc7_mode *mode) {
    lane_tests bytes[6];
    uint32_t count = 2u * mode->subsets;
    for (uint32_t i = 0; i < count; i++)
        bytes[i] = __builtin_convertvector(block->endpoints[i / 2][i % 2], lane_tests);
    for (int c = 0; c < (mode->alpha_bits ? 4 : 3); c++) {
        uint32_t size = c < ALPHA ? mode->color_bits : mode->alpha_bits;
        for (uint32_t i = 0; i < count; i++) put(bits, (uint32_t)bytes[i][c] >> (8 - size), size);
    }
    for (uint32_t i = 0; i < count; i++)
        if (mode->p_bits > i % 2) put(bits, bytes[i][0] >> (7 - mode->color_bits) & 1, 1);
}

static ALWAYS_INLINE void put_indices(block_bits *bits, const uint8_t indices[BLOCK_TEXELS],
                                      uint32_t size, uint32_t anchors) {
    uint64_t all = 0;
    uint32_t count = 0;
    for (int i = 0; i < BLOCK_TEXELS; i++) {
        all |= (uint64_t)indices[i] << count;
        count += size - (anchors >> i & 1);
    }
    put(bits, all, count);
}

void bc7_write(bc7_block *block, uint8_t *out) {
    const bc7_mode *mode = &bc7_modes[block->mode];
    orient(block, mode, 0);
    if (mode->second_index_bits) orient(block, mode, 1);
    block_bits bits = {0};
    put(&bits, 1u << block->mode, block->mode + 1u);
    if (mode->partition_bits) put(&bits, block->partition, mode->partition_bits);
    if (mode->rotation_bits) put(&bits, block->rotation, mode->rotation_bits);
    if (mode->selection_bits) put(&bits, block->selection, mode->selection_bits);
    put_endpoints(&bits, block, mode);
    put_indices(&bits, block->indices[block->selection], mode->index_bits,
                bptc_anchors(mode->subsets, block->partition));
    if (mode->second_index_bits)
        put_indices(&bits, block->indices[!block->selection], mode->second_index_bits, 1);
    memcpy(out, &bits, sizeof bits); /* the host is little-endian */
}

/* Mode 5 holds every other byte. A third of the way to the next one gives those between. */
void bc7_write_solid(const uint8_t color[4], uint8_t *out) {
    bc7_block block = {.mode = 5};
    for (int c = 0; c < 4; c++) {
        bool is_held = c == ALPHA || replicate_bits(color[c] >> 1, 7) == color[c];
        int toward_middle = is_held ? 0 : color[c] < 128 ? 1 : -1;
        block.endpoints[0][0][c] = (float)(color[c] - toward_middle);
        block.endpoints[0][1][c] = (float)(color[c] + toward_middle);
    }
    memset(block.indices[0], 1, BLOCK_TEXELS);
    bc7_write(&block, out);
}
