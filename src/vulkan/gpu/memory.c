#include "vulkan/gpu/memory.h"

#include "system/address_space.h"
#include "vulkan/gpu/debug_names.h"

#include <diorama/memory.h>

#include <inttypes.h>
#include <string.h>

enum {
    BLOCK_SIZE = 16 << 20,
    OWN_BLOCK_SIZE = 4 << 20,   /* from here up, sharing would waste more than it saves */
    DRIVER_RESERVE = 256 << 20, /* of address space, for a CPU driver's compiler and threads */
    NO_TYPE = VK_MAX_MEMORY_TYPES,
    BUFFER_ALIGNMENT = 256 /* the most that Vulkan may ask of any buffer offset */
};

static const VkExternalMemoryHandleTypeFlagBits EXPORTED_AS =
    VK_EXTERNAL_MEMORY_HANDLE_TYPE_OPAQUE_FD_BIT;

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
    VkDeviceSize allocated; /* at least its size */
    buffer whole;
    size_t users;
    ARRAY(gap) gaps; /* in order, and never touching */
};

static uint32_t heap_of(const allocator *memory, uint32_t type) {
    return memory->gpu->memory.memoryTypes[type].heapIndex;
}

/* The best of the allowed types, or NO_TYPE. Vulkan lists the plainer and faster ones first. */
static uint32_t find_type(const device *gpu, uint32_t allowed, memory_kind kind) {
    VkMemoryPropertyFlags mapped =
        VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    VkMemoryPropertyFlags needed = kind == MEMORY_HOST ? mapped : 0;
    VkMemoryPropertyFlags preferred = kind == MEMORY_HOST ? VK_MEMORY_PROPERTY_HOST_CACHED_BIT
                                                          : VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
    /* Other flags, such as that of protected memory, need features that are off. */
    VkMemoryPropertyFlags ordinary =
        mapped | VK_MEMORY_PROPERTY_HOST_CACHED_BIT | VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
    uint32_t fallback = NO_TYPE;
    for (uint32_t i = 0; i < gpu->memory.memoryTypeCount; i++) {
        VkMemoryPropertyFlags flags = gpu->memory.memoryTypes[i].propertyFlags;
        if (!(allowed >> i & 1) || (flags & needed) != needed || flags & ~ordinary) continue;
        if (flags & preferred) return i;
        fallback = MIN(fallback, i);
    }
    return fallback;
}

/* Drivers promise memory that is not there. Lavapipe then crashes if it cannot map it, and the
 * system ends the process if it cannot supply the pages. */
static bool heap_has_room(const allocator *memory, uint32_t heap, VkDeviceSize size) {
    uint64_t total = memory->heap_bytes[heap] + size;
    if (!device_is_cpu(memory->gpu)) return total <= memory->gpu->memory.memoryHeaps[heap].size;
    return total <= physical_memory_limit() && address_space_has_room(size + DRIVER_RESERVE);
}

bool allocator_has_room(const allocator *memory, VkDeviceSize size) {
    return size < OWN_BLOCK_SIZE ||
           heap_has_room(memory, heap_of(memory, find_type(memory->gpu, ~0u, MEMORY_DEVICE)), size);
}

uint64_t allocator_budget(const allocator *memory) {
    const device *gpu = memory->gpu;
    if (gpu->properties.deviceType != VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU) return UINT64_MAX;
    uint32_t heap = heap_of(memory, find_type(gpu, ~0u, MEMORY_DEVICE));
    VkPhysicalDeviceMemoryBudgetPropertiesEXT budgets = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MEMORY_BUDGET_PROPERTIES_EXT};
    budgets.heapBudget[heap] = gpu->memory.memoryHeaps[heap].size;
    if (gpu->has_memory_budget)
        vkGetPhysicalDeviceMemoryProperties2(
            gpu->physical, &(VkPhysicalDeviceMemoryProperties2){
                               VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MEMORY_PROPERTIES_2, &budgets});
    /* The rest is for gaps, and for what is on its way in or out. */
    return budgets.heapBudget[heap] / 10 * 9;
}

VkDeviceSize with_headroom(const allocator *memory, VkDeviceSize size, VkDeviceSize headroom) {
    return MAX(size, MIN(size + headroom, memory->gpu->largest_allocation));
}

