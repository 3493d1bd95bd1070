#include "vulkan/gpu/memory.h"

#include "base/array.h"

#include <diorama/memory.h>

#include <string.h>

enum {
    BLOCK_SIZE = 16 << 20,
    OWN_BLOCK_SIZE = 4 << 20, /* from here up, sharing would waste more than it saves */
    BUFFER_ALIGNMENT = 256    /* the most that Vulkan may ask of any buffer offset */
};

typedef struct gap {
    VkDeviceSize start, end;
} gap;

struct memory_block {
    memory_block *next;
    memory_kind kind;
    uint32_t type;
    bool shared;
    VkDeviceSize size;
    VkDeviceMemory memory;
    buffer whole;
    size_t users;
    ARRAY(gap) gaps; /* in order, and never touching */
};

static uint32_t find_type(const device *gpu, uint32_t allowed, memory_kind kind) {
    VkMemoryPropertyFlags mapped =
        VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    VkMemoryPropertyFlags needed = kind == MEMORY_HOST ? mapped : 0;
    VkMemoryPropertyFlags preferred = kind == MEMORY_HOST ? VK_MEMORY_PROPERTY_HOST_CACHED_BIT
                                                          : VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
    uint32_t fallback = 0; /* Vulkan promises a type with the needed flags */
    for (uint32_t i = gpu->memory.memoryTypeCount; i-- > 0;) {
        VkMemoryPropertyFlags flags = gpu->memory.memoryTypes[i].propertyFlags;
        if (!(allowed >> i & 1) || (flags & needed) != needed)
            allowed &= ~(1u << i);
        else
            fallback = i;
    }
    for (uint32_t i = 0; i < gpu->memory.memoryTypeCount; i++)
        if (allowed >> i & 1 && gpu->memory.memoryTypes[i].propertyFlags & preferred) return i;
    return fallback;
}

static bool allocate(const device *gpu, memory_block *block, VkDeviceSize size) {
    VkMemoryAllocateFlagsInfo flags = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
                                       .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
    VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                 block->kind == MEMORY_IMAGES ? NULL : &flags, size, block->type};
    uint32_t heap = gpu->memory.memoryTypes[block->type].heapIndex;
    VkResult result = size > gpu->memory.memoryHeaps[heap].size
                          ? VK_ERROR_OUT_OF_DEVICE_MEMORY
                          : vkAllocateMemory(gpu->handle, &info, NULL, &block->memory);
    return device_check(gpu, result, "allocating memory");
}

static bool allocate_as_buffer(const device *gpu, memory_block *block) {
    buffer *whole = &block->whole;
    VkBufferCreateInfo info = {
        VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = block->size,
        .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT |
                 VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT | VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT |
                 VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT};
    if (!device_check(gpu, vkCreateBuffer(gpu->handle, &info, NULL, &whole->handle),
                      "creating a buffer"))
        return false;
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(gpu->handle, whole->handle, &needs);
    block->type = find_type(gpu, needs.memoryTypeBits, block->kind);
    if (!allocate(gpu, block, needs.size) ||
        !device_check(gpu, vkBindBufferMemory(gpu->handle, whole->handle, block->memory, 0),
                      "binding a buffer"))
        return false;
    VkBufferDeviceAddressInfo address = {VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO,
                                         .buffer = whole->handle};
    whole->address = vkGetBufferDeviceAddress(gpu->handle, &address);
    return block->kind != MEMORY_HOST ||
           device_check(
               gpu, vkMapMemory(gpu->handle, block->memory, 0, VK_WHOLE_SIZE, 0, &whole->mapped),
               "mapping memory");
}

static void block_destroy(allocator *memory, memory_block *block) {
    for (memory_block **link = &memory->blocks; *link; link = &(*link)->next) {
        if (*link != block) continue;
        *link = block->next;
        break;
    }
    if (block->kind != MEMORY_HOST) memory->device_bytes -= block->size;
    vkDestroyBuffer(memory->gpu->handle, block->whole.handle, NULL);
    vkFreeMemory(memory->gpu->handle, block->memory, NULL);
    dio_free(block->gaps.items);
    dio_free(block);
}

static memory_block *block_create(allocator *memory, memory_kind kind, uint32_t image_type,
                                  VkDeviceSize at_least) {
    memory_block *block = dio_malloc(sizeof *block);
    if (!block) return device_out_of_memory(memory->gpu), NULL;
    bool shared = at_least < OWN_BLOCK_SIZE;
    VkDeviceSize shared_size = kind == MEMORY_HOST ? OWN_BLOCK_SIZE : BLOCK_SIZE;
    *block = (memory_block){.next = memory->blocks,
                            .kind = kind,
                            .type = image_type,
                            .shared = shared,
                            .size = shared ? shared_size : at_least};
    memory->blocks = block;
    if (kind != MEMORY_HOST) memory->device_bytes += block->size;
    bool ready = ARRAY_RESERVE(&block->gaps, 3) || device_out_of_memory(memory->gpu);
    ready = ready && (kind == MEMORY_IMAGES ? allocate(memory->gpu, block, block->size)
                                            : allocate_as_buffer(memory->gpu, block));
    if (!ready) return block_destroy(memory, block), NULL;
    block->gaps.items[block->gaps.count++] = (gap){0, block->size};
    return block;
}

