/* Filtering RGBA8 pictures in linear light, on the CPU: a blit would skip texels of odd sizes. */
#ifndef DIORAMA_VULKAN_STORE_MIPMAPS_H
#define DIORAMA_VULKAN_STORE_MIPMAPS_H

#include <stdbool.h>
#include <stdint.h>

enum { ENCODE_STEPS = 1 << 14 };

/* Between a colour channel's codes and linear values from 0 to ENCODE_STEPS. */
typedef struct texel_codec {
    float decode[256];
    uint8_t encode[ENCODE_STEPS + 1];
} texel_codec;

void texel_codec_init(texel_codec *codec, bool linear);

typedef struct texels {
    uint32_t width, height;
    const uint8_t *pixels;
} texels;

bool texels_have_transparency(texels picture);

/* `out` has room for the picture. */
texels texels_premultiply(const texel_codec *codec, texels picture, uint8_t *out);

/* The next mipmap level: half the size, rounded down, with every texel counted by its area. */
texels texels_halve(const texel_codec *codec, texels picture, uint8_t *out);

#endif
