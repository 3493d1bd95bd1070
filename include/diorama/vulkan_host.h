/* Drawing inside a program that has its own Vulkan device, and its own frame.
 *
 * The engine submits its work to the program's queue, so no other thread may use that queue during
 * an engine call. The program's command buffer then takes the finished picture. */
#ifndef DIORAMA_VULKAN_HOST_H
#define DIORAMA_VULKAN_HOST_H

#include "batch.h"
#include "vulkan_window.h"

/* The first thing that the engine needs and the device lacks, or null. The instance must have been
 * created for Vulkan 1.3 or later. */
DIO_API const char *dio_vulkan_missing_feature(VkPhysicalDevice device);

/* Turns on the features that the device must be created with, and leaves the others as they are. */
DIO_API void dio_vulkan_require_features(VkPhysicalDeviceFeatures *core,
                                         VkPhysicalDeviceVulkan12Features *v12,
                                         VkPhysicalDeviceVulkan13Features *v13);

/* These stay the program's, and must outlive the engine. */
typedef struct dio_vulkan_host {
    VkInstance instance;
    VkPhysicalDevice physical_device;
    VkDevice device;
    uint32_t queue_family; /* one with graphics and compute */
    VkQueue queue;
    bool anisotropy;  /* samplerAnisotropy is on too, which makes textures sharper */
    bool swapchain;   /* and VK_KHR_swapchain, which dio_vulkan_attach_surface needs */
    bool debug_utils; /* the instance has VK_EXT_debug_utils, so objects and passes get names */
    bool
        bc_textures; /* textureCompressionBC is on. Without it, BC textures are held uncompressed */
} dio_vulkan_host;

/* As dio_vulkan_create. The descriptor's device, validate and extensions are unused. */
DIO_API dio_engine *dio_vulkan_create_in(const dio_vulkan_host *host, const dio_vulkan_desc *desc);

/* Images have one level, one sample and VK_IMAGE_USAGE_TRANSFER_DST_BIT. Their contents are
 * replaced, and they are left in the layouts given. Either may be null. */
typedef struct dio_vulkan_target {
    VkImage color;         /* of any size, in a format that can be blitted to */
    VkFormat color_format; /* an _SRGB format or an 8-bit _UNORM one gets the same sRGB bytes */
    VkExtent2D color_size; /* zero: the view's */
    VkImageLayout color_layout;

    VkImage depth; /* VK_FORMAT_D32_SFLOAT, of the view's size */
    VkImageLayout depth_layout;
    /* The distances ahead that the program's own projection maps to depth 0 and to depth 1. Either
     * may be the nearer, and in perspective the farther may be infinite. */
    float distance_at_zero, distance_at_one;
} dio_vulkan_target;

/* Records, outside a render pass, the copy of the view's last draw into the program's images, with
 * barriers before and after. Submit `commands` to the queue before the next dio_engine_apply, or
 * the next call that concerns this view. */
DIO_API bool dio_vulkan_record_copy(dio_engine *engine, dio_view view, VkCommandBuffer commands,
                                    const dio_vulkan_target *target);

/* A range of one of the engine's buffers, which shaders and transfers may read. */
typedef struct dio_vulkan_range {
    VkBuffer buffer;
    VkDeviceSize offset, size;
    VkDeviceAddress address;
} dio_vulkan_range;

/* Where one output of the batch's last draw lies on the device, laid out as in dio_batch_pictures.
 * Work that is submitted to the queue from now on sees it whole, until the batch's next draw. */
DIO_API bool dio_vulkan_batch_output(dio_engine *engine, dio_batch batch, dio_batch_output output,
                                     dio_vulkan_range *out);

#endif
