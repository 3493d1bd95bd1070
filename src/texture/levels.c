#include "texture/levels.h"

_Static_assert(DIO_MAX_TEXTURE_SIZE >> (DIO_MAX_TEXTURE_LEVELS - 1) == 1, "down to one texel");

size_t format_block_size(dio_texture_format format) {
    switch (format) {
    case DIO_TEXTURE_RGBA8: return 4;
    case DIO_TEXTURE_RGBA16F:
    case DIO_TEXTURE_BC1:
    case DIO_TEXTURE_BC1_OPAQUE:
    case DIO_TEXTURE_BC4: return 8;
    default: return 16;
    }
}

uint32_t texture_full_level_count(uint32_t width, uint32_t height) {
    return 32 - (uint32_t)__builtin_clz(width | height | 1);
}

size_t level_row_size(const dio_texture_desc *level) {
    return DIVIDE_UP(level->width, format_block_side(level->format)) *
           format_block_size(level->format);
}

uint32_t level_row_count(const dio_texture_desc *level) {
    return DIVIDE_UP(level->height, format_block_side(level->format));
}

size_t level_size(const dio_texture_desc *level) {
    return level_row_size(level) * level_row_count(level);
}

dio_texture_desc texture_level(const dio_texture_desc *texture, uint32_t level) {
    dio_texture_desc found = *texture;
    found.level_count = 1;
    for (uint32_t i = 0; i < level; i++) {
        if (found.pixels) found.pixels += level_size(&found);
        found.width = texture_level_side(found.width, 1);
        found.height = texture_level_side(found.height, 1);
    }
    return found;
}

size_t dio_texture_size(const dio_texture_desc *desc) {
    if (!desc || desc->width - 1 >= DIO_MAX_TEXTURE_SIZE ||
        desc->height - 1 >= DIO_MAX_TEXTURE_SIZE || (unsigned)desc->format > DIO_TEXTURE_BC7 ||
        desc->level_count > texture_full_level_count(desc->width, desc->height))
        return 0;
    dio_texture_desc shape = {desc->width, desc->height, .format = desc->format};
    size_t size = 0;
    for (uint32_t i = 0; i < MAX(desc->level_count, 1); i++, shape = texture_level(&shape, 1))
        size += level_size(&shape);
    return size;
}
