#include "assets/file.h"
#include "assets/image.h"
#include "base/error.h"

#include <spng.h>

static int measure(spng_ctx *decoder, dio_image *image) {
    struct spng_ihdr header = {0};
    int status = spng_get_ihdr(decoder, &header);
    image->width = header.width;
    image->height = header.height;
    return status;
}

static int decode(spng_ctx *decoder, dio_image *image, bool deep) {
    /* Without a limit, a few bytes of compressed text could expand to fill memory. */
    const size_t most_metadata = (size_t)256 << 20;
    int status = spng_set_chunk_limits(decoder, most_metadata, most_metadata);
    if (status != SPNG_OK) return status;
    return spng_decode_image(decoder, image->pixels, image_byte_count(image) * (deep ? 2 : 1),
                             deep ? SPNG_FMT_RGBA16 : SPNG_FMT_RGBA8, SPNG_DECODE_TRNS);
}

static bool read_png(byte_span file, dio_image *image, bool deep, dio_error *error) {
    spng_ctx *decoder = spng_ctx_new(0);
    if (!decoder) return error_no_memory(error);
    int status = spng_set_png_buffer(decoder, file.data, file.size);
    if (status == SPNG_OK)
        status = image->pixels ? decode(decoder, image, deep) : measure(decoder, image);
    spng_ctx_free(decoder);

    if (status == SPNG_OK) return true;
    if (status == SPNG_EMEM) return error_no_memory(error);
    if (status == SPNG_IO_EOF) return error_set(error, DIO_ERROR_FORMAT, "the PNG is truncated");
    return error_set(error, DIO_ERROR_FORMAT, "the PNG is damaged: %s", spng_strerror(status));
}

bool image_read_png(byte_span file, dio_image *image, dio_error *error) {
    return read_png(file, image, false, error);
}

bool image_read_png_deep(byte_span file, dio_image *image, dio_error *error) {
    return read_png(file, image, true, error);
}
