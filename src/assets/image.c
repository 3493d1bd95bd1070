#include "assets/image.h"

#include "assets/exr/exr.h"
#include "assets/file.h"
#include "assets/texture/texture_file.h"
#include "base/array.h"
#include "base/error.h"
#include "base/half.h"
#include "texture/mipmaps.h"

#include <diorama/memory.h>

typedef struct image_format {
    const char *name, *signature;
    size_t signature_offset;
    image_reader *read;            /* null: known only so that the refusal can name it */
    uint64_t most_pixels_per_byte; /* shows up a false header before memory is spent on it */
    image_reader *read_deep;       /* optional */
    bool (*parse)(byte_span bytes, texture_file *out, dio_error *error); /* of a texture file */
    const char *media_type;
} image_format;

static image_reader read_texture_file, read_texture_file_deep;

static const image_format formats[] = {
    /* At their densest: a bit a pixel, deflated; a bit a block; any size in a few bytes. */
    {"PNG", "\x89PNG", 0, image_read_png, 8 * 1032, image_read_png_deep, .media_type = "image/png"},
    {"JPEG", "\xFF\xD8\xFF", 0, image_read_jpeg, 8 * 64, .media_type = "image/jpeg"},
    {"WebP", "WEBP", 8, image_read_webp, 1 << 28, .media_type = "image/webp"},
    {"BMP", "BM", 0, image_read_stb, 8},
    /* These two check the size of each level themselves. */
    {"KTX2", "\xABKTX 20", 0, read_texture_file, 1 << 28, read_texture_file_deep, ktx2_parse,
     "image/ktx2"},
    {"DDS", "DDS ", 0, read_texture_file, 1 << 28, read_texture_file_deep, dds_parse,
     "image/vnd-ms.dds"},
    {"Radiance", "#?R", 0},
    {"high-dynamic-range OpenEXR", EXR_SIGNATURE, 0},
    {"KTX 1", "\xABKTX 11", 0},
    {"GIF", "GIF8", 0},
};

/* At their densest: runs of 128 pixels in two bytes, and of 127 in eight. */
static const image_format tga = {"TGA", .read = image_read_stb, .most_pixels_per_byte = 64};
static const image_format panorama = {"Radiance image", .read = image_read_stb,
                                      .most_pixels_per_byte = 16};

/* A TGA has no signature, but its header has few valid forms. */
static bool is_tga(byte_span file) {
    enum { HAS_PALETTE = 1, KIND = 2, DEPTH = 16, HEADER_SIZE = 18, RUN_LENGTH_BIT = 8 };
    if (file.size < HEADER_SIZE) return false;
    int kind = file.data[KIND] & ~RUN_LENGTH_BIT, depth = file.data[DEPTH];
    return file.data[HAS_PALETTE] <= 1 && kind >= 1 && kind <= 3 && depth >= 8 && depth <= 32;
}

static const image_format *format_of(byte_span file) {
    for (const image_format *format = formats; format < formats + COUNT_OF(formats); format++) {
        byte_span rest = span_skip(file, MIN(format->signature_offset, file.size));
        if (span_starts_with(rest, format->signature)) return format;
    }
    return is_tga(file) ? &tga : NULL;
}

size_t image_byte_count(const dio_image *image) {
    return (size_t)image->width * image->height * 4;
}

static float share_of_half(uint16_t half) {
    return MIN(MAX(float_of_half(half), 0), 1);
}

/* Floats are linear light, which a picture holds as sRGB. */
static bool read_texture_file(byte_span file, dio_image *image, dio_error *error) {
    texture_file parsed;
    if (!format_of(file)->parse(file, &parsed, error)) return false;
    *image = (dio_image){parsed.width, parsed.height, image->pixels};
    if (!image->pixels) return true;
    if (!texture_file_has_floats(&parsed))
        return texture_file_decode(&parsed, image->pixels, error);
    size_t count = image_byte_count(image);
    uint16_t *halves = dio_malloc(count * sizeof *halves);
    bool ok =
        halves ? texture_file_decode(&parsed, (uint8_t *)halves, error) : error_no_memory(error);
    for (size_t i = 0; ok && halves && i < count; i++)
        image->pixels[i] = i % 4 < 3 ? srgb_of_linear(float_of_half(halves[i]))
                                     : (uint8_t)lrintf(share_of_half(halves[i]) * UINT8_MAX);
    dio_free(halves);
    return ok;
}

static bool read_texture_file_deep(byte_span file, dio_image *image, dio_error *error) {
    texture_file parsed;
    if (!format_of(file)->parse(file, &parsed, error) ||
        !texture_file_decode(&parsed, image->pixels, error))
        return false;
    uint16_t *deep = (void *)image->pixels;
    for (size_t i = image_byte_count(image); i-- > 0;)
        deep[i] = texture_file_has_floats(&parsed)
                      ? (uint16_t)lrintf(share_of_half(deep[i]) * UINT16_MAX)
                      : (uint16_t)(image->pixels[i] * (UINT16_MAX / UINT8_MAX));
    return true;
}

