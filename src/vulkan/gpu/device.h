/* The Vulkan instance and device, chosen by feature. */
#ifndef DIORAMA_VULKAN_GPU_DEVICE_H
#define DIORAMA_VULKAN_GPU_DEVICE_H

#include <diorama/vulkan_window.h>

typedef struct device {
    dio_engine *engine; /* where errors go */
    VkInstance instance;
    VkDebugUtilsMessengerEXT messenger;
    VkPhysicalDevice physical;
    VkPhysicalDeviceProperties properties;
    VkPhysicalDeviceMemoryProperties memory;
    VkDevice handle;
    uint32_t queue_family;
    VkQueue queue;
    bool can_present;
    bool anisotropy;
} device;

/* On failure, device_close frees what was made. */
bool device_open(device *gpu, dio_engine *engine, const dio_vulkan_desc *desc);
void device_close(device *gpu);

/* True for success. Otherwise records that `doing` ("creating a buffer") failed, and why. */
bool device_check(const device *gpu, VkResult result, const char *doing);

/* Records that host memory ran out, and returns false. */
bool device_out_of_memory(const device *gpu);

#endif
