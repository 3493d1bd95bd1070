#include "assets/exr/piz.h"

#include "assets/exr/piz_huffman.h"
#include "base/array.h"
#include "base/error.h"

#include <diorama/memory.h>

enum { WORD_COUNT = 1 << 16 };

typedef struct piz_tables {
    uint16_t used[WORD_COUNT]; /* the words that occur, in order */
    uint32_t used_count;
    piz_huffman huffman;
} piz_tables;

/* A bitmap, cut to the bytes that are not zero, marks the words that occur. Zero always does. */
static bool read_used_words(byte_span *rest, piz_tables *tables) {
    byte_span range, bitmap;
    if (!span_take(rest, 4, &range)) return false;
    uint32_t first = load_le16(range.data), last = load_le16(range.data + 2);
    if (last >= WORD_COUNT / 8 || !span_take(rest, first <= last ? last - first + 1 : 0, &bitmap))
        return false;
    tables->used_count = 1;
    for (size_t i = 0; i < 8 * bitmap.size; i++) {
        uint16_t word = (uint16_t)(8 * first + i);
        if (word > 0 && bitmap.data[i / 8] >> i % 8 & 1) tables->used[tables->used_count++] = word;
    }
    return true;
}

/* Turns a mean and a difference back into two values: signed if they fit 14 bits, else modular. */
static inline void unlift(uint16_t *a, uint16_t *b, bool modular) {
    if (modular) {
        uint16_t second = (uint16_t)(*a - *b / 2);
        *a = (uint16_t)(second + *b + 0x8000);
        *b = second;
    } else {
        int difference = (int16_t)*b;
        *a = (uint16_t)(*a + ((difference + 1) >> 1));
        *b = (uint16_t)(*a - difference);
    }
}

/* One level of the inverse Haar transform, on every step-th word of a plane whose pixels are
 * `stride` words apart. A last row or column with no partner is transformed one way only. */
static void unlift_level(uint16_t *plane, size_t width, size_t height, size_t stride, size_t step,
                         bool modular) {
    size_t columns = width / step, rows = height / step;
    size_t across = step * stride, down = across * width;
    for (size_t y = 0; y < rows; y++) {
        uint16_t *row = plane + y * down;
        if (y % 2 == 0 && y + 1 < rows)
            for (size_t x = 0; x < columns; x++)
                unlift(&row[x * across], &row[x * across + down], modular);
        for (size_t x = 0; x + 1 < columns; x += 2)
            unlift(&row[x * across], &row[(x + 1) * across], modular);
    }
}

static void invert_wavelet(uint16_t *plane, const exr_chunk *chunk, size_t stride, bool modular) {
    size_t coarsest = 1;
    while (2 * coarsest <= MIN(chunk->width, chunk->height)) coarsest *= 2;
    for (size_t step = coarsest / 2; step > 0; step /= 2)
        unlift_level(plane, chunk->width, chunk->height, stride, step, modular);
}

/* Each channel is whole in `words`, and a 32-bit one is two interleaved planes. */
static void restore_channel(const piz_tables *tables, const exr_header *header,
                            const exr_chunk *chunk, const exr_channel *channel, uint16_t *words,
                            uint8_t *rows) {
    size_t width = chunk->width, stride = channel->size / 2;
    words += width * chunk->height * channel->offset / 2;
    for (size_t i = 0; i < stride; i++)
        invert_wavelet(words + i, chunk, stride, tables->used_count > 1 << 14);
    for (size_t y = 0; y < chunk->height; y++) {
        uint8_t *out = rows + width * (y * header->pixel_size + channel->offset);
        for (size_t i = 0; i < width * stride; i++) {
            uint16_t word = tables->used[*words++];
            out[2 * i] = (uint8_t)word;
            out[2 * i + 1] = (uint8_t)(word >> 8);
        }
    }
}

bool piz_decompress(const exr_header *header, const exr_chunk *chunk, uint8_t *rows,
                    uint16_t *words, dio_error *error) {
    piz_tables *tables = dio_calloc(1, sizeof *tables);
    if (!tables) return error_no_memory(error);
    byte_span rest = chunk->packed, size, coded;
    bool ok = read_used_words(&rest, tables) && span_take(&rest, 4, &size) &&
              span_take(&rest, load_le32(size.data), &coded) &&
              piz_huffman_decode(&tables->huffman, coded, words, chunk->size / 2);
    for (uint32_t i = 0; ok && i < header->channel_count; i++)
        restore_channel(tables, header, chunk, &header->channels[i], words, rows);
    dio_free(tables);
    return ok || error_set(error, DIO_ERROR_FORMAT, "the PIZ data is damaged");
}
