#include "assets/texture/basis_huffman.h"

#include "base/array.h"

/* At least the next 25 bits. */
static uint32_t peek(const basis_bits *bits) {
    uint64_t start = bits->position / 8;
    uint32_t window = 0;
    if (start + 4 <= bits->data.size)
        window = load_le32(bits->data.data + start);
    else
        for (uint64_t i = start; i < bits->data.size; i++)
            window |= (uint32_t)bits->data.data[i] << 8 * (i - start);
    return window >> bits->position % 8;
}

uint32_t basis_take(basis_bits *bits, uint32_t count) {
    uint32_t value = peek(bits) & ((1u << count) - 1);
    bits->position += count;
    return value;
}

uint32_t basis_take_vlc(basis_bits *bits, uint32_t chunk_bits) {
    uint32_t value = 0;
    for (uint32_t shift = 0; shift < 32; shift += chunk_bits) {
        value |= basis_take(bits, chunk_bits) << shift;
        if (!basis_take(bits, 1)) return value;
    }
    bits->damaged = true;
    return 0;
}

uint32_t basis_take_symbol(basis_bits *bits, const basis_huffman *code) {
    uint32_t window = peek(bits), entry = code->lookup[window % COUNT_OF(code->lookup)];
    bits->position += entry & 0xFF;
    if (entry) return entry >> 8;
    uint32_t rank = 0, shorter = 0; /* the rank is among the prefixes that no shorter code took */
    for (uint32_t length = 1; length <= BASIS_LONGEST_CODE; length++, window >>= 1) {
        rank = 2 * rank + (window & 1);
        if (rank < code->counts[length]) {
            bits->position += length;
            return code->sorted[shorter + rank];
        }
        rank -= code->counts[length];
        shorter += code->counts[length];
    }
    bits->damaged = true;
    return 0;
}

static void add_to_lookup(basis_huffman *out, uint32_t symbol, uint32_t code, uint32_t length) {
    uint32_t reversed = 0;
    for (uint32_t i = 0; i < length; i++) reversed = reversed << 1 | (code >> i & 1);
    for (size_t i = reversed; i < COUNT_OF(out->lookup); i += (size_t)1 << length)
        out->lookup[i] = symbol << 8 | length;
}

/* Numbers the codes as Deflate does. False if there are too many for their lengths. */
static bool build(const uint8_t *lengths, uint32_t count, basis_huffman *out) {
    memset(out->lookup, 0, sizeof out->lookup);
    memset(out->counts, 0, sizeof out->counts);
    uint32_t code = 0, placed = 0;
    for (uint32_t length = 1; length <= BASIS_LONGEST_CODE; length++, code *= 2) {
        for (uint32_t symbol = 0; symbol < count; symbol++) {
            if (lengths[symbol] != length) continue;
            if (code >> length) return false;
            if (length <= BASIS_LOOKUP_BITS) add_to_lookup(out, symbol, code, length);
            out->sorted[placed++] = (uint16_t)symbol;
            out->counts[length]++;
            code++;
        }
    }
    return true;
}

/* The code in which a table's lengths are sent. */
static bool take_length_code(basis_bits *bits, basis_huffman *out) {
    static const uint8_t order[] = {17, 18, 19, 20, 0,  8, 7,  9, 6,  10, 5,
                                    11, 4,  12, 3,  13, 2, 14, 1, 15, 16};
    uint8_t lengths[COUNT_OF(order)] = {0};
    uint32_t count = basis_take(bits, 5);
    if (count > COUNT_OF(order)) return false;
    for (uint32_t i = 0; i < count; i++) lengths[order[i]] = (uint8_t)basis_take(bits, 3);
    return build(lengths, COUNT_OF(order), out);
}

static bool take_lengths(basis_bits *bits, const basis_huffman *code, uint32_t count,
                         uint8_t *lengths) {
    static const struct {
        uint8_t extra_bits, shortest;
        bool repeats; /* the last length, rather than zero */
    } runs[] = {{3, 3, false}, {7, 11, false}, {2, 3, true}, {7, 7, true}};
    for (uint32_t done = 0; done < count;) {
        uint32_t symbol = basis_take_symbol(bits, code);
        if (symbol <= BASIS_LONGEST_CODE) {
            lengths[done++] = (uint8_t)symbol;
            continue;
        }
        uint32_t kind = symbol - (BASIS_LONGEST_CODE + 1);
        uint32_t run = runs[kind].shortest + basis_take(bits, runs[kind].extra_bits);
        if (run > count - done || (runs[kind].repeats && done == 0)) return false;
        memset(lengths + done, runs[kind].repeats ? lengths[done - 1] : 0, run);
        done += run;
    }
    return true;
}

void basis_take_table(basis_bits *bits, basis_huffman *out) {
    uint8_t lengths[BASIS_MAX_SYMBOLS];
    uint32_t count = basis_take(bits, 14);
    bool ok =
        count == 0 || (take_length_code(bits, out) && take_lengths(bits, out, count, lengths));
    if (!build(lengths, ok ? count : 0, out) || !ok) bits->damaged = true;
}
