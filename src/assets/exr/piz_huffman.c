#include "assets/exr/piz_huffman.h"

typedef struct msb_reader {
    byte_span data;
    uint64_t position;
} msb_reader;

/* At least the next 57 bits, from the top. Past the end they are zero. */
static inline uint64_t peek(const msb_reader *bits) {
    uint64_t start = bits->position / 8, window = 0;
    if (start + 8 <= bits->data.size)
        window = __builtin_bswap64(load_le64(bits->data.data + start));
    else
        for (uint64_t i = start; i < bits->data.size; i++)
            window |= (uint64_t)bits->data.data[i] << (56 - 8 * (i - start));
    return window << bits->position % 8;
}

static uint32_t take(msb_reader *bits, uint32_t count) {
    uint32_t value = (uint32_t)(peek(bits) >> (64 - count));
    bits->position += count;
    return value;
}

/* Six bits give a symbol's length, or a run of symbols that have no code. */
static bool read_lengths(piz_huffman *code, msb_reader *bits, uint32_t first, uint32_t last) {
    enum { SHORT_RUN = 59, LONG_RUN = 63 };
    uint32_t symbol = first;
    while (symbol <= last) {
        uint32_t length = take(bits, 6);
        if (length >= SHORT_RUN) {
            symbol += 2 + length - SHORT_RUN + (length == LONG_RUN ? take(bits, 8) : 0);
            continue;
        }
        if (length > PIZ_LONGEST_CODE) return false;
        code->lengths[symbol++] = (uint8_t)length;
        code->by_length[length].count++;
    }
    return symbol == last + 1;
}

static bool number_codes(piz_huffman *code) {
    uint64_t next = 0;
    uint32_t index = 0;
    for (uint32_t length = PIZ_LONGEST_CODE; length > 0; length--) {
        code->by_length[length].first_code = next;
        code->by_length[length].first_index = index;
        index += code->by_length[length].count;
        next += code->by_length[length].count;
        if (next > (uint64_t)1 << length) return false;
        next /= 2;
    }
    return true;
}

static void fill_tables(piz_huffman *code, uint32_t first, uint32_t last) {
    uint32_t placed[PIZ_LONGEST_CODE + 1] = {0};
    for (uint32_t symbol = first; symbol <= last; symbol++) {
        uint32_t length = code->lengths[symbol];
        if (length == 0) continue;
        uint32_t rank = placed[length]++;
        code->sorted[code->by_length[length].first_index + rank] = symbol;
        if (length > PIZ_LOOKUP_BITS) continue;
        uint32_t spare = PIZ_LOOKUP_BITS - length;
        uint32_t *entries = &code->lookup[(code->by_length[length].first_code + rank) << spare];
        for (uint32_t i = 0; i < 1u << spare; i++) entries[i] = symbol << 8 | length;
    }
}

/* PIZ_SYMBOLS if the bits are no code. */
static inline uint32_t take_symbol(const piz_huffman *code, msb_reader *bits) {
    uint64_t window = peek(bits);
    uint32_t entry = code->lookup[window >> (64 - PIZ_LOOKUP_BITS)];
    bits->position += entry & 0xFF;
    if (entry) return entry >> 8;
    for (uint32_t length = PIZ_LOOKUP_BITS + 1; length <= PIZ_LONGEST_CODE; length++) {
        uint64_t rank = (window >> (64 - length)) - code->by_length[length].first_code;
        if (rank >= code->by_length[length].count) continue;
        bits->position += length;
        return code->sorted[code->by_length[length].first_index + rank];
    }
    return PIZ_SYMBOLS;
}

static bool read_words(const piz_huffman *code, msb_reader bits, uint64_t end, uint32_t run_symbol,
                       uint16_t *words, size_t count) {
    for (size_t done = 0; done < count;) {
        uint32_t symbol = take_symbol(code, &bits);
        if (symbol < run_symbol) {
            words[done++] = (uint16_t)symbol;
            continue;
        }
        uint32_t repeats = take(&bits, 8);
        if (symbol != run_symbol || done == 0 || repeats > count - done || bits.position > end)
            return false;
        for (; repeats > 0; repeats--, done++) words[done] = words[done - 1];
    }
    return bits.position == end;
}

bool piz_huffman_decode(piz_huffman *code, byte_span data, uint16_t *words, size_t count) {
    enum { FIRST_SYMBOL = 0, LAST_SYMBOL = 4, BIT_COUNT = 12, HEAD_SIZE = 20 };
    byte_span head;
    if (!span_take(&data, HEAD_SIZE, &head)) return false;
    uint32_t first = load_le32(head.data + FIRST_SYMBOL), last = load_le32(head.data + LAST_SYMBOL);
    msb_reader bits = {data};
    if (last >= PIZ_SYMBOLS || !read_lengths(code, &bits, first, last) || !number_codes(code))
        return false;
    fill_tables(code, first, last);
    bits.position = (bits.position + 7) / 8 * 8;
    uint64_t end = bits.position + load_le32(head.data + BIT_COUNT);
    return end <= 8 * (uint64_t)data.size && read_words(code, bits, end, last, words, count);
}
