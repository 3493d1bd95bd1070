/* A Vulkan layer under which any device can present to any window, as nothing is ever shown. A
 * swapchain is a ring of ordinary images. It serves one instance and one device at a time, and
 * presents on the first queue of the first family. */
#include <vulkan/vk_layer.h>

#include <stdlib.h>
#include <string.h>

enum { IMAGES = 3, MOST_WAITS = 16 };

struct VkSwapchainKHR_T {
    VkImage images[IMAGES];
    VkDeviceMemory memories[IMAGES];
    uint32_t acquired;
};

static PFN_vkGetInstanceProcAddr next_instance_function;
static PFN_vkGetDeviceProcAddr next_device_function;
static VkQueue present_queue;
static PFN_vkQueueSubmit submit;

#define NEXT(device, name) ((PFN_##name)next_device_function(device, #name))

/* The loader's entry in a chain of create infos. Its instance and device forms start alike. */
static void *loader_info(const void *chain, VkStructureType type, VkLayerFunction function) {
    const VkLayerDeviceCreateInfo *each = chain;
    while (each->sType != type || each->function != function) each = each->pNext;
    return (void *)each;
}

static VkResult create_instance(const VkInstanceCreateInfo *info,
                                const VkAllocationCallbacks *allocator, VkInstance *out) {
    VkLayerInstanceCreateInfo *link =
        loader_info(info->pNext, VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO, VK_LAYER_LINK_INFO);
    next_instance_function = link->u.pLayerInfo->pfnNextGetInstanceProcAddr;
    link->u.pLayerInfo = link->u.pLayerInfo->pNext;
    PFN_vkVoidFunction create = next_instance_function(NULL, "vkCreateInstance");
    return ((PFN_vkCreateInstance)create)(info, allocator, out);
}

static VkResult create_device(VkPhysicalDevice gpu, const VkDeviceCreateInfo *info,
                              const VkAllocationCallbacks *allocator, VkDevice *out) {
    const VkStructureType type = VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO;
    VkLayerDeviceCreateInfo *link = loader_info(info->pNext, type, VK_LAYER_LINK_INFO),
                            *callback = loader_info(info->pNext, type, VK_LOADER_DATA_CALLBACK);
    PFN_vkVoidFunction create =
        link->u.pLayerInfo->pfnNextGetInstanceProcAddr(NULL, "vkCreateDevice");
    next_device_function = link->u.pLayerInfo->pfnNextGetDeviceProcAddr;
    link->u.pLayerInfo = link->u.pLayerInfo->pNext;
    VkResult result = ((PFN_vkCreateDevice)create)(gpu, info, allocator, out);
    if (result != VK_SUCCESS) return result;
    submit = NEXT(*out, vkQueueSubmit);
    NEXT(*out, vkGetDeviceQueue)(*out, 0, 0, &present_queue);
    return callback->u.pfnSetDeviceLoaderData(*out, present_queue);
}

/* Vulkan's way to give an array, or with a null `out` its length. */
static VkResult enumerate(const void *items, uint32_t length, size_t size, uint32_t *count,
                          void *out) {
    if (!out || *count > length) *count = length;
    if (out) memcpy(out, items, *count * size);
    return *count < length ? VK_INCOMPLETE : VK_SUCCESS;
}

static VkResult get_support(VkPhysicalDevice gpu, uint32_t family, VkSurfaceKHR surface,
                            VkBool32 *out) {
    (void)gpu, (void)surface;
    *out = family == 0;
    return VK_SUCCESS;
}

static VkResult get_capabilities(VkPhysicalDevice gpu, VkSurfaceKHR surface,
                                 VkSurfaceCapabilitiesKHR *out) {
    (void)gpu, (void)surface;
    *out = (VkSurfaceCapabilitiesKHR){
        .minImageCount = IMAGES,
        .maxImageCount = IMAGES,
        .currentExtent = {UINT32_MAX, UINT32_MAX}, /* the swapchain decides */
        .minImageExtent = {1, 1},
        .maxImageExtent = {4096, 4096},
        .maxImageArrayLayers = 1,
        .supportedTransforms = VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR,
        .currentTransform = VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR,
        .supportedCompositeAlpha = VK_COMPOSITE_ALPHA_OPAQUE_BIT_KHR,
        .supportedUsageFlags = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT};
    return VK_SUCCESS;
}

