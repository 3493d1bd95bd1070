/* Commands on images, for the engine's command buffers or the program's. */
#ifndef DIORAMA_VULKAN_GPU_IMAGES_H
#define DIORAMA_VULKAN_GPU_IMAGES_H

#include "vulkan/gpu/memory.h"

/* Of every level. It also orders all that came before it before all that follows. */
void change_layout(VkCommandBuffer commands, VkImage picture, VkImageAspectFlags aspect,
                   VkImageLayout from, VkImageLayout to);

/* Overwrites the target from a source that is ready to blit from, and leaves it in `layout`. */
void blit_picture(VkCommandBuffer commands, const image *source, VkImage target, VkExtent2D size,
                  VkImageLayout layout);

/* Fills the smaller levels from the first. The image comes ready for transfers to it, and is left
 * ready for shaders. */
void blit_mipmaps(VkCommandBuffer commands, const image *picture);

#endif
