#include "vulkan/gpu/requirements.h"

#include "base/array.h"
#include "vulkan/shaders/interface/frame.h"

#include <diorama/material.h>
#include <diorama/memory.h>

#include <string.h>

enum { MAX_QUEUE_FAMILIES = 32 };

_Static_assert(sizeof(gpu_frame) <= 16384, "the least maxUniformBufferRange that Vulkan allows");

void link_features(device_features *set) {
    *set = (device_features){{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &set->v12},
                             {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES, &set->v13},
                             {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES}};
}

#define FEATURE(path)                                                                              \
    { #path, offsetof(device_features, path) }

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

static VkBool32 *needed_feature(device_features *set, size_t i) {
    return (VkBool32 *)((char *)set + needed_features[i].offset);
}

void read_properties(VkPhysicalDevice physical, property_set *out) {
    *out = (property_set){{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &out->v11},
                          {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_PROPERTIES, &out->v12},
                          {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_PROPERTIES},
                          {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_PROPERTIES}};
    vkGetPhysicalDeviceProperties(physical, &out->core.properties);
    uint32_t version = out->core.properties.apiVersion;
    if (version >= VK_API_VERSION_1_3) out->v12.pNext = &out->v13;
    if (version >= VK_API_VERSION_1_2) vkGetPhysicalDeviceProperties2(physical, &out->core);
}

uint32_t find_queue_family(VkPhysicalDevice physical) {
    VkQueueFamilyProperties families[MAX_QUEUE_FAMILIES];
    uint32_t count = MAX_QUEUE_FAMILIES;
    vkGetPhysicalDeviceQueueFamilyProperties(physical, &count, families);
    VkQueueFlags both = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
    for (uint32_t i = 0; i < count; i++)
        if ((families[i].queueFlags & both) == both) return i;
    return VK_QUEUE_FAMILY_IGNORED;
}

uint32_t timestamp_valid_bits(VkPhysicalDevice physical, uint32_t queue_family) {
    VkQueueFamilyProperties families[MAX_QUEUE_FAMILIES];
    uint32_t count = MAX_QUEUE_FAMILIES;
    vkGetPhysicalDeviceQueueFamilyProperties(physical, &count, families);
    return queue_family < count ? families[queue_family].timestampValidBits : 0;
}

bool has_device_extension(VkPhysicalDevice physical, const char *name) {
    uint32_t count = 0;
    vkEnumerateDeviceExtensionProperties(physical, NULL, &count, NULL);
    VkExtensionProperties *all = dio_calloc(count, sizeof *all);
    bool found = false;
    if (all && vkEnumerateDeviceExtensionProperties(physical, NULL, &count, all) >= VK_SUCCESS)
        for (uint32_t i = 0; i < count; i++) found |= strcmp(all[i].extensionName, name) == 0;
    dio_free(all);
    return found;
}

bool suits_hardware_raster(const VkPhysicalDeviceLimits *limits) {
    enum { SUBPIXEL_BITS = 8 }; /* as in fill.glsl */
    return limits->subPixelPrecisionBits >= SUBPIXEL_BITS &&
           MIN(limits->maxViewportDimensions[0], limits->maxViewportDimensions[1]) >=
               2 * GUARD_BAND &&
           MIN(limits->maxFramebufferWidth, limits->maxFramebufferHeight) >= GUARD_BAND;
}

static const char *missing_subgroup_support(const property_set *has) {
    VkSubgroupFeatureFlags operations =
        VK_SUBGROUP_FEATURE_VOTE_BIT | VK_SUBGROUP_FEATURE_ARITHMETIC_BIT |
        VK_SUBGROUP_FEATURE_BALLOT_BIT | VK_SUBGROUP_FEATURE_SHUFFLE_BIT;
    if ((has->v11.subgroupSupportedOperations & operations) != operations)
        return "subgroup operations";
    /* The shaders are SPIR-V 1.6, so a driver may run them at any size that it offers. */
    if (has->v13.minSubgroupSize < 4 || has->v13.maxSubgroupSize > SMALL_GROUP)
        return "subgroups of 4 to 64 threads";
    return NULL;
}

static bool has_enough_descriptors(const VkPhysicalDeviceVulkan12Properties *v12) {
    return MIN(v12->maxPerStageDescriptorUpdateAfterBindSampledImages,
               v12->maxDescriptorSetUpdateAfterBindSampledImages) >= IMAGE_DESCRIPTORS &&
           MIN(v12->maxPerStageDescriptorUpdateAfterBindSamplers,
               v12->maxDescriptorSetUpdateAfterBindSamplers) >= SAMPLER_DESCRIPTORS &&
           MIN(v12->maxPerStageUpdateAfterBindResources,
               v12->maxUpdateAfterBindDescriptorsInAllPools) >
               IMAGE_DESCRIPTORS + SAMPLER_DESCRIPTORS;
}

/* These are the limits of which the engine needs more than Vulkan 1.3 promises. */
static const char *missing_limit(const property_set *has) {
    const VkPhysicalDeviceLimits *limits = &has->core.properties.limits;
    if (!has_enough_descriptors(&has->v12)) return "enough image descriptors";
    if (MIN(limits->maxComputeWorkGroupInvocations, limits->maxComputeWorkGroupSize[0]) <
        LARGE_GROUP)
        return "work groups of 256";
    if (limits->maxComputeSharedMemorySize < MAX_SHARED_MEMORY) return "32 KiB of shared memory";
    if (limits->maxImageDimension2D < MAX(DIO_MAX_TEXTURE_SIZE, DIO_MAX_VIEW_SIZE))
        return "images of 16384 pixels";
    return missing_subgroup_support(has);
}

void dio_vulkan_require_features(VkPhysicalDeviceFeatures *core,
                                 VkPhysicalDeviceVulkan12Features *v12,
                                 VkPhysicalDeviceVulkan13Features *v13) {
    device_features set = {.core = {.features = *core}, .v12 = *v12, .v13 = *v13};
    for (size_t i = 0; i < COUNT_OF(needed_features); i++) *needed_feature(&set, i) = VK_TRUE;
    *core = set.core.features, *v12 = set.v12, *v13 = set.v13;
}

const char *dio_vulkan_missing_feature(VkPhysicalDevice physical) {
    if (!vulkan_load(NULL)) return "a loader for Vulkan 1.3";
    property_set properties;
    read_properties(physical, &properties);
    if (properties.core.properties.apiVersion < VK_API_VERSION_1_3) return "Vulkan 1.3";
    device_features has;
    link_features(&has);
    vkGetPhysicalDeviceFeatures2(physical, &has.core);
    for (size_t i = 0; i < COUNT_OF(needed_features); i++)
        if (!*needed_feature(&has, i)) return strrchr(needed_features[i].path, '.') + 1;
    if (find_queue_family(physical) == VK_QUEUE_FAMILY_IGNORED) return "a graphics queue";
    return missing_limit(&properties);
}
