#include "assets/texture/basis_lz.h"

#include "assets/texture/basis_huffman.h"
#include "base/array.h"
#include "base/error.h"
#include "base/parallel.h"
#include "texture/blocks.h"

#include <diorama/material.h>
#include <diorama/memory.h>

enum {
    MAX_ENTRIES = 1 << 16,
    MAX_HISTORY = 1 << 13,
    MAX_COLUMNS = DIO_MAX_TEXTURE_SIZE / BLOCK_SIDE
};
enum { CODE_PREDICTORS, CODE_ENDPOINT_DELTAS, CODE_SELECTORS, CODE_SELECTOR_RUNS, CODE_COUNT };
enum { FROM_LEFT, FROM_ABOVE, FROM_ABOVE_LEFT, FROM_DELTA };

/* What all slices share. */
typedef struct codebooks {
    uint32_t endpoint_count, selector_count, history_size;
    uint8_t endpoints[MAX_ENTRIES][4], selectors[MAX_ENTRIES][4]; /* the halves of etc1s_block */
    basis_huffman codes[CODE_COUNT];
} codebooks;

typedef struct slice {
    basis_bits bits;
    uint8_t predictors[MAX_COLUMNS / 2]; /* two bits for each block of a 2 x 2 group */
    uint8_t last_predictors;
    uint64_t predictor_repeats, selector_repeats;
    uint16_t endpoints[2][MAX_COLUMNS]; /* of even rows and odd ones */
    uint32_t last_endpoint;
    uint16_t history[MAX_HISTORY]; /* recent selectors, roughly the most used first */
    uint32_t history_cursor;
} slice;

typedef struct workspace {
    const texture_file *file;
    uint8_t *const *out;
    const uint8_t *images; /* the descriptor of each level */
    const char *damage[TEXTURE_MAX_LEVELS][2];
    codebooks books;
    slice slices[]; /* for each level, that of colour and any of alpha */
} workspace;

enum { HEAD_SIZE = 20, IMAGE_SIZE = 20 };

/* Each value is a difference from the last entry's, whose size picks the colour's code. */
static bool read_endpoints(byte_span data, codebooks *books) {
    enum { INTENSITY = 3 };
    basis_bits bits = {data};
    for (int i = 0; i < CODE_COUNT; i++) basis_take_table(&bits, &books->codes[i]);
    bool grey = basis_take(&bits, 1);
    uint8_t entry[4] = {16, 16, 16, 0};
    for (uint32_t i = 0; i < books->endpoint_count; i++) {
        entry[INTENSITY] =
            (entry[INTENSITY] + basis_take_symbol(&bits, &books->codes[INTENSITY])) & 7;
        for (int c = 0; c < (grey ? 1 : 3); c++) {
            const basis_huffman *code = &books->codes[(entry[c] > 9) + (entry[c] > 21)];
            entry[c] = (entry[c] + basis_take_symbol(&bits, code)) & 31;
        }
        if (grey) entry[1] = entry[2] = entry[0];
        memcpy(books->endpoints[i], entry, sizeof entry);
    }
    return books->endpoint_count > 0 && basis_bits_ok(&bits);
}

static bool read_selectors(byte_span data, codebooks *books) {
    basis_bits bits = {data};
    if (basis_take(&bits, 2) != 0) return false;
    bool raw = basis_take(&bits, 1);
    if (!raw) basis_take_table(&bits, &books->codes[0]);
    for (uint32_t i = 0; i < books->selector_count; i++)
        for (int row = 0; row < BLOCK_SIDE; row++)
            books->selectors[i][row] =
                (uint8_t)(raw || i == 0 ? basis_take(&bits, 8)
                                        : basis_take_symbol(&bits, &books->codes[0]) ^
                                              books->selectors[i - 1][row]);
    return books->selector_count > 0 && basis_bits_ok(&bits);
}

static bool read_slice_codes(byte_span data, codebooks *books) {
    basis_bits bits = {data};
    for (int i = 0; i < CODE_COUNT; i++) basis_take_table(&bits, &books->codes[i]);
    books->history_size = basis_take(&bits, 13);
    return basis_bits_ok(&bits);
}

static uint8_t take_predictors(const codebooks *books, slice *s) {
    enum { REPEAT = 256, SHORTEST_RUN = 3 };
    if (s->predictor_repeats == 0) {
        uint32_t symbol = basis_take_symbol(&s->bits, &books->codes[CODE_PREDICTORS]);
        if (symbol != REPEAT) return s->last_predictors = (uint8_t)symbol;
        s->predictor_repeats = (uint64_t)basis_take_vlc(&s->bits, 4) + SHORTEST_RUN;
    }
    s->predictor_repeats--;
    return s->last_predictors;
}

/* This and take_selector give an index past the codebook if the data is damaged. */
static uint32_t take_endpoint(const codebooks *books, slice *s, uint32_t x, uint32_t y) {
    if (x % 2 == 0 && y % 2 == 0) s->predictors[x / 2] = take_predictors(books, s);
    const uint16_t *above = s->endpoints[~y & 1];
    switch (s->predictors[x / 2] >> (y % 2 * 4 + x % 2 * 2) & 3) {
    case FROM_LEFT: return x > 0 ? s->last_endpoint : MAX_ENTRIES;
    case FROM_ABOVE: return y > 0 ? above[x] : MAX_ENTRIES;
    case FROM_ABOVE_LEFT: return x > 0 && y > 0 ? above[x - 1] : MAX_ENTRIES;
    default: break;
    }
    uint32_t sum =
        s->last_endpoint + basis_take_symbol(&s->bits, &books->codes[CODE_ENDPOINT_DELTAS]);
    return sum < books->endpoint_count ? sum : sum - books->endpoint_count;
}

