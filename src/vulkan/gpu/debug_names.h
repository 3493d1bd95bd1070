/* Names for Vulkan objects and passes, which debuggers such as RenderDoc show. Each call does
 * nothing without VK_EXT_debug_utils. */
#ifndef DIORAMA_VULKAN_GPU_DEBUG_NAMES_H
#define DIORAMA_VULKAN_GPU_DEBUG_NAMES_H

#include "vulkan/gpu/device.h"

/* For a device whose instance has the extension. */
void debug_names_load(device *gpu);

void name_object(const device *gpu, VkObjectType type, uint64_t handle, const char *format, ...)
    DIO_PRINTF(4, 5);

#define NAME_OBJECT(gpu, TYPE, handle, ...)                                                        \
    name_object(gpu, VK_OBJECT_TYPE_##TYPE, (uint64_t)(handle), __VA_ARGS__)

void begin_label(const device *gpu, VkCommandBuffer commands, const char *name);
void end_label(const device *gpu, VkCommandBuffer commands);

#endif
