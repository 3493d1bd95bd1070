#include "vulkan/gpu/device.h"

#include "base/array.h"
#include "base/error.h"
#include "vulkan/shaders/interface.h"

#include <diorama/memory.h>

#include <stdio.h>
#include <string.h>

enum { MAX_DEVICES = 64, MAX_QUEUE_FAMILIES = 32 };

static const char *result_text(VkResult result) {
    switch (result) {
    case VK_ERROR_OUT_OF_HOST_MEMORY: return "out of host memory";
    case VK_ERROR_OUT_OF_DEVICE_MEMORY: return "out of GPU memory";
    case VK_ERROR_DEVICE_LOST: return "the device was lost";
    case VK_ERROR_INCOMPATIBLE_DRIVER: return "no usable Vulkan device: no driver is installed";
    case VK_ERROR_INITIALIZATION_FAILED: return "no usable Vulkan device: the driver did not start";
    case VK_ERROR_LAYER_NOT_PRESENT: return "the validation layers are not installed";
    case VK_ERROR_EXTENSION_NOT_PRESENT: return "an extension is missing";
    case VK_ERROR_SURFACE_LOST_KHR: return "the window is gone";
    default: return "the driver refused";
    }
}

bool device_check(const device *gpu, VkResult result, const char *doing) {
    if (result >= VK_SUCCESS) return true;
    bool memory = result == VK_ERROR_OUT_OF_HOST_MEMORY || result == VK_ERROR_OUT_OF_DEVICE_MEMORY;
    return dio_engine_fail(gpu->engine, memory ? DIO_ERROR_MEMORY : DIO_ERROR_DEVICE,
                           "%s: %s (VkResult %d)", doing, result_text(result), result);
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

static bool create_instance(device *gpu, const dio_vulkan_desc *desc) {
    uint32_t count = desc->instance_extension_count;
    const char **extensions = dio_calloc(count + 2, sizeof(const char *));
    if (!extensions) return device_out_of_memory(gpu);
    for (uint32_t i = 0; i < count; i++) {
        extensions[i] = desc->instance_extensions[i];
        gpu->can_present |= strcmp(extensions[i], VK_KHR_SURFACE_EXTENSION_NAME) == 0;
    }
    VkValidationFeatureEnableEXT synchronisation =
        VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
    VkValidationFeaturesEXT validation = {VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
                                          .enabledValidationFeatureCount = 1,
                                          .pEnabledValidationFeatures = &synchronisation};
    if (desc->validate) {
        extensions[count++] = VK_EXT_DEBUG_UTILS_EXTENSION_NAME;
        extensions[count++] = VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME;
    }
    const char *layer = "VK_LAYER_KHRONOS_validation";
    VkApplicationInfo application = {VK_STRUCTURE_TYPE_APPLICATION_INFO, .pEngineName = "Diorama",
                                     .apiVersion = VK_API_VERSION_1_3};
    VkInstanceCreateInfo info = {
        VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pNext = desc->validate ? &validation : NULL,
        .pApplicationInfo = &application,       .enabledLayerCount = desc->validate,
        .ppEnabledLayerNames = &layer,          .enabledExtensionCount = count,
        .ppEnabledExtensionNames = extensions};
    VkResult result = vkCreateInstance(&info, NULL, &gpu->instance);
    dio_free((void *)extensions);
    return device_check(gpu, result, "starting Vulkan") &&
           (!desc->validate || listen_to_validation(gpu));
}

typedef struct feature_set {
    VkPhysicalDeviceFeatures2 core;
    VkPhysicalDeviceVulkan12Features v12;
    VkPhysicalDeviceVulkan13Features v13;
} feature_set;

static void link_features(feature_set *set) {
    *set = (feature_set){{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &set->v12},
                         {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES, &set->v13},
                         {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES}};
}

#define FEATURE(path)                                                                              \
    { #path, offsetof(feature_set, path) }

static const struct {
    const char *path;
    size_t offset;
} needed_features[] = {
    FEATURE(core.features.shaderInt64),
    FEATURE(core.features.fragmentStoresAndAtomics),
    FEATURE(v12.bufferDeviceAddress),
    FEATURE(v12.shaderBufferInt64Atomics),
    FEATURE(v12.scalarBlockLayout),
    FEATURE(v12.timelineSemaphore),
    FEATURE(v12.runtimeDescriptorArray),
    FEATURE(v12.shaderSampledImageArrayNonUniformIndexing),
    FEATURE(v12.descriptorBindingPartiallyBound),
    FEATURE(v12.descriptorBindingSampledImageUpdateAfterBind),
    FEATURE(v12.descriptorBindingUpdateUnusedWhilePending),
    FEATURE(v13.synchronization2),
    FEATURE(v13.dynamicRendering),
    FEATURE(v13.computeFullSubgroups),
    FEATURE(v13.maintenance4),
};

static VkBool32 *needed_feature(feature_set *set, size_t i) {
    return (VkBool32 *)((char *)set + needed_features[i].offset);
}

static uint32_t find_queue_family(VkPhysicalDevice physical) {
    VkQueueFamilyProperties families[MAX_QUEUE_FAMILIES];
    uint32_t count = MAX_QUEUE_FAMILIES;
    vkGetPhysicalDeviceQueueFamilyProperties(physical, &count, families);
    VkQueueFlags both = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
    for (uint32_t i = 0; i < count; i++)
        if ((families[i].queueFlags & both) == both) return i;
    return VK_QUEUE_FAMILY_IGNORED;
}

static const char *missing_limit(VkPhysicalDevice physical) {
    VkPhysicalDeviceVulkan12Properties v12 = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_PROPERTIES};
    VkPhysicalDeviceVulkan11Properties v11 = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_PROPERTIES, &v12};
    VkPhysicalDeviceProperties2 all = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &v11};
    vkGetPhysicalDeviceProperties2(physical, &all);
    VkSubgroupFeatureFlags operations = VK_SUBGROUP_FEATURE_ARITHMETIC_BIT |
                                        VK_SUBGROUP_FEATURE_BALLOT_BIT |
                                        VK_SUBGROUP_FEATURE_SHUFFLE_BIT;
    if ((v11.subgroupSupportedOperations & operations) != operations) return "subgroup operations";
    if (v11.subgroupSize > SMALL_GROUP) return "subgroups of at most 64";
    if (v12.maxPerStageDescriptorUpdateAfterBindSampledImages < IMAGE_DESCRIPTORS)
        return "enough image descriptors";
    const VkPhysicalDeviceLimits *limits = &all.properties.limits;
    if (limits->maxComputeWorkGroupInvocations < LARGE_GROUP) return "work groups of 256";
    if (limits->maxImageDimension2D < 2 * GUARD_BAND) return "images of 16384 pixels";
    return NULL;
}