static bool check_sides(const dio_image *image, uint32_t longest, dio_error *error) {
    bool empty = image->width == 0 || image->height == 0;
    if (!empty && MAX(image->width, image->height) <= longest) return true;
    return error_set(error, empty ? DIO_ERROR_ARGUMENT : DIO_ERROR_LIMIT,
                     "the image is %u by %u pixels, but each side must be from 1 to %u",
                     image->width, image->height, longest);
}

bool image_check_size(const dio_image *image, dio_error *error) {
    return check_sides(image, DIO_MAX_TEXTURE_SIZE, error);
}

static bool measure_as(const image_format *format, byte_span file, uint32_t longest_side,
                       dio_image *out, dio_error *error) {
    if (!format->read)
        return error_set(error, DIO_ERROR_UNSUPPORTED, "is a %s image; convert it to PNG or JPEG",
                         format->name);
    if (!format->read(file, out, error) || !check_sides(out, longest_side, error)) return false;
    if ((uint64_t)out->width * out->height <= file.size * format->most_pixels_per_byte) return true;
    return error_set(error, DIO_ERROR_FORMAT,
                     "the %s is truncated: %zu bytes cannot hold %u by %u pixels", format->name,
                     file.size, out->width, out->height);
}

bool image_measure_within(byte_span file, uint32_t longest_side, dio_image *out, dio_error *error) {
    *out = (dio_image){0};
    const image_format *format = format_of(file);
    if (format) return measure_as(format, file, longest_side, out, error);
    return error_set(error, DIO_ERROR_FORMAT,
                     "is not a PNG, JPEG, WebP, BMP, TGA, KTX2 or DDS image");
}

bool image_load_panorama(byte_span file, dio_environment_desc *out, dio_error *error) {
    if (!span_starts_with(file, "#?R"))
        return error_set(error, DIO_ERROR_FORMAT, "is not a Radiance .hdr or OpenEXR image");
    dio_image size = {0};
    if (!measure_as(&panorama, file, DIO_MAX_ENVIRONMENT_SIZE, &size, error)) return false;
    *out =
        (dio_environment_desc){size.width, size.height, image_decode_radiance(file, &size, error)};
    return out->pixels != NULL;
}

bool image_measure(byte_span file, dio_image *out, dio_error *error) {
    return image_measure_within(file, DIO_MAX_TEXTURE_SIZE, out, error);
}

static bool decode_with(image_reader *read, size_t channel_size, byte_span file, dio_image *image,
                        dio_error *error) {
    /* NOLINTNEXTLINE(clang-analyzer-optin.portability.UnixAPI): a measured image is not empty */
    image->pixels = dio_malloc(channel_size * image_byte_count(image));
    if (!image->pixels) return error_no_memory(error);
    if (read(file, image, error)) return true;
    dio_image_destroy(image);
    return false;
}

bool image_decode(byte_span file, dio_image *image, dio_error *error) {
    return decode_with(format_of(file)->read, 1, file, image, error);
}

const char *image_media_type(byte_span file) {
    const image_format *format = format_of(file);
    return format ? format->media_type : NULL;
}

bool image_is_texture_file(byte_span file) {
    const image_format *format = format_of(file);
    return format && format->parse;
}

bool image_decode_texture(byte_span file, dio_image measured, dio_texture_desc *out,
                          dio_error *error) {
    texture_file parsed;
    if (image_is_texture_file(file))
        return format_of(file)->parse(file, &parsed, error) &&
               texture_file_read(&parsed, out, error);
    if (!image_decode(file, &measured, error)) return false;
    *out = (dio_texture_desc){measured.width, measured.height, measured.pixels};
    return true;
}

static float red_of(const uint8_t *pixels, size_t i, bool deep) {
    if (!deep) return (float)pixels[4 * i] / UINT8_MAX;
    uint16_t red;
    memcpy(&red, pixels + 8 * i, sizeof red);
    return (float)red / UINT16_MAX;
}

/* A level takes no more room than its pixel, so the levels overwrite the pixels. */
float *image_decode_levels(byte_span file, dio_image image, float white, dio_error *error) {
    image_reader *read_deep = format_of(file)->read_deep;
    if (!(read_deep ? decode_with(read_deep, 2, file, &image, error)
                    : image_decode(file, &image, error)))
        return NULL;
    float *levels = (void *)image.pixels;
    for (size_t i = 0; i < (size_t)image.width * image.height; i++)
        levels[i] = white * red_of(image.pixels, i, read_deep != NULL);
    return levels;
}

bool dio_image_load(const char *path, dio_image *out, dio_error *error) {
    if (!path || !out)
        return error_set(error, DIO_ERROR_ARGUMENT, "loading an image needs a path and a result");
    file_cache cache = {0};
    byte_span file;
    dio_image image;
    bool ok = file_read(&cache, path, &file, error) && image_measure(file, &image, error) &&
              image_decode(file, &image, error);
    file_cache_free(&cache);
    *out = ok ? image : (dio_image){0};
    return ok || error_prefix(error, path);
}

void dio_image_destroy(dio_image *image) {
    if (!image) return;
    dio_free(image->pixels);
    *image = (dio_image){0};
}
