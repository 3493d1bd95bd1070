#include "assets/exr/chunk.h"

#include "assets/decompress.h"
#include "assets/exr/piz.h"
#include "base/error.h"

/* A signed count is followed by that many literals if negative, else by a byte to repeat. */
static bool expand_runs(byte_span packed, uint8_t *out, size_t size) {
    byte_span head, data;
    while (span_take(&packed, 1, &head)) {
        bool literal = head.data[0] >= 128;
        size_t count = literal ? 256u - head.data[0] : head.data[0] + 1u;
        if (count > size || !span_take(&packed, literal ? count : 1, &data)) return false;
        if (literal)
            memcpy(out, data.data, count);
        else
            memset(out, data.data[0], count);
        out += count;
        size -= count;
    }
    return size == 0;
}

/* RLE and ZIP store the even bytes and then the odd ones, as differences biased by 128. */
static void undo_predictor(const uint8_t *differences, uint8_t *out, size_t size) {
    uint8_t value = 128;
    for (size_t parity = 0; parity < 2; parity++)
        for (size_t i = parity; i < size; i += 2)
            out[i] = value = (uint8_t)(value + *differences++ - 128);
}

static uint32_t pxr24_size(const exr_channel *channel) {
    return channel->type == EXR_FLOAT ? 3 : channel->size;
}

/* A row of a channel is stored as differences, in planes of bytes from the highest. */
static void undo_pxr24_row(const exr_channel *channel, const uint8_t *planes, size_t width,
                           uint8_t *out) {
    uint32_t value = 0, stored = pxr24_size(channel);
    for (size_t x = 0; x < width; x++) {
        for (uint32_t i = 0; i < stored; i++)
            value += (uint32_t)planes[i * width + x] << 8 * (channel->size - 1 - i);
        for (uint32_t i = 0; i < channel->size; i++) *out++ = (uint8_t)(value >> 8 * i);
    }
}

static bool decompress_pxr24(const exr_header *header, const exr_chunk *chunk, uint8_t *rows,
                             uint8_t *planes, dio_error *error) {
    size_t width = chunk->width, pixel_size = 0;
    for (uint32_t i = 0; i < header->channel_count; i++)
        pixel_size += pxr24_size(&header->channels[i]);
    if (!decompress_zlib(chunk->packed, planes, pixel_size * width * chunk->height, error))
        return false;
    for (uint32_t y = 0; y < chunk->height; y++) {
        for (uint32_t i = 0; i < header->channel_count; i++) {
            const exr_channel *channel = &header->channels[i];
            undo_pxr24_row(channel, planes, width, rows);
            planes += width * pxr24_size(channel);
            rows += width * channel->size;
        }
    }
    return true;
}

bool exr_decompress(const exr_header *header, const exr_chunk *chunk, uint8_t *rows, void *scratch,
                    dio_error *error) {
    /* Whatever the method, data that it would not shrink is stored as it is. */
    if (chunk->packed.size == chunk->size) {
        memcpy(rows, chunk->packed.data, chunk->size);
        return true;
    }
    switch (header->compression) {
    case EXR_NONE: return error_set(error, DIO_ERROR_FORMAT, "its size is wrong");
    case EXR_PIZ: return piz_decompress(header, chunk, rows, scratch, error);
    case EXR_PXR24: return decompress_pxr24(header, chunk, rows, scratch, error);
    case EXR_RLE:
        if (!expand_runs(chunk->packed, scratch, chunk->size))
            return error_set(error, DIO_ERROR_FORMAT, "the run-length data is damaged");
        break;
    case EXR_ZIPS:
    case EXR_ZIP:
        if (!decompress_zlib(chunk->packed, scratch, chunk->size, error)) return false;
        break;
    }
    undo_predictor(scratch, rows, chunk->size);
    return true;
}