static VkResult allocate_from(allocator *memory, memory_block *block, uint32_t type,
                              VkDeviceSize size) {
    if (!heap_has_room(memory, heap_of(memory, type), size)) return VK_ERROR_OUT_OF_DEVICE_MEMORY;
    VkExportMemoryAllocateInfo exported = {VK_STRUCTURE_TYPE_EXPORT_MEMORY_ALLOCATE_INFO,
                                           .handleTypes = EXPORTED_AS};
    VkMemoryAllocateFlagsInfo flags = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
                                       .pNext = block->kind == MEMORY_EXPORTED ? &exported : NULL,
                                       .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
    VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                 block->kind == MEMORY_IMAGES ? NULL : &flags, size, type};
    VkDeviceMemory made;
    VkResult result = vkAllocateMemory(memory->gpu->handle, &info, NULL, &made);
    if (result != VK_SUCCESS) return result;
    block->memory = made;
    block->type = type;
    block->allocated = size;
    memory->block_count++, memory->blocks_made++;
    memory->heap_bytes[heap_of(memory, type)] += size;
    if (block->kind != MEMORY_HOST) memory->device_bytes += size;
    if (block->kind == MEMORY_DEVICE || block->kind == MEMORY_EXPORTED)
        memory->buffer_bytes += size;
    return VK_SUCCESS;
}

static uint32_t types_in_heap(const allocator *memory, uint32_t heap) {
    uint32_t types = 0;
    for (uint32_t i = 0; i < memory->gpu->memory.memoryTypeCount; i++)
        if (heap_of(memory, i) == heap) types |= 1u << i;
    return types;
}

static void log_overflow(allocator *memory, const memory_block *block) {
    VkMemoryPropertyFlags flags = memory->gpu->memory.memoryTypes[block->type].propertyFlags;
    if (memory->has_overflowed || block->kind == MEMORY_HOST ||
        flags & VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT)
        return;
    memory->has_overflowed = true;
    device_log(memory->gpu,
               "the GPU's memory is full, so system memory is used too, which is slower");
}

/* Tries each heap that has one of the allowed types, from the best. */
static bool allocate(allocator *memory, memory_block *block, uint32_t allowed, VkDeviceSize size) {
    const device *gpu = memory->gpu;
    for (uint32_t type; (type = find_type(gpu, allowed, block->kind)) != NO_TYPE;) {
        VkResult result = allocate_from(memory, block, type, size);
        if (result == VK_SUCCESS) log_overflow(memory, block);
        if (result != VK_ERROR_OUT_OF_DEVICE_MEMORY)
            return device_check(gpu, result, "allocating memory");
        allowed &= ~types_in_heap(memory, heap_of(memory, type));
    }
    return dio_engine_fail(gpu->engine, DIO_ERROR_MEMORY,
                           "out of memory: %s has no room for %" PRIu64 " MiB beside the %" PRIu64
                           " that the engine holds",
                           gpu->properties.deviceName, mebibytes(size),
                           mebibytes(memory->device_bytes));
}