/* New selectors take turns in the history's second half. */
static void remember_selector(const codebooks *books, slice *s, uint32_t selector) {
    s->history[s->history_cursor++] = (uint16_t)selector;
    if (s->history_cursor >= books->history_size) s->history_cursor = books->history_size / 2;
}

/* One that is used again moves halfway to the front. */
static uint32_t recall_selector(const codebooks *books, slice *s, uint32_t place) {
    if (place >= books->history_size) return MAX_ENTRIES;
    uint16_t selector = s->history[place];
    s->history[place] = s->history[place / 2];
    s->history[place / 2] = selector;
    return selector;
}

/* The symbols are the codebook's entries, the history's places, and a run of its first place. */
static uint32_t take_selector(const codebooks *books, slice *s) {
    enum { LONG_RUN = 63, SHORTEST_RUN = 3 };
    if (s->selector_repeats == 0) {
        uint32_t symbol = basis_take_symbol(&s->bits, &books->codes[CODE_SELECTORS]);
        if (symbol < books->selector_count) {
            remember_selector(books, s, symbol);
            return symbol;
        }
        uint32_t place = symbol - books->selector_count;
        if (place != books->history_size) return recall_selector(books, s, place);
        uint64_t run = basis_take_symbol(&s->bits, &books->codes[CODE_SELECTOR_RUNS]);
        s->selector_repeats = (run == LONG_RUN ? basis_take_vlc(&s->bits, 7) : run) + SHORTEST_RUN;
    }
    s->selector_repeats--;
    return recall_selector(books, s, 0);
}

static bool read_slice(const codebooks *books, slice *s, byte_span data, uint32_t columns,
                       uint32_t rows, size_t stride, uint8_t *out) {
    memset(s, 0, sizeof *s);
    s->bits.data = data;
    s->history_cursor = books->history_size / 2;
    size_t at = 0;
    for (uint32_t y = 0; y < rows && basis_bits_ok(&s->bits); y++) {
        for (uint32_t x = 0; x < columns; x++, at += stride) {
            uint32_t endpoint = take_endpoint(books, s, x, y);
            uint32_t selector = take_selector(books, s);
            if (endpoint >= books->endpoint_count || selector >= books->selector_count)
                return false;
            s->last_endpoint = s->endpoints[y & 1][x] = (uint16_t)endpoint;
            memcpy(out + at, books->endpoints[endpoint], 4);
            memcpy(out + at + offsetof(etc1s_block, selectors), books->selectors[selector], 4);
        }
    }
    return basis_bits_ok(&s->bits);
}

/* These two return the name of the part that is damaged, or null. */
static const char *read_global_data(workspace *work) {
    byte_span rest = work->file->global_data, head, images, endpoints, selectors, codes;
    if (!span_take(&rest, HEAD_SIZE, &head) ||
        !span_take(&rest, IMAGE_SIZE * work->file->level_count, &images) ||
        !span_take(&rest, load_le32(head.data + 4), &endpoints) ||
        !span_take(&rest, load_le32(head.data + 8), &selectors) ||
        !span_take(&rest, load_le32(head.data + 12), &codes))
        return "global data";
    work->images = images.data;
    work->books.endpoint_count = load_le16(head.data);
    work->books.selector_count = load_le16(head.data + 2);
    if (!read_endpoints(endpoints, &work->books)) return "endpoint codebook";
    if (!read_selectors(selectors, &work->books)) return "selector codebook";
    return read_slice_codes(codes, &work->books) ? NULL : "Huffman table";
}

static size_t slices_in_level(const texture_file *file) {
    return file->format == TEXTURE_ETC1S_ALPHA ? 2 : 1;
}

static const char *read_part(workspace *work, uint32_t level, size_t part) {
    enum { IS_P_FRAME = 2 };
    const texture_file *file = work->file;
    const uint8_t *image = work->images + IMAGE_SIZE * level, *place = image + 4 + 8 * part;
    if (load_le32(image) & IS_P_FRAME) return "image descriptor";
    uint32_t columns = DIVIDE_UP(texture_level_side(file->width, level), BLOCK_SIDE);
    uint32_t rows = DIVIDE_UP(texture_level_side(file->height, level), BLOCK_SIDE);
    size_t count = slices_in_level(file);
    byte_span data;
    if (span_slice(file->levels[level], load_le32(place), load_le32(place + 4), &data) &&
        read_slice(&work->books, &work->slices[level * count + part], data, columns, rows,
                   count * sizeof(etc1s_block), work->out[level] + part * sizeof(etc1s_block)))
        return NULL;
    return part == 0 ? "colour slice" : "alpha slice";
}

static void read_parts(void *context, size_t begin, size_t end) {
    workspace *work = context;
    for (size_t i = begin, count = slices_in_level(work->file); i < end; i++)
        work->damage[i / count][i % count] = read_part(work, (uint32_t)(i / count), i % count);
}

bool basis_lz_decompress(const texture_file *file, uint32_t level_count, uint8_t *const *out,
                         dio_error *error) {
    size_t each = slices_in_level(file), count = level_count * each;
    workspace *work = dio_malloc(sizeof *work + count * sizeof(slice));
    if (!work) return error_no_memory(error);
    work->file = file;
    work->out = out;
    const char *damaged = read_global_data(work);
    if (!damaged) parallel_for(count, texture_level_grain(file), read_parts, work);
    for (size_t i = 0; !damaged && i < count; i++) damaged = work->damage[i / each][i % each];
    dio_free(work);
    return !damaged || error_set(error, DIO_ERROR_FORMAT, "the BasisLZ %s is damaged", damaged);
}