void dio_vulkan_require_features(VkPhysicalDeviceFeatures *core,
                                 VkPhysicalDeviceVulkan12Features *v12,
                                 VkPhysicalDeviceVulkan13Features *v13) {
    feature_set set = {.core = {.features = *core}, .v12 = *v12, .v13 = *v13};
    for (size_t i = 0; i < COUNT_OF(needed_features); i++) *needed_feature(&set, i) = VK_TRUE;
    *core = set.core.features, *v12 = set.v12, *v13 = set.v13;
}

const char *dio_vulkan_missing_feature(VkPhysicalDevice physical) {
    VkPhysicalDeviceProperties properties;
    vkGetPhysicalDeviceProperties(physical, &properties);
    if (properties.apiVersion < VK_API_VERSION_1_3) return "Vulkan 1.3";
    feature_set has;
    link_features(&has);
    vkGetPhysicalDeviceFeatures2(physical, &has.core);
    for (size_t i = 0; i < COUNT_OF(needed_features); i++)
        if (!*needed_feature(&has, i)) return strrchr(needed_features[i].path, '.') + 1;
    if (find_queue_family(physical) == VK_QUEUE_FAMILY_IGNORED) return "a graphics queue";
    return missing_limit(physical);
}

static int rank(VkPhysicalDeviceType type) {
    if (type == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU) return 3;
    return type == VK_PHYSICAL_DEVICE_TYPE_CPU ? 1 : 2;
}

