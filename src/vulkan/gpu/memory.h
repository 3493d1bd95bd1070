/* Buffers and images, carved out of a few large blocks of device memory. */
#ifndef DIORAMA_VULKAN_GPU_MEMORY_H
#define DIORAMA_VULKAN_GPU_MEMORY_H

#include "base/array.h"
#include "vulkan/gpu/device.h"

typedef enum memory_kind {
    MEMORY_DEVICE,
    MEMORY_HOST, /* mapped, coherent, and cached so that the CPU can read it quickly */
    MEMORY_IMAGES,
    MEMORY_EXPORTED /* on the device, in a block of its own, for buffer_export */
} memory_kind;

typedef struct memory_block memory_block;

typedef struct allocator {
    const device *gpu;
    memory_block *blocks;
    uint32_t block_count;
    uint64_t blocks_made;                /* ever */
    uint64_t device_bytes, buffer_bytes; /* the second without images */
    uint64_t heap_bytes[VK_MAX_MEMORY_HEAPS];
    bool has_overflowed; /* into system memory, which is logged once */
} allocator;

/* A range of a block. All zero is none. */
typedef struct buffer {
    memory_block *block;
    VkBuffer handle; /* of the whole block */
    VkDeviceSize offset, size;
    VkDeviceAddress address;
    void *mapped; /* MEMORY_HOST only */
} buffer;

typedef struct image {
    VkImage handle;
    VkImageView view;
    uint32_t width, height, levels;
    VkFormat format;
    buffer memory;
} image;

static inline uint64_t mebibytes(uint64_t bytes) {
    return DIVIDE_UP(bytes, 1u << 20);
}

/* Adds as much of the headroom as one buffer may hold. */
VkDeviceSize with_headroom(const allocator *memory, VkDeviceSize size, VkDeviceSize headroom);

/* Whether this much more fits in the device's own memory, beside all that the allocator holds. */
bool allocator_has_room(const allocator *memory, VkDeviceSize size);

/* What the engine should keep to, beside the card's other users. No limit unless the card has
 * memory of its own. */
uint64_t allocator_budget(const allocator *memory);

/* What does not fit in the device's own memory goes in system memory. */
bool buffer_create(allocator *memory, memory_kind kind, VkDeviceSize size, buffer *out);

/* Gives a file descriptor for the range's whole block, and that block's size. */
bool buffer_export(const allocator *memory, const buffer *range, int *descriptor, uint64_t *size);

/* A 2D image that can be sampled, and copied to and from. */
bool image_create(allocator *memory, uint32_t width, uint32_t height, uint32_t levels,
                  VkFormat format, image *out);

/* These free at once, and clear their argument. For what the GPU may be using, see queue_retire. */
void buffer_destroy(allocator *memory, buffer *range);
void image_destroy(allocator *memory, image *picture);

#endif
