#include "vulkan/gpu/timestamps.h"

bool timestamps_reset(queue *work, VkQueryPool *pool, uint32_t size, uint32_t first,
                      uint32_t count) {
    const device *gpu = work->gpu;
    VkQueryPoolCreateInfo info = {VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                  .queryType = VK_QUERY_TYPE_TIMESTAMP, .queryCount = size};
    if (!*pool &&
        !device_check(gpu, vkCreateQueryPool(gpu->handle, &info, NULL, pool), "creating timers"))
        return false;
    vkCmdResetQueryPool(work->commands, *pool, first, count);
    return true;
}

void timestamps_write(queue *work, VkQueryPool pool, uint32_t index) {
    vkCmdWriteTimestamp2(work->commands, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, pool, index);
}

bool timestamps_read(const device *gpu, VkQueryPool pool, uint32_t first, uint32_t count,
                     uint64_t *ticks) {
    return device_check(gpu,
                        vkGetQueryPoolResults(gpu->handle, pool, first, count,
                                              count * sizeof *ticks, ticks, sizeof *ticks,
                                              VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT),
                        "reading timers");
}

/* The counter wraps: Intel's, of 36 bits, in an hour and a half. */
double timestamps_to_ms(const device *gpu, uint64_t start, uint64_t end) {
    uint64_t valid_bits = UINT64_MAX >> (64 - gpu->timestamp_bits);
    return (double)((end - start) & valid_bits) * gpu->properties.limits.timestampPeriod / 1e6;
}
