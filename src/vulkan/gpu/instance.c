#include "vulkan/gpu/instance.h"

#include "base/error.h"

#include <diorama/memory.h>

#include <string.h>

static const char *result_text(VkResult result) {
    switch (result) {
    case VK_ERROR_OUT_OF_HOST_MEMORY: return "out of host memory";
    case VK_ERROR_OUT_OF_DEVICE_MEMORY: return "out of GPU memory";
    case VK_ERROR_MEMORY_MAP_FAILED: return "out of address space";
    case VK_ERROR_TOO_MANY_OBJECTS: return "the driver holds as many as it can";
    case VK_ERROR_DEVICE_LOST: return "the device was lost";
    case VK_ERROR_INCOMPATIBLE_DRIVER: return "no usable Vulkan device: no driver is installed";
    case VK_ERROR_INITIALIZATION_FAILED: return "no usable Vulkan device: the driver did not start";
    case VK_ERROR_LAYER_NOT_PRESENT: return "the validation layers are not installed";
    case VK_ERROR_EXTENSION_NOT_PRESENT: return "an extension is missing";
    case VK_ERROR_SURFACE_LOST_KHR: return "the window is gone";
    default: return "the driver refused";
    }
}

static bool is_out_of_memory(VkResult result) {
    return result == VK_ERROR_OUT_OF_HOST_MEMORY || result == VK_ERROR_OUT_OF_DEVICE_MEMORY ||
           result == VK_ERROR_MEMORY_MAP_FAILED || result == VK_ERROR_TOO_MANY_OBJECTS;
}

bool result_check(VkResult result, const char *doing, dio_error *error) {
    return result >= VK_SUCCESS ||
           error_set(error, is_out_of_memory(result) ? DIO_ERROR_MEMORY : DIO_ERROR_DEVICE,
                     "%s: %s (VkResult %d)", doing, result_text(result), result);
}

bool instance_has_surfaces(const dio_vulkan_desc *desc) {
    for (uint32_t i = 0; i < desc->instance_extension_count; i++)
        if (strcmp(desc->instance_extensions[i], VK_KHR_SURFACE_EXTENSION_NAME) == 0) return true;
    return false;
}

bool instance_create(const dio_vulkan_desc *desc, VkInstance *out, dio_error *error) {
    uint32_t count = desc->instance_extension_count;
    if (count > 0 && !desc->instance_extensions)
        return error_set(error, DIO_ERROR_ARGUMENT, "engine: instance_extensions is null");
    if (!vulkan_load(error)) return false;
    const char **extensions = dio_calloc(count + 2, sizeof(const char *));
    if (!extensions) return error_no_memory(error);
    for (uint32_t i = 0; i < count; i++) extensions[i] = desc->instance_extensions[i];
    VkValidationFeatureEnableEXT synchronisation =
        VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
    VkValidationFeaturesEXT validation = {VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
                                          .enabledValidationFeatureCount = 1,
                                          .pEnabledValidationFeatures = &synchronisation};
    extensions[count++] = VK_EXT_DEBUG_UTILS_EXTENSION_NAME; /* the loader itself provides it */
    if (desc->validate) extensions[count++] = VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME;
    const char *layer = "VK_LAYER_KHRONOS_validation";
    VkApplicationInfo application = {VK_STRUCTURE_TYPE_APPLICATION_INFO, .pEngineName = "Diorama",
                                     .apiVersion = VK_API_VERSION_1_3};
    VkInstanceCreateInfo info = {
        VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pNext = desc->validate ? &validation : NULL,
        .pApplicationInfo = &application,       .enabledLayerCount = desc->validate,
        .ppEnabledLayerNames = &layer,          .enabledExtensionCount = count,
        .ppEnabledExtensionNames = extensions};
    VkResult result = vkCreateInstance(&info, NULL, out);
    dio_free((void *)extensions);
    return result_check(result, "starting Vulkan", error);
}
