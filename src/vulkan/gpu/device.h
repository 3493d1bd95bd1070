/* An open Vulkan device, and what is known of it. */
#ifndef DIORAMA_VULKAN_GPU_DEVICE_H
#define DIORAMA_VULKAN_GPU_DEVICE_H

#include "vulkan/gpu/loader.h"

#include <diorama/vulkan_host.h>

typedef struct device {
    dio_engine *engine; /* where errors go */
    VkInstance instance;
    VkDebugUtilsMessengerEXT messenger;
    VkPhysicalDevice physical;
    VkPhysicalDeviceProperties properties;
    VkPhysicalDeviceMemoryProperties memory;
    VkDeviceSize largest_allocation; /* and largest buffer */
    VkDevice handle;
    uint32_t queue_family;
    uint32_t timestamp_bits; /* zero: the queue has no timestamps */
    VkQueue queue;
    PFN_vkSetDebugUtilsObjectNameEXT set_name; /* these three may be null */
    PFN_vkCmdBeginDebugUtilsLabelEXT begin_label;
    PFN_vkCmdEndDebugUtilsLabelEXT end_label;
    dio_log_handler *on_log;
    void *user;
    bool borrowed; /* from the program, so not to be destroyed */
    bool owns_instance;
    bool has_surfaces, has_swapchains; /* the instance's extension, and the device's */
    bool anisotropy, bc_textures, has_memory_budget;
    bool exports;                   /* memory and semaphores, as file descriptors */
    char notice[sizeof(dio_error)]; /* see dio_vulkan_notice */
} device;

/* With a `host`, uses its device. On failure, device_close frees what was made. */
bool device_open(device *gpu, dio_engine *engine, const dio_vulkan_desc *desc,
                 const dio_vulkan_host *host);
void device_close(device *gpu);

/* Opens another device of the same instance, which only copies pictures to a window. */
bool device_open_for_presenting(device *gpu, const device *drawing, VkPhysicalDevice physical);

/* True for success. Otherwise records that `doing` ("creating a buffer") failed, and why. */
bool device_check(const device *gpu, VkResult result, const char *doing);

static inline bool device_is_cpu(const device *gpu) {
    return gpu->properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU;
}

void device_log(const device *gpu, const char *format, ...) DIO_PRINTF(2, 3);

/* Keeps the line for dio_vulkan_notice, and logs it. */
void device_set_notice(device *gpu, const char *notice);

/* Records that host memory ran out, and returns false. */
static inline bool device_out_of_memory(const device *gpu) {
    dio_engine_fail(gpu->engine, DIO_ERROR_MEMORY, "engine: out of host memory");
    return false;
}

#endif