static VkResult get_formats(VkPhysicalDevice gpu, VkSurfaceKHR surface, uint32_t *count,
                            VkSurfaceFormatKHR *out) {
    (void)gpu, (void)surface;
    VkSurfaceFormatKHR format = {VK_FORMAT_B8G8R8A8_UNORM, VK_COLOR_SPACE_SRGB_NONLINEAR_KHR};
    return enumerate(&format, 1, sizeof format, count, out);
}

static VkResult get_present_modes(VkPhysicalDevice gpu, VkSurfaceKHR surface, uint32_t *count,
                                  VkPresentModeKHR *out) {
    (void)gpu, (void)surface;
    const VkPresentModeKHR modes[] = {VK_PRESENT_MODE_FIFO_KHR, VK_PRESENT_MODE_IMMEDIATE_KHR};
    return enumerate(modes, 2, sizeof *modes, count, out);
}

static VkResult create_image(VkDevice device, const VkSwapchainCreateInfoKHR *like, VkImage *image,
                             VkDeviceMemory *memory) {
    VkImageCreateInfo info = {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                              .imageType = VK_IMAGE_TYPE_2D,
                              .format = like->imageFormat,
                              .extent = {like->imageExtent.width, like->imageExtent.height, 1},
                              .mipLevels = 1,
                              .arrayLayers = 1,
                              .samples = VK_SAMPLE_COUNT_1_BIT,
                              .usage = like->imageUsage};
    VkResult result = NEXT(device, vkCreateImage)(device, &info, NULL, image);
    if (result != VK_SUCCESS) return result;
    VkMemoryRequirements needs;
    NEXT(device, vkGetImageMemoryRequirements)(device, *image, &needs);
    VkMemoryAllocateInfo allocation = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                       .allocationSize = needs.size};
    while (!(needs.memoryTypeBits >> allocation.memoryTypeIndex & 1)) allocation.memoryTypeIndex++;
    result = NEXT(device, vkAllocateMemory)(device, &allocation, NULL, memory);
    if (result != VK_SUCCESS) return result;
    return NEXT(device, vkBindImageMemory)(device, *image, *memory, 0);
}

static void destroy_swapchain(VkDevice device, VkSwapchainKHR swapchain,
                              const VkAllocationCallbacks *allocator) {
    (void)allocator;
    for (int i = 0; swapchain && i < IMAGES; i++) {
        NEXT(device, vkDestroyImage)(device, swapchain->images[i], NULL);
        NEXT(device, vkFreeMemory)(device, swapchain->memories[i], NULL);
    }
    free(swapchain);
}

static VkResult create_swapchain(VkDevice device, const VkSwapchainCreateInfoKHR *info,
                                 const VkAllocationCallbacks *allocator, VkSwapchainKHR *out) {
    VkSwapchainKHR made = calloc(1, sizeof *made);
    VkResult result = made ? VK_SUCCESS : VK_ERROR_OUT_OF_HOST_MEMORY;
    for (int i = 0; result == VK_SUCCESS && i < IMAGES; i++)
        result = create_image(device, info, &made->images[i], &made->memories[i]);
    if (result == VK_SUCCESS)
        *out = made;
    else
        destroy_swapchain(device, made, allocator);
    return result;
}

static VkResult get_images(VkDevice device, VkSwapchainKHR swapchain, uint32_t *count,
                           VkImage *out) {
    (void)device;
    return enumerate(swapchain->images, IMAGES, sizeof(VkImage), count, out);
}

