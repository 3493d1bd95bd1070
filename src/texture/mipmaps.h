/* Every level of a texture, as a GPU is to sample it. They are filtered in linear light, on the
 * CPU: a blit would skip texels of odd sizes. */
#ifndef DIORAMA_TEXTURE_MIPMAPS_H
#define DIORAMA_TEXTURE_MIPMAPS_H

#include "texture/levels.h"

typedef struct mip_chain {
    dio_texture_desc shape; /* with no pixels, and at least one level */
    bool is_premultiplied;
    const uint8_t *levels[DIO_MAX_TEXTURE_LEVELS]; /* in `memory`, or in the texture's pixels */
    void *memory;                                  /* free it when done */
} mip_chain;

/* Whether a chain must be decoded, even for a GPU that samples BC formats. */
bool texture_needs_decoding(const dio_texture_desc *texture);

/* Whether premultiplying a chain can be done, and may change it. It reads every texel of RGBA8. */
bool texture_can_premultiply(const dio_texture_desc *texture, bool decoded);

/* What mip_chain_build would make. */
dio_texture_desc mip_chain_shape(const dio_texture_desc *texture, bool decoded);

/* `premultiplied` is for when texture_can_premultiply. False when memory runs out. */
bool mip_chain_build(const dio_texture_desc *texture, bool decoded, bool premultiplied,
                     mip_chain *out);

static inline dio_texture_desc mip_chain_level(const mip_chain *chain, uint32_t level) {
    dio_texture_desc found = texture_level(&chain->shape, level);
    found.pixels = chain->levels[level];
    return found;
}

/* The next level of an uncompressed one: half the size, rounded down, with every texel counted by
 * its area. */
dio_texture_desc level_halve(const dio_texture_desc *level, uint8_t *out);

/* The same where alpha is coverage: a colour counts by its alpha, which stays straight. */
dio_texture_desc level_halve_by_coverage(const dio_texture_desc *level, uint8_t *out);

/* What is not from 0 to 1 is clamped. */
uint8_t srgb_of_linear(float value);

#endif
