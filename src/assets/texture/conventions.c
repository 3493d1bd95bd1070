#include "assets/texture/conventions.h"

#include "assets/color_table.h"
#include "base/array.h"

#include <math.h>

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

static void swizzle(const char names[4], uint8_t *texel, const uint8_t *end) {
    static const char sources[] = "rgba01";
    ptrdiff_t from[4];
    for (int c = 0; c < 4; c++) from[c] = strchr(sources, names[c]) - sources;
    for (; texel < end; texel += 4) {
        const uint8_t values[] = {texel[0], texel[1], texel[2], texel[3], 0, 255};
        for (int c = 0; c < 4; c++) texel[c] = values[from[c]];
    }
}

static uint8_t nearest_srgb(const color_table *table, float linear) {
    uint32_t below = 0;
    for (uint32_t step = 128; step > 0; step /= 2)
        if (table->linear[below + step] <= linear) below += step;
    bool up = below < 255 && 2 * linear > table->linear[below] + table->linear[below + 1];
    return (uint8_t)(below + up);
}

/* sRGB colours were multiplied by alpha before they were encoded. */
static void unpremultiply(bool srgb, uint8_t *texel, const uint8_t *end) {
    color_table table;
    color_table_init(&table);
    for (; texel < end; texel += 4) {
        int alpha = texel[3];
        if (alpha == 0 || alpha == 255) continue;
        for (int c = 0; c < 3; c++)
            texel[c] = srgb ? nearest_srgb(&table, table.linear[texel[c]] * 255 / (float)alpha)
                            : (uint8_t)MIN((texel[c] * 255 + alpha / 2) / alpha, 255);
    }
}

static void swap_texels(uint8_t *a, uint8_t *b) {
    uint8_t kept[4];
    memcpy(kept, a, 4);
    memcpy(a, b, 4);
    memcpy(b, kept, 4);
}

static void mirror_columns(const dio_image *image) {
    size_t width = image->width;
    for (size_t y = 0; y < image->height; y++) {
        uint8_t *row = image->pixels + 4 * width * y;
        for (size_t x = 0; x < width / 2; x++) swap_texels(row + 4 * x, row + 4 * (width - 1 - x));
    }
}

static void mirror_rows(const dio_image *image) {
    size_t pitch = 4 * (size_t)image->width;
    for (size_t y = 0; y < image->height / 2; y++) {
        uint8_t *top = image->pixels + pitch * y;
        uint8_t *bottom = image->pixels + pitch * (image->height - 1 - y);
        for (size_t x = 0; x < pitch; x += 4) swap_texels(top + x, bottom + x);
    }
}

void texture_apply_conventions(const texture_file *file, const dio_image *image) {
    uint8_t *start = image->pixels, *end = start + (size_t)image->width * image->height * 4;
    if (file->channels != CHANNELS_RGBA) complete_channels(file->channels, start, end);
    if (file->swizzle[0]) swizzle(file->swizzle, start, end);
    if (file->premultiplied) unpremultiply(file->srgb, start, end);
    if (file->right_to_left) mirror_columns(image);
    if (file->bottom_up) mirror_rows(image);
}
