#include "vulkan/gpu/queue.h"

#include "base/parallel.h"
#include "system/clock.h"
#include "vulkan/gpu/debug_names.h"

#include <diorama/memory.h>

enum { STAGING_ALIGNMENT = 64 };

static submission *open_submission(queue *work) {
    return &work->submissions[work->serial % SUBMISSION_COUNT];
}

bool queue_is_done(queue *work, uint64_t serial) {
    uint64_t done;
    return vkGetSemaphoreCounterValue(work->gpu->handle, work->timeline, &done) != VK_SUCCESS ||
           done >= serial;
}

static bool wait_submitted(queue *work, uint64_t serial) {
    VkSemaphoreWaitInfo info = {VK_STRUCTURE_TYPE_SEMAPHORE_WAIT_INFO, .semaphoreCount = 1,
                                .pSemaphores = &work->timeline, .pValues = &serial};
    return device_check(work->gpu, vkWaitSemaphores(work->gpu->handle, &info, UINT64_MAX),
                        "waiting for the GPU");
}

static void collect_retired(queue *work, submission *done) {
    while (done->retired.count > 0) {
        image *one = &done->retired.items[--done->retired.count];
        if (!ARRAY_PUSH(&work->unused, *one)) image_destroy(&work->memory, one);
    }
}

/* Goes on until this many blocks have gone back to the driver, which takes milliseconds for each.
 */
static void free_unused(queue *work, uint64_t blocks) {
    uint32_t before = work->memory.block_count;
    while (work->unused.count > 0 && before - work->memory.block_count < blocks)
        image_destroy(&work->memory, &work->unused.items[--work->unused.count]);
}

static bool start_recording(queue *work, const submission *target) {
    VkCommandBufferBeginInfo info = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                     .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    if (!device_check(work->gpu, vkResetCommandPool(work->gpu->handle, target->pool, 0),
                      "reusing commands") ||
        !device_check(work->gpu, vkBeginCommandBuffer(target->commands, &info), "recording"))
        return false;
    work->commands = target->commands;
    return true;
}

bool queue_divert(queue *work) {
    return start_recording(work, &work->diversion);
}

void queue_end_diversion(queue *work) {
    work->commands = open_submission(work)->commands;
}

static bool begin_next(queue *work) {
    work->serial++;
    if (work->serial > SUBMISSION_COUNT && !wait_submitted(work, work->serial - SUBMISSION_COUNT))
        return false;
    submission *next = open_submission(work);
    collect_retired(work, next);
    /* As many go as came, so that what is unused cannot pile up. */
    free_unused(work, MAX(work->memory.blocks_made - work->blocks_made_before, 1));
    work->blocks_made_before = work->memory.blocks_made;
    next->staged = 0;
    return start_recording(work, next);
}

static bool create_submission(const device *gpu, submission *out) {
    VkCommandPoolCreateInfo pool = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                    .flags = VK_COMMAND_POOL_CREATE_TRANSIENT_BIT,
                                    .queueFamilyIndex = gpu->queue_family};
    if (!device_check(gpu, vkCreateCommandPool(gpu->handle, &pool, NULL, &out->pool),
                      "creating a command pool"))
        return false;
    VkCommandBufferAllocateInfo info = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                        .commandPool = out->pool, .commandBufferCount = 1};
    return device_check(gpu, vkAllocateCommandBuffers(gpu->handle, &info, &out->commands),
                        "creating a command buffer");
}

bool queue_open(queue *work, const device *gpu) {
    *work = (queue){.gpu = gpu, .memory = {.gpu = gpu}};
    for (int i = 0; i < SUBMISSION_COUNT; i++)
        if (!create_submission(gpu, &work->submissions[i])) return false;
    if (!create_submission(gpu, &work->diversion)) return false;
    VkSemaphoreTypeCreateInfo type = {VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO,
                                      .semaphoreType = VK_SEMAPHORE_TYPE_TIMELINE};
    VkSemaphoreCreateInfo info = {VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO, &type};
    if (!device_check(gpu, vkCreateSemaphore(gpu->handle, &info, NULL, &work->timeline),
                      "creating a semaphore"))
        return false;
    NAME_OBJECT(gpu, SEMAPHORE, work->timeline, "diorama timeline");
    for (int i = 0; i < SUBMISSION_COUNT; i++)
        NAME_OBJECT(gpu, COMMAND_BUFFER, work->submissions[i].commands, "diorama commands %d", i);
    return begin_next(work);
}

