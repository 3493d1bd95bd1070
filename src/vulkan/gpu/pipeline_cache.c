#include "vulkan/gpu/pipeline_cache.h"

#include "base/array.h"
#include "base/hash.h"
#include "base/read_file.h"
#include "system/save.h"

#include <diorama/memory.h>

#include <stdio.h>

/* Each edit of a shader adds to it, so one that has outgrown this takes no more, and starts afresh
 * in the next run. */
enum { LARGEST_FILE = 96 << 20 };

/* Drivers need not check what they are given, so the file starts with a hash of the rest. */
typedef uint64_t file_header;

static bool find_path(pipeline_cache *cache, const device *gpu, const char *folder) {
    char usual[PATH_SIZE];
    if (!folder && !path_cache_folder("diorama", usual)) return false;
    if (!folder) folder = usual;
    int length = snprintf(cache->path, sizeof cache->path, "%s/%04x-%04x-%08x.pipelines", folder,
                          gpu->properties.vendorID, gpu->properties.deviceID,
                          hash_bytes(gpu->properties.pipelineCacheUUID, VK_UUID_SIZE));
    return folder[0] && length < PATH_SIZE && path_make_folders(folder);
}

/* Null if there is no sound file. */
static uint8_t *read_file(const char *path, size_t *size) {
    path_status status;
    if (!path_examine(path, &status) || status.size <= sizeof(file_header) ||
        status.size > LARGEST_FILE)
        return NULL;
    uint8_t *bytes = dio_malloc(status.size);
    if (bytes && read_file_start(path, PATH_ANY, bytes, status.size, size) &&
        *size == status.size &&
        *(file_header *)bytes ==
            hash_bytes(bytes + sizeof(file_header), *size - sizeof(file_header)))
        return bytes;
    dio_free(bytes);
    return NULL;
}

void pipeline_cache_open(pipeline_cache *cache, const device *gpu, const char *folder) {
    if (device_is_cpu(gpu) || !find_path(cache, gpu, folder))
        return; /* lavapipe puts nothing in it */
    size_t size = 0;
    uint8_t *bytes = read_file(cache->path, &size);
    VkPipelineCacheCreateInfo info = {VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO};
    if (bytes) {
        info.initialDataSize = cache->saved_size = size - sizeof(file_header);
        info.pInitialData = bytes + sizeof(file_header);
    }
    if (vkCreatePipelineCache(gpu->handle, &info, NULL, &cache->handle) != VK_SUCCESS)
        cache->handle = VK_NULL_HANDLE;
    dio_free(bytes);
}

static void save_if_grown(pipeline_cache *cache, const device *gpu) {
    size_t size;
    save_target target;
    if (!cache->handle ||
        vkGetPipelineCacheData(gpu->handle, cache->handle, &size, NULL) != VK_SUCCESS ||
        size <= cache->saved_size)
        return;
    cache->is_full = size > LARGEST_FILE;
    uint8_t *bytes = dio_malloc(sizeof(file_header) + size);
    if (bytes && save_find_target(cache->path, &target) &&
        vkGetPipelineCacheData(gpu->handle, cache->handle, &size, bytes + sizeof(file_header)) ==
            VK_SUCCESS) {
        *(file_header *)bytes = hash_bytes(bytes + sizeof(file_header), size);
        if (save_write(&target, bytes, sizeof(file_header) + size)) cache->saved_size = size;
    }
    dio_free(bytes);
}

void pipeline_cache_save(pipeline_cache *cache, const device *gpu) {
    if (atomic_exchange(&cache->is_saving, true)) return;
    save_if_grown(cache, gpu);
    cache->is_saving = false;
}

void pipeline_cache_close(pipeline_cache *cache, const device *gpu) {
    pipeline_cache_save(cache, gpu);
    vkDestroyPipelineCache(gpu->handle, cache->handle, NULL);
}
