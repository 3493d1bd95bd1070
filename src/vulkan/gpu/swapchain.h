/* Showing pictures on a window's surface. */
#ifndef DIORAMA_VULKAN_GPU_SWAPCHAIN_H
#define DIORAMA_VULKAN_GPU_SWAPCHAIN_H

#include "vulkan/gpu/queue.h"

#include <diorama/vulkan_window.h>

enum { MAX_WINDOW_IMAGES = 16 };

/* All zero is no window. */
typedef struct swapchain {
    VkSurfaceKHR surface;
    VkSurfaceFormatKHR format;
    VkSwapchainKHR handle; /* null until there is something to show, and while minimised */
    VkExtent2D extent, picture_size;
    dio_vsync vsync;
    bool outdated;
    VkImage images[MAX_WINDOW_IMAGES];
    VkSemaphore acquired[SUBMISSION_COUNT];
    VkSemaphore drawn[MAX_WINDOW_IMAGES];
} swapchain;

bool swapchain_is_supported(VkPhysicalDevice physical, uint32_t queue_family, VkSurfaceKHR surface);

/* Readies a swapchain that has only its surface set. The surface stays the caller's. */
bool swapchain_open(swapchain *window, queue *work);
void swapchain_close(swapchain *window, queue *work);

/* Submits the open submission with a blit from `picture`, which is ready for one, and shows that.
 */
bool swapchain_present(swapchain *window, queue *work, const image *picture);

#endif
