/* Vulkan's functions, from a loader that is found as the program runs. A game then starts on a
 * machine with none, and can say what to install. */
#ifndef DIORAMA_VULKAN_GPU_LOADER_H
#define DIORAMA_VULKAN_GPU_LOADER_H

#ifndef VK_NO_PROTOTYPES
#error "Vulkan's functions are pointers here, so define VK_NO_PROTOTYPES"
#endif

#include <diorama/vulkan_window.h>

/* clang-format off */
#define VULKAN_FUNCTIONS(X) \
    X(vkAcquireNextImageKHR) X(vkAllocateCommandBuffers) X(vkAllocateDescriptorSets) \
    X(vkAllocateMemory) X(vkBeginCommandBuffer) X(vkBindBufferMemory) X(vkBindImageMemory) \
    X(vkCmdBeginRendering) X(vkCmdBindDescriptorSets) X(vkCmdBindPipeline) X(vkCmdBlitImage) \
    X(vkCmdCopyBuffer) X(vkCmdCopyBufferToImage) X(vkCmdCopyImage) X(vkCmdCopyImageToBuffer) \
    X(vkCmdDispatch) X(vkCmdDispatchIndirect) X(vkCmdDrawIndirect) X(vkCmdEndRendering) \
    X(vkCmdFillBuffer) X(vkCmdPipelineBarrier2) X(vkCmdPushConstants) X(vkCmdResetQueryPool) \
    X(vkCmdSetScissor) X(vkCmdSetViewport) X(vkCmdUpdateBuffer) X(vkCmdWriteTimestamp2) \
    X(vkCreateBuffer) X(vkCreateCommandPool) X(vkCreateComputePipelines) \
    X(vkCreateDescriptorPool) X(vkCreateDescriptorSetLayout) X(vkCreateDevice) \
    X(vkCreateGraphicsPipelines) X(vkCreateImage) X(vkCreateImageView) X(vkCreateInstance) \
    X(vkCreatePipelineCache) X(vkCreatePipelineLayout) X(vkCreateQueryPool) X(vkCreateSampler) \
    X(vkCreateSemaphore) X(vkCreateShaderModule) X(vkCreateSwapchainKHR) X(vkDestroyBuffer) \
    X(vkDestroyCommandPool) X(vkDestroyDescriptorPool) X(vkDestroyDescriptorSetLayout) \
    X(vkDestroyDevice) X(vkDestroyImage) X(vkDestroyImageView) X(vkDestroyInstance) \
    X(vkDestroyPipeline) X(vkDestroyPipelineCache) X(vkDestroyPipelineLayout) \
    X(vkDestroyQueryPool) X(vkDestroySampler) X(vkDestroySemaphore) X(vkDestroyShaderModule) \
    X(vkDestroySurfaceKHR) X(vkDestroySwapchainKHR) X(vkEndCommandBuffer) \
    X(vkEnumerateDeviceExtensionProperties) X(vkEnumeratePhysicalDevices) X(vkFreeMemory) \
    X(vkGetBufferDeviceAddress) X(vkGetBufferMemoryRequirements) \
    X(vkGetDescriptorSetLayoutSupport) X(vkGetDeviceProcAddr) X(vkGetDeviceQueue) \
    X(vkGetImageMemoryRequirements) X(vkGetInstanceProcAddr) X(vkGetPhysicalDeviceFeatures) \
    X(vkGetPhysicalDeviceFeatures2) X(vkGetPhysicalDeviceMemoryProperties) \
    X(vkGetPhysicalDeviceMemoryProperties2) X(vkGetPhysicalDeviceProperties) \
    X(vkGetPhysicalDeviceProperties2) X(vkGetPhysicalDeviceQueueFamilyProperties) \
    X(vkGetPhysicalDeviceSurfaceCapabilitiesKHR) X(vkGetPhysicalDeviceSurfaceFormatsKHR) \
    X(vkGetPhysicalDeviceSurfacePresentModesKHR) X(vkGetPhysicalDeviceSurfaceSupportKHR) \
    X(vkGetPipelineCacheData) X(vkGetQueryPoolResults) X(vkGetSemaphoreCounterValue) \
    X(vkGetSwapchainImagesKHR) X(vkMapMemory) X(vkQueuePresentKHR) X(vkQueueSubmit2) \
    X(vkQueueWaitIdle) X(vkResetCommandPool) X(vkUpdateDescriptorSets) X(vkWaitSemaphores)
/* clang-format on */

/* The linker knows each by another name, since a host may link the loader itself. */
#define DECLARE_FUNCTION(name) extern PFN_##name name __asm__("loaded_" #name);
VULKAN_FUNCTIONS(DECLARE_FUNCTION)
#undef DECLARE_FUNCTION

/* Call it before any of them, on any thread. */
bool vulkan_load(dio_error *error);

#endif
