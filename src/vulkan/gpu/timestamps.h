/* Timing the device's work. */
#ifndef DIORAMA_VULKAN_GPU_TIMESTAMPS_H
#define DIORAMA_VULKAN_GPU_TIMESTAMPS_H

#include "vulkan/gpu/queue.h"

/* Makes the pool if it is null, and records a reset of `count` of its timestamps. */
bool timestamps_reset(queue *work, VkQueryPool *pool, uint32_t size, uint32_t first,
                      uint32_t count);

/* Of the moment when all that is recorded so far has finished. */
void timestamps_write(queue *work, VkQueryPool pool, uint32_t index);

/* It waits for them. */
bool timestamps_read(const device *gpu, VkQueryPool pool, uint32_t first, uint32_t count,
                     uint64_t *ticks);

double timestamps_to_ms(const device *gpu, uint64_t start, uint64_t end);

#endif
