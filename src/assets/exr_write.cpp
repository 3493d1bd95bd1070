/* This is C++ because tinyexr throws when memory runs out. */
#include "assets/exr_write.h"

#include <cstdlib>
#include <new>
#include <tinyexr.h>
#include <vector>

namespace {

/* Channels go in the order of their names. */
uint8_t *encode(uint32_t width, uint32_t height, const dio_rgba *straight, size_t *size) {
    enum { CHANNELS = 4 };
    size_t count = size_t{width} * height;
    std::vector<float> planes(CHANNELS * count);
    float *alpha = planes.data(), *blue = alpha + count, *green = blue + count,
          *red = green + count;
    for (size_t i = 0; i < count; i++) {
        dio_rgba color = straight[i];
        alpha[i] = color.a;
        blue[i] = color.b * color.a;
        green[i] = color.g * color.a;
        red[i] = color.r * color.a;
    }
    float *starts[CHANNELS] = {alpha, blue, green, red};
    EXRImage image;
    InitEXRImage(&image);
    image.images = reinterpret_cast<unsigned char **>(starts);
    image.width = static_cast<int>(width);
    image.height = static_cast<int>(height);
    image.num_channels = CHANNELS;

    EXRChannelInfo channels[CHANNELS] = {};
    int given[CHANNELS], stored[CHANNELS];
    for (int i = 0; i < CHANNELS; i++) {
        channels[i].name[0] = "ABGR"[i];
        given[i] = TINYEXR_PIXELTYPE_FLOAT;
        stored[i] = TINYEXR_PIXELTYPE_HALF;
    }
    EXRHeader header;
    InitEXRHeader(&header);
    header.num_channels = CHANNELS;
    header.channels = channels;
    header.pixel_types = given;
    header.requested_pixel_types = stored;
    header.compression_type = TINYEXR_COMPRESSIONTYPE_ZIP;

    unsigned char *file = nullptr;
    *size = SaveEXRImageToMemory(&image, &header, &file, nullptr);
    return *size > 0 ? file : nullptr;
}

} // namespace

uint8_t *exr_encode(uint32_t width, uint32_t height, const dio_rgba *straight, size_t *size) {
    try {
        return encode(width, height, straight, size);
    } catch (const std::bad_alloc &) {
        return nullptr;
    }
}

/* tinyexr takes it from the C library. */
void exr_free(const uint8_t *file) {
    (std::free)(const_cast<uint8_t *>(file));
}
