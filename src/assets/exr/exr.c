#include "assets/exr/exr.h"

#include "assets/decompress.h"
#include "assets/exr/chunk.h"
#include "base/array.h"
#include "base/error.h"
#include "base/half.h"
#include "base/parallel.h"

#include <diorama/memory.h>

#include <math.h>

enum { MAX_RUNS = 16 };

static size_t chunk_count(const exr_header *header) {
    return (size_t)DIVIDE_UP(header->width, header->chunk_width) *
           DIVIDE_UP(header->height, header->chunk_height);
}

/* A tile starts with its column, row and two mip levels; scanlines with the y of the first. */
static bool is_in_place(const exr_header *header, const exr_chunk *chunk, const uint8_t *head) {
    if (!header->tiled) return load_le32(head) == (uint32_t)header->top + chunk->y;
    return load_le32(head) == chunk->x / header->chunk_width &&
           load_le32(head + 4) == chunk->y / header->chunk_height && load_le64(head + 8) == 0;
}

/* The offsets run in rows from the top, whatever the order in the file, finest level first. */
static bool find_chunk(byte_span file, const exr_header *header, size_t index, exr_chunk *out,
                       dio_error *error) {
    size_t columns = DIVIDE_UP(header->width, header->chunk_width);
    *out = (exr_chunk){.x = (uint32_t)(index % columns) * header->chunk_width,
                       .y = (uint32_t)(index / columns) * header->chunk_height};
    out->width = MIN(header->chunk_width, header->width - out->x);
    out->height = MIN(header->chunk_height, header->height - out->y);
    out->size = (size_t)out->width * out->height * header->pixel_size;

    size_t place_size = header->tiled ? 16 : 4;
    byte_span offset, head;
    if (!span_slice(header->rest, 8 * index, 8, &offset) ||
        !span_slice(file, load_le64(offset.data), place_size + 4, &head) ||
        !span_slice(file, load_le64(offset.data) + head.size, load_le32(head.data + place_size),
                    &out->packed))
        return error_set(error, DIO_ERROR_FORMAT,
                         "the OpenEXR is truncated: chunk %zu lies past its end", index);
    return is_in_place(header, out, head.data) ||
           error_set(error, DIO_ERROR_FORMAT, "the OpenEXR's offset of chunk %zu is wrong", index);
}

static bool check_chunks(byte_span file, const exr_header *header, dio_error *error) {
    /* The densest is PXR24, which deflates three bytes of each four. */
    uint64_t most = (uint64_t)file.size * ZLIB_MAX_RATIO * 4 / 3;
    if ((uint64_t)header->width * header->height * header->pixel_size > most)
        return error_set(error, DIO_ERROR_FORMAT,
                         "the OpenEXR is truncated: %zu bytes cannot hold %u by %u pixels",
                         file.size, header->width, header->height);
    for (size_t i = 0; i < chunk_count(header); i++)
        if (!find_chunk(file, header, i, &(exr_chunk){0}, error)) return false;
    return true;
}

static float float_of(uint32_t bits) {
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* Filtering leaves negative values in real panoramas, and a sun can overflow a half. */
static inline float radiance_at(const exr_channel *channel, const uint8_t *row, size_t width,
                                size_t x) {
    const uint8_t *at = row + width * channel->offset + x * channel->size;
    float value = channel->type == EXR_HALF    ? float_of_half(load_le16(at))
                  : channel->type == EXR_FLOAT ? float_of(load_le32(at))
                                               : (float)load_le32(at);
    if (value == INFINITY) return LARGEST_HALF;
    return value > 0 ? value : 0;
}

static void place_chunk(const exr_header *header, const exr_chunk *chunk, const uint8_t *rows,
                        dio_rgb *pixels) {
    const exr_channel *rgb = header->rgb;
    size_t width = chunk->width;
    for (size_t y = 0; y < chunk->height; y++) {
        const uint8_t *row = rows + y * width * header->pixel_size;
        dio_rgb *out = pixels + (chunk->y + y) * header->width + chunk->x;
        for (size_t x = 0; x < width; x++)
            out[x] =
                (dio_rgb){radiance_at(&rgb[0], row, width, x), radiance_at(&rgb[1], row, width, x),
                          radiance_at(&rgb[2], row, width, x)};
    }
}

/* The chunks are shared out in runs, each with its own buffers and error. */
typedef struct reading {
    byte_span file;
    const exr_header *header;
    dio_rgb *pixels;
    size_t run_length;
    dio_error errors[MAX_RUNS];
} reading;

static void read_run(const reading *work, size_t first, dio_error *error) {
    const exr_header *header = work->header;
    size_t room = (size_t)header->chunk_width * header->chunk_height * header->pixel_size;
    uint8_t *rows = dio_malloc(room);
    void *scratch = dio_malloc(room);
    bool ok = rows && scratch;
    if (!ok) error_no_memory(error);
    for (size_t i = first; ok && i < MIN(first + work->run_length, chunk_count(header)); i++) {
        exr_chunk chunk;
        ok = find_chunk(work->file, header, i, &chunk, error) &&
             exr_decompress(header, &chunk, rows, scratch, error);
        if (ok)
            place_chunk(header, &chunk, rows, work->pixels);
        else
            error_set(error, error->code, "chunk %zu of the OpenEXR: %s", i, error->message);
    }
    dio_free(scratch);
    dio_free(rows);
}

static void read_runs(void *context, size_t begin, size_t end) {
    reading *work = context;
    for (size_t i = begin; i < end; i++) read_run(work, i * work->run_length, &work->errors[i]);
}

static bool read_chunks(byte_span file, const exr_header *header, dio_rgb *pixels,
                        dio_error *error) {
    reading work = {file, header, pixels, chunk_count(header) / MAX_RUNS + 1};
    parallel_for(DIVIDE_UP(chunk_count(header), work.run_length), 1, read_runs, &work);
    for (const dio_error *cause = work.errors; cause < work.errors + MAX_RUNS; cause++)
        if (cause->code != DIO_OK) return error_set(error, cause->code, "%s", cause->message);
    return true;
}

bool exr_read_panorama(byte_span file, dio_environment_desc *out, dio_error *error) {
    exr_header header;
    if (!exr_read_header(file, &header, error) || !check_chunks(file, &header, error)) return false;
    dio_rgb *pixels = dio_malloc((size_t)header.width * header.height * sizeof *pixels);
    if (!pixels) return error_no_memory(error);
    if (!read_chunks(file, &header, pixels, error)) {
        dio_free(pixels);
        return false;
    }
    *out = (dio_environment_desc){header.width, header.height, pixels};
    return true;
}
