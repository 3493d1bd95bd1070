#include "assets/gltf/meshopt.h"

#include "base/array.h"
#include "base/lanes.h"

enum { GROUP = 16, MOST_IN_BLOCK = 256, BLOCK_BYTES = 8192, MAX_STRIDE = 256, SHORTEST_TAIL = 24 };
enum { CONTROL_ZEROS = 2, CONTROL_LITERAL = 3 };
enum { CHANNEL_BYTES, CHANNEL_SHORTS, CHANNEL_XOR };

/* A delta with all its bits set follows as a byte. A group reads at most as much as the tail holds,
 * so it is safe wherever it starts before that. Returns its end. */
static ALWAYS_INLINE const uint8_t *read_packed(const uint8_t *in, uint32_t bits, uint8_t *out) {
    const uint8_t *whole = in + GROUP * bits / 8;
    const uint32_t sentinel = (1u << bits) - 1;
    for (uint32_t i = 0; i < GROUP; i++) {
        uint32_t place = i * bits % 8;
        uint32_t delta = in[i * bits / 8] >> (bits == 1 ? place : 8 - bits - place) & sentinel;
        uint8_t escaped = *whole;
        out[i] = delta == sentinel ? escaped : (uint8_t)delta;
        whole += delta == sentinel;
    }
    return whole;
}

static const uint8_t *read_group(const uint8_t *in, uint32_t coding, uint8_t *out) {
    switch (coding) {
    case 0: memset(out, 0, GROUP); return in;
    case 1: return read_packed(in, 1, out);
    case 2: return read_packed(in, 2, out);
    case 3: return read_packed(in, 4, out);
    default: memcpy(out, in, GROUP); return in + GROUP;
    }
}

/* The deltas of one byte of each element of a block. */
static bool read_deltas(byte_span *rest, uint32_t control, size_t count, uint8_t *out) {
    byte_span part;
    if (control == CONTROL_ZEROS) return memset(out, 0, count), true;
    if (control == CONTROL_LITERAL)
        return span_take(rest, count, &part) && (memcpy(out, part.data, count), true);
    size_t groups = DIVIDE_UP(count, GROUP);
    if (!span_take(rest, DIVIDE_UP(groups, 4), &part)) return false;
    for (size_t i = 0; i < groups; i++) {
        uint32_t coding = control + (part.data[i / 4] >> i % 4 * 2 & 3);
        size_t size = (size_t)(read_group(rest->data, coding, out + GROUP * i) - rest->data);
        if (size > rest->size) return false;
        *rest = span_skip(*rest, size);
    }
    return true;
}

/* Undoes the zigzag of each field of a word and adds it, with no carry between fields. */
static ALWAYS_INLINE uint32_t add_fields(uint32_t value, uint32_t zigzag, uint32_t bits) {
    const uint32_t full = (1u << bits) - 1, lows = UINT32_MAX / full, highs = lows << (bits - 1);
    uint32_t delta = (zigzag >> 1 & ~highs) ^ (zigzag & lows) * full;
    return ((value & ~highs) + (delta & ~highs)) ^ ((value ^ delta) & highs);
}

/* A channel is four bytes of each element. `last` is its value in the element before. */
static bool read_channel(byte_span *rest, uint32_t controls, uint32_t mode, size_t count,
                         size_t stride, uint32_t *last, uint8_t *out) {
    uint8_t deltas[4][MOST_IN_BLOCK];
    for (int i = 0; i < 4; i++)
        if (!read_deltas(rest, controls >> 2 * i & 3, count, deltas[i])) return false;
    uint32_t value = *last, turn = mode >> 4;
    for (size_t i = 0; i < count; i++) {
        uint32_t delta = deltas[0][i] | (uint32_t)deltas[1][i] << 8 | (uint32_t)deltas[2][i] << 16 |
                         (uint32_t)deltas[3][i] << 24;
        value = mode == CHANNEL_BYTES    ? add_fields(value, delta, 8)
                : mode == CHANNEL_SHORTS ? add_fields(value, delta, 16)
                                         : value ^ (delta >> turn | delta << (32 - turn) % 32);
        memcpy(out + i * stride, &value, sizeof value);
    }
    *last = value;
    return true;
}

bool decode_meshopt_attributes(byte_span stream, size_t count, size_t stride, uint8_t *out) {
    size_t channels = stride / 4, tail = MAX(stride + channels, SHORTEST_TAIL);
    if (stream.size < 1 + tail) return false;
    byte_span rest = {stream.data + 1, stream.size - 1 - tail}, controls;
    const uint8_t *modes = stream.data + stream.size - channels;
    uint32_t last[MAX_STRIDE / 4];
    memcpy(last, modes - stride, stride);
    for (size_t c = 0; c < channels; c++)
        if (modes[c] > CHANNEL_SHORTS && modes[c] % 16 != CHANNEL_XOR) return false;

    size_t most = MIN(BLOCK_BYTES / stride / GROUP * GROUP, MOST_IN_BLOCK);
    for (size_t done = 0; done < count; done += most) {
        if (!span_take(&rest, channels, &controls)) return false;
        for (size_t c = 0; c < channels; c++)
            if (!read_channel(&rest, controls.data[c], modes[c], MIN(count - done, most), stride,
                              &last[c], out + done * stride + 4 * c))
                return false;
    }
    return rest.size == 0;
}

/* From YCoCg. The highest bit that is set in alpha tells how many the others have. */
static ALWAYS_INLINE void decode_color(uint8_t *color, size_t size) {
    int32_t in[4], sign = 1 << (8 * size - 1);
    for (size_t c = 0; c < 4; c++) in[c] = size == 1 ? color[c] : load_le16(color + 2 * c);
    int32_t full = (int32_t)(UINT32_MAX >> __builtin_clz((uint32_t)in[3] | 1));
    int32_t y = in[0], co = (in[1] ^ sign) - sign, cg = (in[2] ^ sign) - sign;
    int32_t alpha = in[3] & full >> 1;
    const int32_t values[] = {y + co - cg, y + cg, y - co - cg, alpha << 1 | (alpha & 1)};
    float scale = (float)(2 * sign - 1) / (float)full;
    for (size_t c = 0; c < 4; c++) {
        uint16_t value = (uint16_t)((float)MIN(MAX(values[c], 0), full) * scale + 0.5f);
        memcpy(color + c * size, &value, size);
    }
}

void decode_meshopt_colors(uint8_t *colors, size_t count, size_t stride) {
    for (uint8_t *color = colors; color < colors + count * stride; color += stride) {
        if (stride == 4)
            decode_color(color, 1);
        else
            decode_color(color, 2);
    }
}