/* An empty submission signals what the program will wait for. */
static VkResult acquire(VkDevice device, VkSwapchainKHR swapchain, uint64_t timeout,
                        VkSemaphore semaphore, VkFence fence, uint32_t *index) {
    (void)device, (void)timeout;
    *index = swapchain->acquired++ % IMAGES;
    VkSubmitInfo info = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                         .signalSemaphoreCount = semaphore != VK_NULL_HANDLE,
                         .pSignalSemaphores = &semaphore};
    return submit(present_queue, 1, &info, fence);
}

/* And another waits for what it has signalled, so that it can be signalled again. */
static VkResult present(VkQueue queue, const VkPresentInfoKHR *presented) {
    if (presented->waitSemaphoreCount > MOST_WAITS) return VK_ERROR_OUT_OF_HOST_MEMORY;
    VkPipelineStageFlags stages[MOST_WAITS];
    for (int i = 0; i < MOST_WAITS; i++) stages[i] = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
    VkSubmitInfo info = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                         .waitSemaphoreCount = presented->waitSemaphoreCount,
                         .pWaitSemaphores = presented->pWaitSemaphores,
                         .pWaitDstStageMask = stages};
    VkResult result = submit(queue, 1, &info, VK_NULL_HANDLE);
    for (uint32_t i = 0; presented->pResults && i < presented->swapchainCount; i++)
        presented->pResults[i] = result;
    return result;
}

static PFN_vkVoidFunction device_function(VkDevice device, const char *name);
static PFN_vkVoidFunction instance_function(VkInstance instance, const char *name);

static PFN_vkVoidFunction own_function(const char *name) {
    static const struct {
        const char *name;
        PFN_vkVoidFunction function;
    } own[] = {{"vkGetInstanceProcAddr", (PFN_vkVoidFunction)instance_function},
               {"vkGetDeviceProcAddr", (PFN_vkVoidFunction)device_function},
               {"vkCreateInstance", (PFN_vkVoidFunction)create_instance},
               {"vkCreateDevice", (PFN_vkVoidFunction)create_device},
               {"vkGetPhysicalDeviceSurfaceSupportKHR", (PFN_vkVoidFunction)get_support},
               {"vkGetPhysicalDeviceSurfaceCapabilitiesKHR", (PFN_vkVoidFunction)get_capabilities},
               {"vkGetPhysicalDeviceSurfaceFormatsKHR", (PFN_vkVoidFunction)get_formats},
               {"vkGetPhysicalDeviceSurfacePresentModesKHR", (PFN_vkVoidFunction)get_present_modes},
               {"vkCreateSwapchainKHR", (PFN_vkVoidFunction)create_swapchain},
               {"vkDestroySwapchainKHR", (PFN_vkVoidFunction)destroy_swapchain},
               {"vkGetSwapchainImagesKHR", (PFN_vkVoidFunction)get_images},
               {"vkAcquireNextImageKHR", (PFN_vkVoidFunction)acquire},
               {"vkQueuePresentKHR", (PFN_vkVoidFunction)present}};
    for (size_t i = 0; i < sizeof own / sizeof *own; i++)
        if (strcmp(name, own[i].name) == 0) return own[i].function;
    return NULL;
}

static PFN_vkVoidFunction device_function(VkDevice device, const char *name) {
    PFN_vkVoidFunction own = own_function(name);
    return own ? own : next_device_function(device, name);
}

static PFN_vkVoidFunction instance_function(VkInstance instance, const char *name) {
    PFN_vkVoidFunction own = own_function(name);
    return own || !next_instance_function ? own : next_instance_function(instance, name);
}

__attribute__((visibility("default"))) VkResult
vkNegotiateLoaderLayerInterfaceVersion(VkNegotiateLayerInterface *pVersionStruct) {
    pVersionStruct->loaderLayerInterfaceVersion = 2;
    pVersionStruct->pfnGetInstanceProcAddr = instance_function;
    pVersionStruct->pfnGetDeviceProcAddr = device_function;
    pVersionStruct->pfnGetPhysicalDeviceProcAddr = NULL;
    return VK_SUCCESS;
}