void queue_close(queue *work) {
    if (!work->gpu) return;
    vkQueueWaitIdle(work->gpu->queue);
    for (int i = 0; i < SUBMISSION_COUNT; i++) {
        submission *each = &work->submissions[i];
        vkDestroyCommandPool(work->gpu->handle, each->pool, NULL);
        collect_retired(work, each);
        dio_free(each->retired.items);
        buffer_destroy(&work->memory, &each->staging);
    }
    free_unused(work, UINT64_MAX);
    dio_free(work->unused.items);
    vkDestroyCommandPool(work->gpu->handle, work->diversion.pool, NULL);
    vkDestroySemaphore(work->gpu->handle, work->timeline, NULL);
}

static VkSemaphoreSubmitInfo semaphore_at(VkSemaphore semaphore, uint64_t value) {
    return (VkSemaphoreSubmitInfo){VK_STRUCTURE_TYPE_SEMAPHORE_SUBMIT_INFO, .semaphore = semaphore,
                                   .value = value,
                                   .stageMask = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT};
}

bool queue_submit(queue *work, VkSemaphore wait, VkSemaphore signal) {
    VkSemaphoreSubmitInfo waits = semaphore_at(wait, 0);
    VkSemaphoreSubmitInfo signals[] = {semaphore_at(work->timeline, work->serial),
                                       semaphore_at(signal, 0)};
    VkCommandBufferSubmitInfo commands = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_SUBMIT_INFO,
                                          .commandBuffer = work->commands};
    VkSubmitInfo2 info = {
        VK_STRUCTURE_TYPE_SUBMIT_INFO_2,  .waitSemaphoreInfoCount = wait ? 1 : 0,
        .pWaitSemaphoreInfos = &waits,    .commandBufferInfoCount = 1,
        .pCommandBufferInfos = &commands, .signalSemaphoreInfoCount = signal ? 2 : 1,
        .pSignalSemaphoreInfos = signals};
    const device *gpu = work->gpu;
    if (work->broken) return false;
    work->broken =
        !(device_check(gpu, vkEndCommandBuffer(work->commands), "recording") &&
          device_check(gpu, vkQueueSubmit2(gpu->queue, 1, &info, VK_NULL_HANDLE), "submitting") &&
          begin_next(work));
    /* The rest of the frame is still recorded. */
    if (work->broken) queue_divert(work);
    return !work->broken;
}

bool queue_submit_if_idle(queue *work) {
    return !queue_is_done(work, work->serial - 1) ||
           queue_submit(work, VK_NULL_HANDLE, VK_NULL_HANDLE);
}

bool queue_wait(queue *work, uint64_t serial) {
    if (serial == work->serial && !queue_submit(work, VK_NULL_HANDLE, VK_NULL_HANDLE)) return false;
    if (!wait_submitted(work, serial)) return false;
    for (uint64_t done = serial; done > 0 && done + SUBMISSION_COUNT > work->serial; done--)
        collect_retired(work, &work->submissions[done % SUBMISSION_COUNT]);
    return true;
}

bool queue_drain(queue *work) {
    if (work->broken || !queue_wait(work, work->serial)) return false;
    free_unused(work, UINT64_MAX);
    return true;
}

/* A thread that sleeps wakes a tenth of a millisecond late, which is a third of a quick frame. */
bool queue_spin_wait(queue *work, uint64_t serial) {
    const double PATIENCE = 0.008;
    if (serial == work->serial && !queue_submit(work, VK_NULL_HANDLE, VK_NULL_HANDLE)) return false;
    bool needs_the_cores = device_is_cpu(work->gpu);
    double start = clock_seconds();
    while (!needs_the_cores && !queue_is_done(work, serial) && clock_seconds() - start < PATIENCE)
        continue;
    return queue_wait(work, serial);
}

bool queue_stage(queue *work, size_t item_size, size_t *count, buffer *out) {
    if (open_submission(work)->staged + item_size > STAGING_SIZE &&
        !queue_submit(work, VK_NULL_HANDLE, VK_NULL_HANDLE))
        return false;
    submission *open = open_submission(work);
    if (!open->staging.block &&
        !buffer_create(&work->memory, MEMORY_HOST, STAGING_SIZE, &open->staging))
        return false;
    *count = MIN(*count, (STAGING_SIZE - open->staged) / item_size);
    *out = (buffer){.handle = open->staging.handle,
                    .offset = open->staging.offset + open->staged,
                    .size = *count * item_size,
                    .address = open->staging.address + open->staged,
                    .mapped = (char *)open->staging.mapped + open->staged};
    open->staged += ROUND_UP(out->size, STAGING_ALIGNMENT);
    return true;
}

typedef struct staging_job {
    item_writer *write;
    const void *context;
    size_t first, item_size;
    char *items;
} staging_job;

