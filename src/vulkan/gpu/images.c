#include "vulkan/gpu/images.h"

static void change_levels(VkCommandBuffer commands, VkImage picture, VkImageSubresourceRange levels,
                          VkImageLayout from, VkImageLayout to) {
    VkImageMemoryBarrier2 barrier = {VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER_2,
                                     .srcStageMask = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
                                     .srcAccessMask = VK_ACCESS_2_MEMORY_WRITE_BIT,
                                     .dstStageMask = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
                                     .dstAccessMask =
                                         VK_ACCESS_2_MEMORY_READ_BIT | VK_ACCESS_2_MEMORY_WRITE_BIT,
                                     .oldLayout = from,
                                     .newLayout = to,
                                     .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                     .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                     .image = picture,
                                     .subresourceRange = levels};
    VkDependencyInfo info = {VK_STRUCTURE_TYPE_DEPENDENCY_INFO, .imageMemoryBarrierCount = 1,
                             .pImageMemoryBarriers = &barrier};
    vkCmdPipelineBarrier2(commands, &info);
}

void change_layout(VkCommandBuffer commands, VkImage picture, VkImageAspectFlags aspect,
                   VkImageLayout from, VkImageLayout to) {
    change_levels(commands, picture,
                  (VkImageSubresourceRange){aspect, 0, VK_REMAINING_MIP_LEVELS, 0, 1}, from, to);
}

static VkOffset3D level_end(const image *picture, uint32_t level) {
    return (VkOffset3D){(int32_t)MAX(picture->width >> level, 1),
                        (int32_t)MAX(picture->height >> level, 1), 1};
}

void blit_mipmaps(VkCommandBuffer commands, const image *picture) {
    const VkImageLayout writing = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL,
                        reading = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;
    const VkImageAspectFlags color = VK_IMAGE_ASPECT_COLOR_BIT;
    for (uint32_t level = 0; level < picture->levels; level++) {
        change_levels(commands, picture->handle, (VkImageSubresourceRange){color, level, 1, 0, 1},
                      writing, reading);
        VkImageBlit blit = {{color, level, 0, 1},
                            {{0}, level_end(picture, level)},
                            {color, level + 1, 0, 1},
                            {{0}, level_end(picture, level + 1)}};
        if (level + 1 < picture->levels)
            vkCmdBlitImage(commands, picture->handle, reading, picture->handle, writing, 1, &blit,
                           VK_FILTER_LINEAR);
    }
    change_layout(commands, picture->handle, color, reading,
                  VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
}

void blit_picture(VkCommandBuffer commands, const image *source, VkImage target, VkExtent2D size,
                  VkImageLayout layout) {
    const VkImageLayout writing = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
    VkImageSubresourceLayers layers = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1};
    VkImageBlit blit = {layers,
                        {{0}, {(int32_t)source->width, (int32_t)source->height, 1}},
                        layers,
                        {{0}, {(int32_t)size.width, (int32_t)size.height, 1}}};
    change_layout(commands, target, VK_IMAGE_ASPECT_COLOR_BIT, VK_IMAGE_LAYOUT_UNDEFINED, writing);
    vkCmdBlitImage(commands, source->handle, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, target, writing,
                   1, &blit, VK_FILTER_LINEAR);
    change_layout(commands, target, VK_IMAGE_ASPECT_COLOR_BIT, writing, layout);
}