/* Puts the non-empty ones of `with` in place of `removed` gaps. */
static void replace_gaps(memory_block *block, size_t at, size_t removed, const gap with[2]) {
    gap *gaps = block->gaps.items;
    size_t added = (with[0].end > with[0].start) + (with[1].end > with[1].start);
    memmove(gaps + at + added, gaps + at + removed,
            (block->gaps.count - at - removed) * sizeof *gaps);
    block->gaps.count += added - removed;
    for (int i = 0; i < 2; i++)
        if (with[i].end > with[i].start) gaps[at++] = with[i];
}

static bool carve(memory_block *block, VkDeviceSize size, VkDeviceSize alignment, buffer *out) {
    /* Gaps lie between users, so with this much room, freeing never has to allocate. */
    if (!ARRAY_RESERVE(&block->gaps, block->users + 2)) return false;
    for (size_t i = 0; i < block->gaps.count; i++) {
        gap room = block->gaps.items[i];
        VkDeviceSize start = ROUND_UP(room.start, alignment);
        if (start + size > room.end) continue;
        replace_gaps(block, i, 1, (gap[2]){{room.start, start}, {start + size, room.end}});
        block->users++;
        const buffer *whole = &block->whole;
        *out = (buffer){
            block, whole->handle,          start,
            size,  whole->address + start, whole->mapped ? (char *)whole->mapped + start : NULL};
        return true;
    }
    return false;
}

static bool find_room(allocator *memory, memory_kind kind, uint32_t image_type, VkDeviceSize size,
                      VkDeviceSize alignment, buffer *out) {
    for (memory_block *block = memory->blocks; block && size < OWN_BLOCK_SIZE; block = block->next)
        if (block->shared && block->kind == kind &&
            (kind != MEMORY_IMAGES || block->type == image_type) &&
            carve(block, size, alignment, out))
            return true;
    memory_block *block = block_create(memory, kind, image_type, size);
    return block && carve(block, size, alignment, out);
}

bool buffer_create(allocator *memory, memory_kind kind, VkDeviceSize size, buffer *out) {
    *out = (buffer){0};
    return find_room(memory, kind, 0, ROUND_UP(MAX(size, 1), BUFFER_ALIGNMENT), BUFFER_ALIGNMENT,
                     out);
}

static void give_back(memory_block *block, gap freed) {
    const gap *gaps = block->gaps.items;
    size_t at = 0, joined = 0;
    while (at < block->gaps.count && gaps[at].end < freed.start) at++;
    for (; at + joined < block->gaps.count && gaps[at + joined].start <= freed.end; joined++)
        freed =
            (gap){MIN(freed.start, gaps[at + joined].start), MAX(freed.end, gaps[at + joined].end)};
    replace_gaps(block, at, joined, (gap[2]){freed});
}

void buffer_destroy(allocator *memory, buffer *range) {
    memory_block *block = range->block;
    if (!block) return;
    if (--block->users == 0)
        block_destroy(memory, block);
    else
        give_back(block, (gap){range->offset, range->offset + range->size});
    *range = (buffer){0};
}

static bool bind_image(allocator *memory, image *picture) {
    const device *gpu = memory->gpu;
    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(gpu->handle, picture->handle, &needs);
    uint32_t type = find_type(gpu, needs.memoryTypeBits, MEMORY_IMAGES);
    buffer *range = &picture->memory;
    return find_room(memory, MEMORY_IMAGES, type, needs.size, needs.alignment, range) &&
           device_check(
               gpu,
               vkBindImageMemory(gpu->handle, picture->handle, range->block->memory, range->offset),
               "binding an image");
}

static bool create_view(const device *gpu, image *picture) {
    VkImageViewCreateInfo info = {
        VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO, .image = picture->handle,
        .viewType = VK_IMAGE_VIEW_TYPE_2D, .format = picture->format,
        .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, picture->levels, 0, 1}};
    return device_check(gpu, vkCreateImageView(gpu->handle, &info, NULL, &picture->view),
                        "creating an image view");
}

bool image_create(allocator *memory, uint32_t width, uint32_t height, uint32_t levels,
                  VkFormat format, image *out) {
    const device *gpu = memory->gpu;
    if (levels == ALL_LEVELS)
        while (MAX(width, height) >> levels) levels++;
    *out = (image){.width = width, .height = height, .levels = levels, .format = format};
    VkImageCreateInfo info = {VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                              .imageType = VK_IMAGE_TYPE_2D,
                              .format = format,
                              .extent = {width, height, 1},
                              .mipLevels = levels,
                              .arrayLayers = 1,
                              .samples = VK_SAMPLE_COUNT_1_BIT,
                              .usage = VK_IMAGE_USAGE_SAMPLED_BIT |
                                       VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                                       VK_IMAGE_USAGE_TRANSFER_DST_BIT};
    if (device_check(gpu, vkCreateImage(gpu->handle, &info, NULL, &out->handle),
                     "creating an image") &&
        bind_image(memory, out) && create_view(gpu, out))
        return true;
    image_destroy(memory, out);
    return false;
}

void image_destroy(allocator *memory, image *picture) {
    vkDestroyImageView(memory->gpu->handle, picture->view, NULL);
    vkDestroyImage(memory->gpu->handle, picture->handle, NULL);
    buffer_destroy(memory, &picture->memory);
    *picture = (image){0};
}