static void write_items(void *context, size_t begin, size_t end) {
    const staging_job *job = context;
    job->write(job->context, job->first + begin, end - begin, job->items + begin * job->item_size);
}

bool queue_upload_made(queue *work, const buffer *destination, VkDeviceSize offset,
                       size_t item_size, size_t count, item_writer *write, const void *context) {
    enum { GRAIN = 1 << 16 /* bytes */ };
    for (size_t done = 0, part; done < count; done += part) {
        buffer staged;
        part = count - done;
        if (!queue_stage(work, item_size, &part, &staged)) return false;
        parallel_for_fine(part, GRAIN / item_size, write_items,
                          &(staging_job){write, context, done, item_size, staged.mapped});
        VkBufferCopy region = {staged.offset, destination->offset + offset + done * item_size,
                               staged.size};
        vkCmdCopyBuffer(work->commands, staged.handle, destination->handle, 1, &region);
    }
    return true;
}

static void copy_bytes(const void *data, size_t first, size_t count, void *items) {
    memcpy(items, (const char *)data + first, count);
}

bool queue_upload(queue *work, const buffer *destination, VkDeviceSize offset, const void *data,
                  size_t size) {
    return queue_upload_made(work, destination, offset, 1, size, copy_bytes, data);
}

bool queue_upload_new(queue *work, buffer *out, const void *data, size_t size) {
    return buffer_create(&work->memory, MEMORY_DEVICE, size, out) &&
           queue_upload(work, out, 0, data, size);
}

void queue_copy_to_level(queue *work, const buffer *from, const image *picture, uint32_t level,
                         uint32_t first_row, uint32_t rows) {
    VkBufferImageCopy region = {.bufferOffset = from->offset,
                                .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, level, 0, 1},
                                .imageOffset = {0, (int32_t)first_row, 0},
                                .imageExtent = {MAX(picture->width >> level, 1), rows, 1}};
    vkCmdCopyBufferToImage(work->commands, from->handle, picture->handle,
                           VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &region);
}

void queue_retire_image(queue *work, image *picture) {
    if (picture->memory.block && !ARRAY_PUSH(&open_submission(work)->retired, *picture)) {
        if (!work->broken) queue_wait(work, work->serial);
        image_destroy(&work->memory, picture);
    }
    *picture = (image){0};
}

void queue_retire(queue *work, buffer *range) {
    queue_retire_image(work, &(image){.memory = *range});
    *range = (buffer){0};
}

bool queue_fit(queue *work, buffer *range, VkDeviceSize size) {
    enum { NOT_WORTH_SHRINKING = 1 << 20 };
    if (range->size >= size && range->size <= 4 * size + NOT_WORTH_SHRINKING) return true;
    /* What has had to grow once is likely to again. */
    VkDeviceSize headroom = range->size > 0 && range->size < size ? size / 8 : 0;
    queue_retire(work, range);
    if (size == 0) return true;
    VkDeviceSize roomy = with_headroom(&work->memory, size, headroom);
    if (allocator_has_room(&work->memory, roomy))
        return buffer_create(&work->memory, MEMORY_DEVICE, roomy, range);
    /* Freeing what is retired may keep the new buffer out of system memory. */
    return queue_drain(work) && buffer_create(&work->memory, MEMORY_DEVICE, size, range);
}

void queue_clear(queue *work, const buffer *range, VkDeviceSize size) {
    vkCmdFillBuffer(work->commands, range->handle, range->offset, size, 0);
}

static void record_barrier(queue *work, VkPipelineStageFlags2 before, VkPipelineStageFlags2 after) {
    VkMemoryBarrier2 barrier = {
        VK_STRUCTURE_TYPE_MEMORY_BARRIER_2, .srcStageMask = before,
        .srcAccessMask = VK_ACCESS_2_MEMORY_WRITE_BIT, .dstStageMask = after,
        .dstAccessMask = VK_ACCESS_2_MEMORY_READ_BIT | VK_ACCESS_2_MEMORY_WRITE_BIT};
    VkDependencyInfo info = {VK_STRUCTURE_TYPE_DEPENDENCY_INFO, .memoryBarrierCount = 1,
                             .pMemoryBarriers = &barrier};
    vkCmdPipelineBarrier2(work->commands, &info);
}

void queue_barrier(queue *work) {
    record_barrier(work, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
                   VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_2_HOST_BIT);
}

void queue_compute_barrier(queue *work) {
    VkPipelineStageFlags2 stages =
        VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT | VK_PIPELINE_STAGE_2_DRAW_INDIRECT_BIT;
    record_barrier(work, stages, stages);
}
