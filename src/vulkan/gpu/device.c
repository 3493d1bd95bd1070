#include "vulkan/gpu/device.h"

#include "base/array.h"
#include "base/error.h"
#include "vulkan/gpu/debug_names.h"
#include "vulkan/gpu/instance.h"
#include "vulkan/gpu/requirements.h"
#include "vulkan/gpu/selection.h"

#include <stdio.h>

static bool report(const device *gpu, const dio_error *error) {
    return dio_engine_fail(gpu->engine, error->code, "%s", error->message);
}

bool device_check(const device *gpu, VkResult result, const char *doing) {
    dio_error error;
    return result_check(result, doing, &error) || report(gpu, &error);
}

void device_log(const device *gpu, const char *format, ...) {
    if (!gpu->on_log) return;
    dio_error line;
    va_list arguments;
    va_start(arguments, format);
    error_set_list(&line, DIO_OK, format, arguments);
    va_end(arguments);
    gpu->on_log(line.message, gpu->user);
}

void device_set_notice(device *gpu, const char *notice) {
    snprintf(gpu->notice, sizeof gpu->notice, "%s", notice);
    if (notice[0]) device_log(gpu, "%s", notice);
}

static VKAPI_ATTR VkBool32 VKAPI_CALL on_finding(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                                                 VkDebugUtilsMessageTypeFlagsEXT types,
                                                 const VkDebugUtilsMessengerCallbackDataEXT *data,
                                                 void *engine) {
    (void)severity, (void)types;
    dio_engine_fail(engine, DIO_ERROR_DEVICE, "validation: %s", data->pMessage);
    return VK_FALSE;
}

static bool listen_to_validation(device *gpu) {
    VkDebugUtilsMessengerCreateInfoEXT info = {
        VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                           VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
        .pfnUserCallback = on_finding, .pUserData = gpu->engine};
    PFN_vkCreateDebugUtilsMessengerEXT create =
        (PFN_vkCreateDebugUtilsMessengerEXT)vkGetInstanceProcAddr(gpu->instance,
                                                                  "vkCreateDebugUtilsMessengerEXT");
    return device_check(gpu, create(gpu->instance, &info, NULL, &gpu->messenger),
                        "starting validation");
}

static void learn_about(device *gpu, VkPhysicalDevice physical, uint32_t queue_family) {
    /* Far enough below the limits that no driver's rounding up can pass them. */
    const VkDeviceSize GRANULE = 1 << 16;
    property_set all;
    read_properties(physical, &all);
    gpu->physical = physical;
    gpu->properties = all.core.properties;
    gpu->largest_allocation =
        MIN(all.v11.maxMemoryAllocationSize, all.v13.maxBufferSize) / GRANULE * GRANULE;
    vkGetPhysicalDeviceMemoryProperties(physical, &gpu->memory);
    gpu->has_memory_budget = gpu->properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU &&
                             has_device_extension(physical, VK_EXT_MEMORY_BUDGET_EXTENSION_NAME);
    gpu->queue_family = queue_family;
    gpu->timestamp_bits = timestamp_valid_bits(physical, queue_family);
}

static bool create_device(device *gpu, const device_features *features) {
    float priority = 1;
    const char *extensions[3];
    uint32_t extension_count = 0;
    if (gpu->has_swapchains) extensions[extension_count++] = VK_KHR_SWAPCHAIN_EXTENSION_NAME;
    if (gpu->exports) {
        extensions[extension_count++] = VK_KHR_EXTERNAL_MEMORY_FD_EXTENSION_NAME;
        extensions[extension_count++] = VK_KHR_EXTERNAL_SEMAPHORE_FD_EXTENSION_NAME;
    }
    VkDeviceQueueCreateInfo queue = {VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                     .queueFamilyIndex = gpu->queue_family, .queueCount = 1,
                                     .pQueuePriorities = &priority};
    VkDeviceCreateInfo info = {VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                               .pNext = &features->core,
                               .queueCreateInfoCount = 1,
                               .pQueueCreateInfos = &queue,
                               .enabledExtensionCount = extension_count,
                               .ppEnabledExtensionNames = extensions};
    if (!device_check(gpu, vkCreateDevice(gpu->physical, &info, NULL, &gpu->handle),
                      "opening the device"))
        return false;
    vkGetDeviceQueue(gpu->handle, gpu->queue_family, 0, &gpu->queue);
    return true;
}