static bool allocate_as_buffer(allocator *memory, memory_block *block) {
    const device *gpu = memory->gpu;
    buffer *whole = &block->whole;
    VkExternalMemoryBufferCreateInfo exported = {
        VK_STRUCTURE_TYPE_EXTERNAL_MEMORY_BUFFER_CREATE_INFO, .handleTypes = EXPORTED_AS};
    VkBufferCreateInfo info = {
        VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
        .pNext = block->kind == MEMORY_EXPORTED ? &exported : NULL, .size = block->size,
        .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT |
                 VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT | VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT |
                 VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT};
    if (!device_check(gpu, vkCreateBuffer(gpu->handle, &info, NULL, &whole->handle),
                      "creating a buffer"))
        return false;
    NAME_OBJECT(gpu, BUFFER, whole->handle, "diorama %s memory",
                block->kind == MEMORY_HOST ? "host" : "device");
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(gpu->handle, whole->handle, &needs);
    if (!allocate(memory, block, needs.memoryTypeBits, needs.size) ||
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
    if (block->memory) memory->block_count--;
    memory->heap_bytes[heap_of(memory, block->type)] -= block->allocated;
    if (block->kind != MEMORY_HOST) memory->device_bytes -= block->allocated;
    if (block->kind == MEMORY_DEVICE || block->kind == MEMORY_EXPORTED)
        memory->buffer_bytes -= block->allocated;
    vkDestroyBuffer(memory->gpu->handle, block->whole.handle, NULL);
    vkFreeMemory(memory->gpu->handle, block->memory, NULL);
    dio_free(block->gaps.items);
    dio_free(block);
}

static bool check_limits(const allocator *memory, VkDeviceSize size) {
    const device *gpu = memory->gpu;
    if (size > gpu->largest_allocation)
        return dio_engine_fail(gpu->engine, DIO_ERROR_MEMORY,
                               "%" PRIu64 " MiB are needed in one piece, but %s allows %" PRIu64,
                               mebibytes(size), gpu->properties.deviceName,
                               mebibytes(gpu->largest_allocation));
    return memory->block_count < gpu->properties.limits.maxMemoryAllocationCount ||
           device_check(gpu, VK_ERROR_TOO_MANY_OBJECTS, "allocating blocks of memory");
}

/* `image_types` has a bit for each memory type that would do. A buffer finds its own. */
static memory_block *block_create(allocator *memory, memory_kind kind, uint32_t image_types,
                                  VkDeviceSize at_least) {
    if (!check_limits(memory, at_least)) return NULL;
    memory_block *block = dio_malloc(sizeof *block);
    if (!block) return device_out_of_memory(memory->gpu), NULL;
    bool shared = at_least < OWN_BLOCK_SIZE && kind != MEMORY_EXPORTED;
    VkDeviceSize shared_size = kind == MEMORY_HOST ? OWN_BLOCK_SIZE : BLOCK_SIZE;
    *block = (memory_block){.next = memory->blocks,
                            .kind = kind,
                            .shared = shared,
                            .size = shared ? shared_size : at_least};
    memory->blocks = block;
    bool ready = ARRAY_RESERVE(&block->gaps, 3) || device_out_of_memory(memory->gpu);
    ready = ready && (kind == MEMORY_IMAGES ? allocate(memory, block, image_types, block->size)
                                            : allocate_as_buffer(memory, block));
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

static bool find_room(allocator *memory, memory_kind kind, uint32_t image_types, VkDeviceSize size,
                      VkDeviceSize alignment, buffer *out) {
    for (memory_block *block = memory->blocks; block && size < OWN_BLOCK_SIZE; block = block->next)
        if (block->shared && block->kind == kind &&
            (kind != MEMORY_IMAGES || image_types >> block->type & 1) &&
            carve(block, size, alignment, out))
            return true;
    memory_block *block = block_create(memory, kind, image_types, size);
    return block && carve(block, size, alignment, out);
}

bool buffer_create(allocator *memory, memory_kind kind, VkDeviceSize size, buffer *out) {
    *out = (buffer){0};
    return find_room(memory, kind, 0, ROUND_UP(MAX(size, 1), BUFFER_ALIGNMENT), BUFFER_ALIGNMENT,
                     out);
}

bool buffer_export(const allocator *memory, const buffer *range, int *descriptor, uint64_t *size) {
    const device *gpu = memory->gpu;
    PFN_vkGetMemoryFdKHR get =
        (PFN_vkGetMemoryFdKHR)vkGetDeviceProcAddr(gpu->handle, "vkGetMemoryFdKHR");
    VkMemoryGetFdInfoKHR info = {VK_STRUCTURE_TYPE_MEMORY_GET_FD_INFO_KHR, NULL,
                                 range->block->memory, EXPORTED_AS};
    *size = range->block->allocated;
    return device_check(gpu, get(gpu->handle, &info, descriptor), "exporting memory");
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
    buffer *range = &picture->memory;
    return find_room(memory, MEMORY_IMAGES, needs.memoryTypeBits, needs.size, needs.alignment,
                     range) &&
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
    if (picture->format == VK_FORMAT_BC4_UNORM_BLOCK)
        info.components.g = info.components.b = VK_COMPONENT_SWIZZLE_R;
    return device_check(gpu, vkCreateImageView(gpu->handle, &info, NULL, &picture->view),
                        "creating an image view");
}

bool image_create(allocator *memory, uint32_t width, uint32_t height, uint32_t levels,
                  VkFormat format, image *out) {
    const device *gpu = memory->gpu;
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
