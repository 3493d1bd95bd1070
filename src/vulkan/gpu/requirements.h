/* What the engine needs of a device. The public part is in vulkan_host.h. */
#ifndef DIORAMA_VULKAN_GPU_REQUIREMENTS_H
#define DIORAMA_VULKAN_GPU_REQUIREMENTS_H

#include "vulkan/gpu/loader.h"

#include <diorama/vulkan_host.h>

enum {
    MAX_PHYSICAL_DEVICES = 64,
    MAX_SHARED_MEMORY = 32 << 10 /* bytes that one shader may declare */
};

typedef struct device_features {
    VkPhysicalDeviceFeatures2 core;
    VkPhysicalDeviceVulkan12Features v12;
    VkPhysicalDeviceVulkan13Features v13;
} device_features;

typedef struct property_set {
    VkPhysicalDeviceProperties2 core;
    VkPhysicalDeviceVulkan11Properties v11;
    VkPhysicalDeviceVulkan12Properties v12;
    VkPhysicalDeviceVulkan13Properties v13;
} property_set;

/* Turns all features off, and chains the three parts. */
void link_features(device_features *set);

/* The parts of versions that the device lacks are zero. */
void read_properties(VkPhysicalDevice physical, property_set *out);

/* The first with graphics and compute, or VK_QUEUE_FAMILY_IGNORED. */
uint32_t find_queue_family(VkPhysicalDevice physical);

/* Of a timestamp from that family's queues. Zero if they have none. */
uint32_t timestamp_valid_bits(VkPhysicalDevice physical, uint32_t queue_family);

bool has_device_extension(VkPhysicalDevice physical, const char *name);

/* Whether the hardware rasteriser can give the pixels that the compute one does. */
bool suits_hardware_raster(const VkPhysicalDeviceLimits *limits);

#endif
