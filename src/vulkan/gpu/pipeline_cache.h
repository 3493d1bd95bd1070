/* The driver's compiled pipelines, kept in a file between runs. Whatever goes wrong with the file
 * only costs time, so none of this fails. */
#ifndef DIORAMA_VULKAN_GPU_PIPELINE_CACHE_H
#define DIORAMA_VULKAN_GPU_PIPELINE_CACHE_H

#include "system/path.h"
#include "vulkan/gpu/device.h"

#include <stdatomic.h>

typedef struct pipeline_cache {
    VkPipelineCache handle; /* or null */
    size_t saved_size;
    atomic_bool is_saving, is_full;
    char path[PATH_SIZE];
} pipeline_cache;

/* `folder` is as in dio_vulkan_desc. */
void pipeline_cache_open(pipeline_cache *cache, const device *gpu, const char *folder);

/* For creating a pipeline. It may be null. */
static inline VkPipelineCache pipeline_cache_handle(const pipeline_cache *cache) {
    return cache->is_full ? VK_NULL_HANDLE : cache->handle;
}

/* If it has grown, and no other thread is saving it. Others may be compiling. */
void pipeline_cache_save(pipeline_cache *cache, const device *gpu);
void pipeline_cache_close(pipeline_cache *cache, const device *gpu);

#endif
