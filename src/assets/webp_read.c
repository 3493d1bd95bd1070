#include "assets/file.h"
#include "assets/image.h"
#include "base/error.h"

#include <webp/decode.h>

static VP8StatusCode measure(byte_span file, dio_image *image) {
    WebPBitstreamFeatures features = {0};
    VP8StatusCode status = WebPGetFeatures(file.data, file.size, &features);
    image->width = (uint32_t)features.width;
    image->height = (uint32_t)features.height;
    return features.has_animation ? VP8_STATUS_UNSUPPORTED_FEATURE : status;
}

static VP8StatusCode decode(byte_span file, dio_image *image) {
    WebPDecoderConfig config;
    if (!WebPInitDecoderConfig(&config)) return VP8_STATUS_INVALID_PARAM;
    config.output.colorspace = MODE_RGBA;
    config.output.is_external_memory = 1;
    config.output.u.RGBA =
        (WebPRGBABuffer){image->pixels, (int)image->width * 4, image_byte_count(image)};
    return WebPDecode(file.data, file.size, &config);
}

bool image_read_webp(byte_span file, dio_image *image, dio_error *error) {
    switch (image->pixels ? decode(file, image) : measure(file, image)) {
    case VP8_STATUS_OK: return true;
    case VP8_STATUS_OUT_OF_MEMORY: return error_no_memory(error);
    case VP8_STATUS_NOT_ENOUGH_DATA:
        return error_set(error, DIO_ERROR_FORMAT, "the WebP is truncated");
    case VP8_STATUS_UNSUPPORTED_FEATURE:
        return error_set(error, DIO_ERROR_UNSUPPORTED, "is an animated WebP; save one frame of it");
    default: return error_set(error, DIO_ERROR_FORMAT, "the WebP is damaged");
    }
}
