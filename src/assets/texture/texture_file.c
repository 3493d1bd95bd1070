#include "assets/texture/texture_file.h"

#include "assets/image.h"
#include "base/array.h"
#include "base/error.h"
#include "texture/blocks.h"
#include "texture/levels.h"

_Static_assert(DIO_MAX_TEXTURE_SIZE >> TEXTURE_MAX_LEVELS == 0, "every level has a place");

bool texture_check_shape(const texture_file *file, dio_error *error) {
    if (!image_check_size(&(dio_image){file->width, file->height}, error)) return false;
    uint32_t most = texture_full_level_count(file->width, file->height);
    return file->level_count <= most ||
           error_set(error, DIO_ERROR_FORMAT,
                     "the image has %u mip levels, but %u by %u pixels allow %u", file->level_count,
                     file->width, file->height, most);
}

size_t texture_block_size(texture_format format) {
    bool small = format == TEXTURE_BC1 || format == TEXTURE_BC4 || format == TEXTURE_BC4_SIGNED ||
                 format == TEXTURE_ETC1S;
    return small ? 8 : 16;
}

size_t texture_level_size(const texture_file *file, uint32_t level) {
    size_t width = texture_level_side(file->width, level);
    size_t height = texture_level_side(file->height, level);
    if (file->format < TEXTURE_BC1) return width * height * file->layout.size;
    return DIVIDE_UP(width, BLOCK_SIDE) * DIVIDE_UP(height, BLOCK_SIDE) *
           texture_block_size(file->format);
}
