#include "vulkan/gpu/swapchain.h"

enum { MAX_FORMATS = 256 };

static bool choose_format(swapchain *window, const device *gpu) {
    VkSurfaceFormatKHR formats[MAX_FORMATS];
    uint32_t count = MAX_FORMATS;
    if (!device_check(
            gpu,
            vkGetPhysicalDeviceSurfaceFormatsKHR(gpu->physical, window->surface, &count, formats),
            "asking about the window"))
        return false;
    window->format = formats[0];
    for (uint32_t i = 0; i < count; i++)
        if (formats[i].colorSpace == VK_COLOR_SPACE_SRGB_NONLINEAR_KHR &&
            (formats[i].format == VK_FORMAT_B8G8R8A8_UNORM ||
             formats[i].format == VK_FORMAT_R8G8B8A8_UNORM))
            window->format = formats[i];
    return true;
}

static bool create_semaphores(const device *gpu, VkSemaphore *semaphores, size_t count) {
    VkSemaphoreCreateInfo info = {VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
    for (size_t i = 0; i < count; i++)
        if (!device_check(gpu, vkCreateSemaphore(gpu->handle, &info, NULL, &semaphores[i]),
                          "creating a semaphore"))
            return false;
    return true;
}

bool swapchain_is_supported(VkPhysicalDevice physical, uint32_t queue_family,
                            VkSurfaceKHR surface) {
    VkBool32 presents = VK_FALSE;
    VkSurfaceCapabilitiesKHR limits;
    vkGetPhysicalDeviceSurfaceSupportKHR(physical, queue_family, surface, &presents);
    return presents &&
           vkGetPhysicalDeviceSurfaceCapabilitiesKHR(physical, surface, &limits) == VK_SUCCESS &&
           limits.supportedUsageFlags & VK_IMAGE_USAGE_TRANSFER_DST_BIT;
}

bool swapchain_open(swapchain *window, queue *work) {
    const device *gpu = work->gpu;
    return choose_format(window, gpu) &&
           create_semaphores(gpu, window->acquired, SUBMISSION_COUNT) &&
           create_semaphores(gpu, window->drawn, MAX_WINDOW_IMAGES);
}

static void drop_images(swapchain *window, const device *gpu) {
    if (!window->handle) return;
    vkQueueWaitIdle(gpu->queue);
    vkDestroySwapchainKHR(gpu->handle, window->handle, NULL);
    window->handle = VK_NULL_HANDLE;
}

void swapchain_close(swapchain *window, queue *work) {
    if (!window->surface) return;
    const device *gpu = work->gpu;
    drop_images(window, gpu);
    for (size_t i = 0; i < SUBMISSION_COUNT; i++)
        vkDestroySemaphore(gpu->handle, window->acquired[i], NULL);
    for (size_t i = 0; i < MAX_WINDOW_IMAGES; i++)
        vkDestroySemaphore(gpu->handle, window->drawn[i], NULL);
    *window = (swapchain){0};
}

/* Some window systems fix the size, and others take it from the swapchain. */
static VkExtent2D window_extent(const VkSurfaceCapabilitiesKHR *limits, VkExtent2D wanted) {
    if (limits->currentExtent.width != UINT32_MAX) return limits->currentExtent;
    VkExtent2D least = limits->minImageExtent, most = limits->maxImageExtent;
    return (VkExtent2D){MIN(MAX(wanted.width, least.width), most.width),
                        MIN(MAX(wanted.height, least.height), most.height)};
}

/* Every surface has FIFO. */
static VkPresentModeKHR choose_present_mode(const swapchain *window, const device *gpu) {
    static const VkPresentModeKHR preferred[][2] = {
        [DIO_VSYNC_ON] = {VK_PRESENT_MODE_FIFO_KHR, VK_PRESENT_MODE_FIFO_KHR},
        [DIO_VSYNC_ADAPTIVE] = {VK_PRESENT_MODE_FIFO_RELAXED_KHR, VK_PRESENT_MODE_FIFO_KHR},
        [DIO_VSYNC_MAILBOX] = {VK_PRESENT_MODE_MAILBOX_KHR, VK_PRESENT_MODE_IMMEDIATE_KHR},
        [DIO_VSYNC_OFF] = {VK_PRESENT_MODE_IMMEDIATE_KHR, VK_PRESENT_MODE_MAILBOX_KHR}};
    VkPresentModeKHR offered[16];
    uint32_t count = COUNT_OF(offered);
    if (vkGetPhysicalDeviceSurfacePresentModesKHR(gpu->physical, window->surface, &count, offered) <
        VK_SUCCESS)
        count = 0;
    for (size_t choice = 0; choice < COUNT_OF(*preferred); choice++)
        for (uint32_t i = 0; i < count; i++)
            if (offered[i] == preferred[window->vsync][choice]) return offered[i];
    return VK_PRESENT_MODE_FIFO_KHR;
}

static bool recreate(swapchain *window, const device *gpu, VkExtent2D size) {
    drop_images(window, gpu);
    VkSurfaceCapabilitiesKHR limits;
    if (!device_check(
            gpu, vkGetPhysicalDeviceSurfaceCapabilitiesKHR(gpu->physical, window->surface, &limits),
            "asking about the window"))
        return false;
    window->extent = window_extent(&limits, size);
    if (window->extent.width == 0 || window->extent.height == 0) return true;
    uint32_t count = limits.minImageCount + 1;
    VkSwapchainCreateInfoKHR info = {
        VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR, .surface = window->surface,
        .minImageCount = limits.maxImageCount ? MIN(count, limits.maxImageCount) : count,
        .imageFormat = window->format.format, .imageColorSpace = window->format.colorSpace,
        .imageExtent = window->extent, .imageArrayLayers = 1,
        .imageUsage = VK_IMAGE_USAGE_TRANSFER_DST_BIT, .preTransform = limits.currentTransform,
        /* The lowest bit, which is opaque wherever that is offered. */
        .compositeAlpha = limits.supportedCompositeAlpha & -limits.supportedCompositeAlpha,
        .presentMode = choose_present_mode(window, gpu), .clipped = VK_TRUE};
    count = MAX_WINDOW_IMAGES;
    window->outdated = false;
    return device_check(gpu, vkCreateSwapchainKHR(gpu->handle, &info, NULL, &window->handle),
                        "creating a swapchain") &&
           device_check(
               gpu, vkGetSwapchainImagesKHR(gpu->handle, window->handle, &count, window->images),
               "listing the window's images");
}

/* A window that changed size since it was last asked is no error: the next try fits it again. */
static bool note_result(swapchain *window, const device *gpu, VkResult result) {
    window->outdated |= result == VK_ERROR_OUT_OF_DATE_KHR || result == VK_SUBOPTIMAL_KHR;
    return result == VK_ERROR_OUT_OF_DATE_KHR || device_check(gpu, result, "showing the picture");
}

bool swapchain_present(swapchain *window, queue *work, const image *picture) {
    enum { TRIES = 3 };
    const device *gpu = work->gpu;
    VkExtent2D size = {picture->width, picture->height};
    window->outdated |=
        size.width != window->picture_size.width || size.height != window->picture_size.height;
    window->picture_size = size;
    for (int attempt = 0; attempt < TRIES; attempt++) {
        if ((!window->handle || window->outdated) && !recreate(window, gpu, size)) return false;
        if (!window->handle) return true;
        uint32_t index;
        VkSemaphore acquired = window->acquired[work->serial % SUBMISSION_COUNT];
        VkResult result = vkAcquireNextImageKHR(gpu->handle, window->handle, UINT64_MAX, acquired,
                                                VK_NULL_HANDLE, &index);
        if (result >= VK_SUCCESS) {
            blit_picture(work->commands, picture, window->images[index], window->extent,
                         VK_IMAGE_LAYOUT_PRESENT_SRC_KHR);
            if (!queue_submit(work, acquired, window->drawn[index])) return false;
            VkPresentInfoKHR info = {
                VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,       .waitSemaphoreCount = 1,
                .pWaitSemaphores = &window->drawn[index], .swapchainCount = 1,
                .pSwapchains = &window->handle,           .pImageIndices = &index};
            result = vkQueuePresentKHR(gpu->queue, &info);
        }
        if (!note_result(window, gpu, result)) return false;
        if (result != VK_ERROR_OUT_OF_DATE_KHR) break;
    }
    return true;
}
