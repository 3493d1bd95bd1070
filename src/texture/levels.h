/* Where a texture's levels lie. Descriptors are ones that dio_texture_size accepts. */
#ifndef DIORAMA_TEXTURE_LEVELS_H
#define DIORAMA_TEXTURE_LEVELS_H

#include "base/array.h"

#include <diorama/texture.h>

enum { BLOCK_SIDE = 4 };

static inline bool texture_is_compressed(dio_texture_format format) {
    return format >= DIO_TEXTURE_BC1;
}

static inline bool texture_has_floats(dio_texture_format format) {
    return format == DIO_TEXTURE_RGBA16F || format == DIO_TEXTURE_BC6H ||
           format == DIO_TEXTURE_BC6H_SIGNED;
}

/* Of a block. An uncompressed format's is one texel. */
static inline uint32_t format_block_side(dio_texture_format format) {
    return texture_is_compressed(format) ? BLOCK_SIDE : 1;
}

size_t format_block_size(dio_texture_format format);

static inline uint32_t texture_level_side(uint32_t side, uint32_t level) {
    return MAX(side >> level, 1);
}

/* Down to one texel. */
uint32_t texture_full_level_count(uint32_t width, uint32_t height);

/* These are of the first level. Rows are of blocks. */
size_t level_row_size(const dio_texture_desc *level);
uint32_t level_row_count(const dio_texture_desc *level);
size_t level_size(const dio_texture_desc *level);

/* One level as a texture of its own. It has no pixels if the texture has none. */
dio_texture_desc texture_level(const dio_texture_desc *texture, uint32_t level);

#endif
