/* The driver's compiled pipelines, kept in a file between runs. Whatever goes wrong with the file
 * only costs time, so none of this fails. */
#ifndef DIORAMA_VULKAN_GPU_PIPELINE_CACHE_H
#define DIORAMA_VULKAN_GPU_PIPELINE_CACHE_H

#include "base/path.h"
#include "vulkan/gpu/device.h"

typedef struct pipeline_cache {
    VkPipelineCache handle; /* or null */
    size_t saved_size;
    char path[PATH_SIZE];
} pipeline_cache;

/* `folder` is as in dio_vulkan_desc. */
void pipeline_cache_open(pipeline_cache *cache, const device *gpu, const char *folder);

/* If it has grown. Any one thread may call it while others compile. */
void pipeline_cache_save(pipeline_cache *cache, const device *gpu);
void pipeline_cache_close(pipeline_cache *cache, const device *gpu);

#endif
