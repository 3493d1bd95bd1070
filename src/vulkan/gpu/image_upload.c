#include "vulkan/gpu/image_upload.h"

#include "base/parallel.h"

static VkFormat vulkan_format(const dio_texture_desc *shape) {
    static const VkFormat formats[][2] = {
        [DIO_TEXTURE_RGBA8] = {VK_FORMAT_R8G8B8A8_SRGB, VK_FORMAT_R8G8B8A8_UNORM},
        [DIO_TEXTURE_RGBA16F] = {VK_FORMAT_R16G16B16A16_SFLOAT, VK_FORMAT_R16G16B16A16_SFLOAT},
        [DIO_TEXTURE_BC1] = {VK_FORMAT_BC1_RGBA_SRGB_BLOCK, VK_FORMAT_BC1_RGBA_UNORM_BLOCK},
        [DIO_TEXTURE_BC1_OPAQUE] = {VK_FORMAT_BC1_RGB_SRGB_BLOCK, VK_FORMAT_BC1_RGB_UNORM_BLOCK},
        [DIO_TEXTURE_BC2] = {VK_FORMAT_BC2_SRGB_BLOCK, VK_FORMAT_BC2_UNORM_BLOCK},
        [DIO_TEXTURE_BC3] = {VK_FORMAT_BC3_SRGB_BLOCK, VK_FORMAT_BC3_UNORM_BLOCK},
        [DIO_TEXTURE_BC4] = {[true] = VK_FORMAT_BC4_UNORM_BLOCK}, /* see texture_needs_decoding */
        [DIO_TEXTURE_BC5] = {[true] = VK_FORMAT_BC5_UNORM_BLOCK},
        [DIO_TEXTURE_BC6H] = {VK_FORMAT_BC6H_UFLOAT_BLOCK, VK_FORMAT_BC6H_UFLOAT_BLOCK},
        [DIO_TEXTURE_BC6H_SIGNED] = {VK_FORMAT_BC6H_SFLOAT_BLOCK, VK_FORMAT_BC6H_SFLOAT_BLOCK},
        [DIO_TEXTURE_BC7] = {VK_FORMAT_BC7_SRGB_BLOCK, VK_FORMAT_BC7_UNORM_BLOCK}};
    return formats[shape->format][shape->linear];
}

bool image_create_for(queue *work, const dio_texture_desc *shape, uint32_t first_level,
                      image *out) {
    dio_texture_desc first = texture_level(shape, first_level);
    return image_create(&work->memory, first.width, first.height, shape->level_count - first_level,
                        vulkan_format(shape), out);
}

static bool send_rows(queue *work, image_upload *upload, size_t *budget) {
    dio_texture_desc level = mip_chain_level(upload->chain, upload->first_level + upload->level);
    size_t row_size = level_row_size(&level);
    size_t rows = MIN(level_row_count(&level) - upload->row, MAX(*budget / row_size, 1));
    buffer staged;
    if (!queue_stage(work, row_size, &rows, &staged)) return false;
    parallel_copy(staged.mapped, level.pixels + upload->row * row_size, staged.size);
    uint32_t side = format_block_side(level.format), top = upload->row * side;
    queue_copy_to_level(work, &staged, &upload->target, upload->level, top,
                        MIN((uint32_t)rows * side, level.height - top));
    *budget -= MIN(*budget, staged.size);
    upload->row = (upload->row + (uint32_t)rows) % level_row_count(&level);
    upload->level += upload->row == 0;
    return true;
}

bool image_upload_advance(queue *work, image_upload *upload, size_t *budget) {
    const VkImageLayout writing = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
    image *target = &upload->target;
    if (image_upload_is_done(upload)) return true;
    if (!target->handle &&
        !image_create_for(work, &upload->chain->shape, upload->first_level, target))
        return false;
    if (upload->level + upload->row == 0)
        queue_change_layout(work, target->handle, VK_IMAGE_LAYOUT_UNDEFINED, writing);
    do {
        if (!send_rows(work, upload, budget)) return false;
    } while (*budget > 0 && !image_upload_is_done(upload));
    if (image_upload_is_done(upload))
        queue_change_layout(work, target->handle, writing,
                            VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
    return true;
}
