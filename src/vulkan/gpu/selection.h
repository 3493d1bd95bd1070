/* Choosing a physical device, and saying why the others were not chosen. */
#ifndef DIORAMA_VULKAN_GPU_SELECTION_H
#define DIORAMA_VULKAN_GPU_SELECTION_H

#include <diorama/vulkan_window.h>

typedef struct selection {
    VkPhysicalDevice physical;
    char notice[sizeof(dio_error)]; /* what was passed over and why, or empty */
} selection;

bool select_device(VkInstance instance, const dio_vulkan_desc *desc, selection *out,
                   dio_error *error);

#endif
