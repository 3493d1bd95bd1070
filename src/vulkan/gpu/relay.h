/* A second device that shows the pictures of one that cannot present to a window, as Mesa's GPU
 * drivers cannot to an X server without DRI3. The pixels pass through host memory. */
#ifndef DIORAMA_VULKAN_GPU_RELAY_H
#define DIORAMA_VULKAN_GPU_RELAY_H

#include "vulkan/gpu/queue.h"

typedef struct relay {
    device gpu;
    queue work;
    image picture;
    ARRAY(uint32_t) pixels;
} relay;

/* Null, with an error recorded, if no other device can present to the surface either. */
relay *relay_open(const device *drawing, VkSurfaceKHR surface);

/* Takes null. */
void relay_close(relay *self);

/* Copies `pixels` into `picture`, which has their size, and leaves that ready to blit from. */
bool relay_upload(relay *self);

#endif