static bool choose_device(device *gpu, const char *wanted) {
    VkPhysicalDevice found[MAX_DEVICES];
    uint32_t count = MAX_DEVICES;
    if (!device_check(gpu, vkEnumeratePhysicalDevices(gpu->instance, &count, found),
                      "listing devices"))
        return false;
    char refusals[768] = "";
    for (uint32_t i = 0; i < count; i++) {
        VkPhysicalDeviceProperties properties;
        vkGetPhysicalDeviceProperties(found[i], &properties);
        const char *lacks = wanted && !strstr(properties.deviceName, wanted)
                                ? "that name"
                                : dio_vulkan_missing_feature(found[i]);
        size_t used = strlen(refusals);
        if (lacks) {
            snprintf(refusals + used, sizeof refusals - used, "%s%s lacks %s", used ? "; " : "",
                     properties.deviceName, lacks);
        } else if (!gpu->physical ||
                   rank(properties.deviceType) > rank(gpu->properties.deviceType)) {
            gpu->physical = found[i];
            gpu->properties = properties;
        }
    }
    if (gpu->physical) return true;
    const char *reason = count ? refusals : "none was found";
    if (wanted)
        return dio_engine_fail(gpu->engine, DIO_ERROR_DEVICE,
                               "no usable Vulkan device named \"%s\": %s", wanted, reason);
    return dio_engine_fail(gpu->engine, DIO_ERROR_DEVICE, "no usable Vulkan device: %s", reason);
}

static bool create_device(device *gpu) {
    VkPhysicalDeviceFeatures optional;
    vkGetPhysicalDeviceFeatures(gpu->physical, &optional);
    vkGetPhysicalDeviceMemoryProperties(gpu->physical, &gpu->memory);
    /* On a CPU, anisotropic filtering costs more than the rest of shading. */
    gpu->anisotropy = optional.samplerAnisotropy && !device_is_cpu(gpu);
    gpu->queue_family = find_queue_family(gpu->physical);

    feature_set features;
    link_features(&features);
    dio_vulkan_require_features(&features.core.features, &features.v12, &features.v13);
    features.core.features.samplerAnisotropy = gpu->anisotropy;

    float priority = 1;
    const char *swapchain = VK_KHR_SWAPCHAIN_EXTENSION_NAME;
    VkDeviceQueueCreateInfo queue = {VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                     .queueFamilyIndex = gpu->queue_family, .queueCount = 1,
                                     .pQueuePriorities = &priority};
    VkDeviceCreateInfo info = {VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                               .pNext = &features.core,
                               .queueCreateInfoCount = 1,
                               .pQueueCreateInfos = &queue,
                               .enabledExtensionCount = gpu->can_present,
                               .ppEnabledExtensionNames = &swapchain};
    if (!device_check(gpu, vkCreateDevice(gpu->physical, &info, NULL, &gpu->handle),
                      "opening the device"))
        return false;
    vkGetDeviceQueue(gpu->handle, gpu->queue_family, 0, &gpu->queue);
    return true;
}

static bool borrow_device(device *gpu, const dio_vulkan_host *host) {
    if (!host->instance || !host->physical_device || !host->device || !host->queue)
        return dio_engine_fail(gpu->engine, DIO_ERROR_ARGUMENT, "host: a handle is null");
    const char *lacks = dio_vulkan_missing_feature(host->physical_device);
    if (lacks)
        return dio_engine_fail(gpu->engine, DIO_ERROR_DEVICE,
                               "no usable Vulkan device: the host's lacks %s", lacks);
    gpu->instance = host->instance;
    gpu->physical = host->physical_device;
    gpu->handle = host->device;
    gpu->queue_family = host->queue_family;
    gpu->queue = host->queue;
    gpu->anisotropy = host->anisotropy;
    gpu->can_present = host->swapchain;
    vkGetPhysicalDeviceProperties(gpu->physical, &gpu->properties);
    vkGetPhysicalDeviceMemoryProperties(gpu->physical, &gpu->memory);
    return true;
}

bool device_open(device *gpu, dio_engine *engine, const dio_vulkan_desc *desc,
                 const dio_vulkan_host *host) {
    *gpu = (device){
        .engine = engine, .on_log = desc->on_log, .user = desc->user, .borrowed = host != NULL};
    if (host) return borrow_device(gpu, host);
    return create_instance(gpu, desc) && choose_device(gpu, desc->device) && create_device(gpu);
}

void device_close(device *gpu) {
    if (gpu->borrowed) return;
    vkDestroyDevice(gpu->handle, NULL);
    if (gpu->messenger) {
        PFN_vkDestroyDebugUtilsMessengerEXT destroy =
            (PFN_vkDestroyDebugUtilsMessengerEXT)vkGetInstanceProcAddr(
                gpu->instance, "vkDestroyDebugUtilsMessengerEXT");
        destroy(gpu->instance, gpu->messenger, NULL);
    }
    vkDestroyInstance(gpu->instance, NULL);
}