static bool open_own_device(device *gpu, const dio_vulkan_desc *desc) {
    dio_error error;
    selection chosen;
    if (!instance_create(desc, &gpu->instance, &error)) return report(gpu, &error);
    gpu->owns_instance = true;
    debug_names_load(gpu);
    if (desc->validate && !listen_to_validation(gpu)) return false;
    if (!select_device(gpu->instance, desc, &chosen, &error)) return report(gpu, &error);
    learn_about(gpu, chosen.physical, find_queue_family(chosen.physical));
    device_set_notice(gpu, chosen.notice);
    gpu->has_surfaces = instance_has_surfaces(desc);
    gpu->has_swapchains =
        gpu->has_surfaces && has_device_extension(gpu->physical, VK_KHR_SWAPCHAIN_EXTENSION_NAME);
    gpu->exports = has_device_extension(gpu->physical, VK_KHR_EXTERNAL_MEMORY_FD_EXTENSION_NAME) &&
                   has_device_extension(gpu->physical, VK_KHR_EXTERNAL_SEMAPHORE_FD_EXTENSION_NAME);

    VkPhysicalDeviceFeatures optional;
    vkGetPhysicalDeviceFeatures(gpu->physical, &optional);
    /* On a CPU, anisotropic filtering costs more than the rest of shading. */
    gpu->anisotropy = optional.samplerAnisotropy && !device_is_cpu(gpu);
    gpu->bc_textures = optional.textureCompressionBC;
    device_features features;
    link_features(&features);
    dio_vulkan_require_features(&features.core.features, &features.v12, &features.v13);
    features.core.features.samplerAnisotropy = gpu->anisotropy;
    features.core.features.textureCompressionBC = gpu->bc_textures;
    return create_device(gpu, &features);
}

static bool borrow_device(device *gpu, const dio_vulkan_host *host) {
    if (!host->instance || !host->physical_device || !host->device || !host->queue)
        return dio_engine_fail(gpu->engine, DIO_ERROR_ARGUMENT, "host: a handle is null");
    const char *lacks = dio_vulkan_missing_feature(host->physical_device);
    if (lacks)
        return dio_engine_fail(gpu->engine, DIO_ERROR_DEVICE,
                               "no usable Vulkan device: the host's lacks %s", lacks);
    gpu->instance = host->instance;
    if (host->debug_utils) debug_names_load(gpu);
    learn_about(gpu, host->physical_device, host->queue_family);
    gpu->handle = host->device;
    gpu->queue = host->queue;
    gpu->anisotropy = host->anisotropy;
    gpu->bc_textures = host->bc_textures;
    gpu->has_surfaces = gpu->has_swapchains = host->swapchain;
    return true;
}

bool device_open(device *gpu, dio_engine *engine, const dio_vulkan_desc *desc,
                 const dio_vulkan_host *host) {
    *gpu = (device){
        .engine = engine, .on_log = desc->on_log, .user = desc->user, .borrowed = host != NULL};
    return host ? borrow_device(gpu, host) : open_own_device(gpu, desc);
}

bool device_open_for_presenting(device *gpu, const device *drawing, VkPhysicalDevice physical) {
    *gpu = (device){.engine = drawing->engine,
                    .instance = drawing->instance,
                    .has_surfaces = true,
                    .has_swapchains = true};
    learn_about(gpu, physical, find_queue_family(physical));
    /* What a queue and its allocator use. Every Vulkan 1.3 device has them. */
    device_features features;
    link_features(&features);
    features.v12.bufferDeviceAddress = features.v12.timelineSemaphore = VK_TRUE;
    features.v13.synchronization2 = VK_TRUE;
    return create_device(gpu, &features);
}

void device_close(device *gpu) {
    if (gpu->handle && !gpu->borrowed) vkDestroyDevice(gpu->handle, NULL);
    if (!gpu->owns_instance) return;
    if (gpu->messenger) {
        PFN_vkDestroyDebugUtilsMessengerEXT destroy =
            (PFN_vkDestroyDebugUtilsMessengerEXT)vkGetInstanceProcAddr(
                gpu->instance, "vkDestroyDebugUtilsMessengerEXT");
        destroy(gpu->instance, gpu->messenger, NULL);
    }
    vkDestroyInstance(gpu->instance, NULL);
}
