/* Every still ends here, so this trades a little size for speed: one filter for all rows, and
 * libdeflate at its fastest level. */
#include "assets/file.h"
#include "assets/image.h"
#include "base/error.h"

#include <libdeflate.h>

enum { FILTER_UP = 2, COLOR_RGB = 2, COLOR_RGBA = 6, CHUNK_HEAD = 8, ROOM_FOR_CHUNKS = 128 };

static bool is_opaque(const dio_image *image) {
    uint8_t alpha = 255;
    for (size_t i = 3, end = image_byte_count(image); i < end; i += 4) alpha &= image->pixels[i];
    return alpha == 255;
}

/* Each row is a filter byte, then each channel less the one above it. Every pixel writes four
 * bytes; if three are wanted the next write covers the fourth, so `out` needs one to spare. */
static void filter_rows(const dio_image *image, size_t channels, const uint8_t *above,
                        uint8_t *out) {
    size_t row_size = (size_t)image->width * 4;
    for (size_t y = 0; y < image->height; y++) {
        const uint8_t *row = image->pixels + y * row_size;
        *out++ = FILTER_UP;
        for (size_t x = 0; x < row_size; x += 4, out += channels) {
            uint8_t change[4];
            for (size_t c = 0; c < 4; c++) change[c] = (uint8_t)(row[x + c] - above[x + c]);
            memcpy(out, change, sizeof change);
        }
        above = row;
    }
}

static void put_big_endian(uint8_t *at, uint32_t value) {
    for (int i = 0; i < 4; i++) at[i] = (uint8_t)(value >> (24 - 8 * i));
}

/* Frames the `size` bytes that already lie at chunk + CHUNK_HEAD. Returns the chunk's end. */
static uint8_t *finish_chunk(uint8_t *chunk, const char type[4], size_t size) {
    put_big_endian(chunk, (uint32_t)size);
    memcpy(chunk + 4, type, 4);
    put_big_endian(chunk + CHUNK_HEAD + size, libdeflate_crc32(0, chunk + 4, 4 + size));
    return chunk + CHUNK_HEAD + size + 4;
}

static uint8_t *put_header(uint8_t *file, const dio_image *image, size_t channels) {
    static const uint8_t signature[] = {0x89, 'P', 'N', 'G', '\r', '\n', 0x1A, '\n'};
    uint8_t header[13] = {[8] = 8, channels == 3 ? COLOR_RGB : COLOR_RGBA};
    put_big_endian(header, image->width);
    put_big_endian(header + 4, image->height);
    memcpy(file, signature, sizeof signature);
    memcpy(file + sizeof signature + CHUNK_HEAD, header, sizeof header);
    return finish_chunk(file + sizeof signature, "IHDR", sizeof header);
}

static bool encode(const dio_image *image, struct libdeflate_compressor *compressor, arena *memory,
                   byte_span *out) {
    size_t channels = is_opaque(image) ? 3 : 4;
    size_t filtered_size = (1 + image->width * channels) * image->height;
    size_t most_packed = libdeflate_zlib_compress_bound(compressor, filtered_size);
    uint8_t *zero_row = arena_take(memory, image->width, 4);
    uint8_t *filtered = arena_take(memory, filtered_size + 1, 1);
    uint8_t *file = arena_take(memory, most_packed + ROOM_FOR_CHUNKS, 1);
    if (!zero_row || !filtered || !file) return false;

    filter_rows(image, channels, zero_row, filtered);
    uint8_t *end = put_header(file, image, channels);
    size_t packed = libdeflate_zlib_compress(compressor, filtered, filtered_size, end + CHUNK_HEAD,
                                             most_packed);
    end = finish_chunk(end, "IDAT", packed);
    end = finish_chunk(end, "IEND", 0);
    *out = (byte_span){file, (size_t)(end - file)};
    return true;
}

bool image_encode_png(const dio_image *image, arena *memory, byte_span *out) {
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(1);
    bool ok = compressor && encode(image, compressor, memory, out);
    libdeflate_free_compressor(compressor);
    return ok;
}

bool dio_image_save_png(const dio_image *image, const char *path, dio_error *error) {
    if (!image || !image->pixels || !path)
        return error_set(error, DIO_ERROR_ARGUMENT, "saving an image needs pixels and a path");
    if (!image_check_size(image, error)) return error_prefix(error, path);

    arena memory = {0};
    byte_span file;
    bool ok = image_encode_png(image, &memory, &file)
                  ? file_write(path, file, error)
                  : error_no_memory(error) || error_prefix(error, path);
    arena_free(&memory);
    return ok;
}
