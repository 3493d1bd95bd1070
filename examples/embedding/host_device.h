/* Stands for the Vulkan set-up that a program already has. Only the two dio_ calls are new to it.
 * It is C and C++. */
#ifndef HOST_DEVICE_H
#define HOST_DEVICE_H

#include "toys.h"

#include <diorama/vulkan_host.h>

static inline void check(VkResult result) {
    if (result >= VK_SUCCESS) return;
    fprintf(stderr, "Vulkan failed with %d\n", (int)result);
    exit(1);
}

static inline uint32_t choose_queue_family(VkPhysicalDevice device) {
    const VkQueueFlags needed = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
    VkQueueFamilyProperties families[16];
    uint32_t count = 16, family = 0;
    vkGetPhysicalDeviceQueueFamilyProperties(device, &count, families);
    while (family + 1 < count && (families[family].queueFlags & needed) != needed) family++;
    return family;
}

typedef int present_test(VkInstance instance, VkPhysicalDevice device, uint32_t queue_family);

static inline VkPhysicalDevice choose_device(VkInstance instance, present_test *can_present) {
    VkPhysicalDevice devices[16];
    uint32_t count = 16;
    check(vkEnumeratePhysicalDevices(instance, &count, devices));
    for (uint32_t i = 0; i < count; i++)
        if (!dio_vulkan_missing_feature(devices[i]) &&
            (!can_present || can_present(instance, devices[i], choose_queue_family(devices[i]))))
            return devices[i];
    require(false, "no device suits both Diorama and the display");
    return VK_NULL_HANDLE;
}

static inline void create_device(dio_vulkan_host *host) {
    VkPhysicalDeviceVulkan13Features v13 = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES};
    VkPhysicalDeviceVulkan12Features v12 = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES,
                                            &v13};
    VkPhysicalDeviceFeatures2 features = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &v12};
    dio_vulkan_require_features(&features.features, &v12, &v13);

    const float priority = 1;
    const char *swapchain = VK_KHR_SWAPCHAIN_EXTENSION_NAME;
    VkDeviceQueueCreateInfo queue = {
        VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, NULL, 0, host->queue_family, 1, &priority};
    VkDeviceCreateInfo info = {VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, &features, 0, 1, &queue};
    info.enabledExtensionCount = host->swapchain;
    info.ppEnabledExtensionNames = &swapchain;
    check(vkCreateDevice(host->physical_device, &info, NULL, &host->device));
    vkGetDeviceQueue(host->device, host->queue_family, 0, &host->queue);
}

/* The arguments are a window's, and are zero if there is none. */
static inline dio_vulkan_host open_host(uint32_t extension_count, const char *const *extensions,
                                        present_test *can_present) {
    VkApplicationInfo application = {VK_STRUCTURE_TYPE_APPLICATION_INFO};
    application.apiVersion = VK_API_VERSION_1_3;
    VkInstanceCreateInfo info = {VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, NULL, 0, &application};
    info.enabledExtensionCount = extension_count;
    info.ppEnabledExtensionNames = extensions;
    dio_vulkan_host host = {VK_NULL_HANDLE};
    check(vkCreateInstance(&info, NULL, &host.instance));
    host.physical_device = choose_device(host.instance, can_present);
    host.queue_family = choose_queue_family(host.physical_device);
    host.swapchain = extension_count > 0;
    create_device(&host);
    return host;
}

static inline void close_host(const dio_vulkan_host *host) {
    vkDestroyDevice(host->device, NULL);
    vkDestroyInstance(host->instance, NULL);
}

static inline VkDeviceMemory allocate_memory(const dio_vulkan_host *host,
                                             VkMemoryRequirements needs,
                                             VkMemoryPropertyFlags flags) {
    VkPhysicalDeviceMemoryProperties all;
    vkGetPhysicalDeviceMemoryProperties(host->physical_device, &all);
    uint32_t type = 0;
    while (type + 1 < all.memoryTypeCount &&
           !(needs.memoryTypeBits >> type & 1 &&
             (all.memoryTypes[type].propertyFlags & flags) == flags))
        type++;
    VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, NULL, needs.size, type};
    VkDeviceMemory memory;
    check(vkAllocateMemory(host->device, &info, NULL, &memory));
    return memory;
}

typedef struct host_image {
    VkImage image;
    VkDeviceMemory memory;
} host_image;

static inline host_image create_image(const dio_vulkan_host *host, VkFormat format, VkExtent2D size,
                                      VkImageUsageFlags usage) {
    VkImageCreateInfo info = {
        VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO, NULL, 0, VK_IMAGE_TYPE_2D, format,
        {size.width, size.height, 1}};
    info.mipLevels = info.arrayLayers = 1;
    info.samples = VK_SAMPLE_COUNT_1_BIT;
    info.usage = usage | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
    host_image made;
    check(vkCreateImage(host->device, &info, NULL, &made.image));
    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(host->device, made.image, &needs);
    made.memory = allocate_memory(host, needs, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
    check(vkBindImageMemory(host->device, made.image, made.memory, 0));
    return made;
}

static inline void destroy_image(const dio_vulkan_host *host, host_image made) {
    vkDestroyImage(host->device, made.image, NULL);
    vkFreeMemory(host->device, made.memory, NULL);
}

static const VkPipelineStageFlags ALL_STAGES = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;

typedef struct host_commands {
    VkCommandPool pool;
    VkCommandBuffer commands;
} host_commands;

static inline host_commands create_commands(const dio_vulkan_host *host) {
    host_commands made;
    VkCommandPoolCreateInfo pool = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, NULL, 0,
                                    host->queue_family};
    check(vkCreateCommandPool(host->device, &pool, NULL, &made.pool));
    VkCommandBufferAllocateInfo info = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, NULL,
                                        made.pool, VK_COMMAND_BUFFER_LEVEL_PRIMARY, 1};
    check(vkAllocateCommandBuffers(host->device, &info, &made.commands));
    return made;
}

static inline void begin_commands(const dio_vulkan_host *host, host_commands frame) {
    VkCommandBufferBeginInfo info = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    check(vkResetCommandPool(host->device, frame.pool, 0));
    check(vkBeginCommandBuffer(frame.commands, &info));
}

/* Submits them to run after the semaphore, if there is one, and waits until they have. */
static inline void finish_commands(const dio_vulkan_host *host, host_commands frame,
                                   VkSemaphore after) {
    VkSubmitInfo info = {VK_STRUCTURE_TYPE_SUBMIT_INFO,
                         NULL,
                         after != VK_NULL_HANDLE,
                         &after,
                         &ALL_STAGES,
                         1,
                         &frame.commands};
    check(vkEndCommandBuffer(frame.commands));
    check(vkQueueSubmit(host->queue, 1, &info, VK_NULL_HANDLE));
    check(vkQueueWaitIdle(host->queue));
}

#endif
