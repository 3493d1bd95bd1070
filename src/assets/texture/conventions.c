#include "assets/texture/conventions.h"

#include "base/half.h"
#include "base/lanes.h"
#include "base/parallel.h"
#include "texture/decode.h"
#include "texture/mipmaps.h"

/* Two channels are nearly always a normal's x and y, and materials read z from blue. */
static uint8_t normal_z(int red, int green) {
    int x = 2 * red - 255, y = 2 * green - 255;
    return (uint8_t)(sqrtf((float)MAX(255 * 255 - x * x - y * y, 0)) / 2 + 128);
}

static void complete_channels(texture_channels channels, uint8_t *texel, const uint8_t *end) {
    for (; texel < end; texel += 4) {
        if (channels == CHANNELS_R) texel[1] = texel[2] = texel[0];
        if (channels == CHANNELS_RG_IN_RA) texel[1] = texel[3];
        if (channels == CHANNELS_RG || channels == CHANNELS_RG_IN_RA)
            texel[2] = normal_z(texel[0], texel[1]);
        texel[3] = 255;
    }
}

/* Floats need be no normal, so their blue stays zero. Shaders work it out if they are one. */
static void complete_halves(texture_channels channels, uint16_t *texel, const uint16_t *end) {
    for (; texel < end; texel += 4) {
        if (channels == CHANNELS_R) texel[1] = texel[2] = texel[0];
        texel[3] = HALF_ONE;
    }
}

static ALWAYS_INLINE void swizzle(const char names[4], size_t channel_size, uint8_t *texel,
                                  const uint8_t *end) {
    static const char sources[] = "rgba01";
    ptrdiff_t from[4];
    for (int c = 0; c < 4; c++) from[c] = strchr(sources, names[c]) - sources;
    uint8_t values[6 * sizeof(uint16_t)] = {0};
    memcpy(values + 5 * channel_size, &(uint16_t){channel_size == 1 ? UINT8_MAX : HALF_ONE},
           channel_size);
    for (; texel < end; texel += 4 * channel_size) {
        memcpy(values, texel, 4 * channel_size);
        for (int c = 0; c < 4; c++)
            memcpy(texel + c * channel_size, values + from[c] * channel_size, channel_size);
    }
}

/* sRGB colours were multiplied by alpha before they were encoded. */
static void unpremultiply(bool srgb, uint8_t *texel, const uint8_t *end) {
    const float *linear = linear_of_bytes(false);
    for (; texel < end; texel += 4) {
        int alpha = texel[3];
        if (alpha == 0 || alpha == 255) continue;
        for (int c = 0; c < 3; c++)
            texel[c] = srgb ? srgb_of_linear(linear[texel[c]] * 255 / (float)alpha)
                            : (uint8_t)MIN((texel[c] * 255 + alpha / 2) / alpha, 255);
    }
}

static void unpremultiply_halves(uint16_t *texel, const uint16_t *end) {
    for (; texel < end; texel += 4) {
        float alpha = float_of_half(texel[3]);
        for (int c = 0; alpha > 0 && c < 3; c++)
            texel[c] = half_of_float(float_of_half(texel[c]) / alpha);
    }
}

typedef struct conversion {
    const texture_file *file;
    const dio_texture_desc *level;
} conversion;

static void convert_range(void *context, size_t begin, size_t end) {
    const texture_file *file = ((const conversion *)context)->file;
    const dio_texture_desc *level = ((const conversion *)context)->level;
    size_t size = format_block_size(level->format);
    void *first = (void *)(level->pixels + begin * size),
         *last = (void *)(level->pixels + end * size);
    if (level->format == DIO_TEXTURE_RGBA8) {
        if (file->channels != CHANNELS_RGBA) complete_channels(file->channels, first, last);
        if (file->swizzle[0]) swizzle(file->swizzle, 1, first, last);
        if (file->premultiplied) unpremultiply(file->srgb, first, last);
    } else {
        if (file->channels != CHANNELS_RGBA) complete_halves(file->channels, first, last);
        if (file->swizzle[0]) swizzle(file->swizzle, 2, first, last);
        if (file->premultiplied) unpremultiply_halves(first, last);
    }
}

/* Reverses the order of `count` items, whose size is a multiple of 4. */
static void reverse(uint8_t *items, size_t count, size_t size) {
    for (uint8_t *a = items, *b = items + (count - 1) * size; a < b; a += size, b -= size) {
        for (size_t i = 0; i < size; i += 4) {
            uint8_t kept[4];
            memcpy(kept, a + i, 4);
            memcpy(a + i, b + i, 4);
            memcpy(b + i, kept, 4);
        }
    }
}

void texture_apply_conventions(const texture_file *file, const dio_texture_desc *level) {
    enum { TEXEL_GRAIN = 1 << 18 };
    if (file->channels != CHANNELS_RGBA || file->swizzle[0] || file->premultiplied)
        parallel_for((size_t)level->width * level->height, TEXEL_GRAIN, convert_range,
                     &(conversion){file, level});
    uint8_t *pixels = (uint8_t *)level->pixels;
    size_t pitch = level_row_size(level);
    for (size_t y = 0; file->right_to_left && y < level->height; y++)
        reverse(pixels + y * pitch, level->width, format_block_size(level->format));
    if (file->bottom_up) reverse(pixels, level->height, pitch);
}
