#include "vulkan/tensors/outputs.h"

#include "vulkan/tensors/cuda_link.h"
#include "vulkan/views/batch.h"

#include <diorama/memory.h>

typedef struct pooled_buffer {
    shared_buffer shared;
    size_t size;
    bool was_lent; /* since the engine last wrote to it, so CUDA may still be reading */
} pooled_buffer;

typedef struct buffer_pool {
    ARRAY(pooled_buffer) buffers;
} buffer_pool;

typedef struct shared_outputs {
    buffer_pool of[BATCH_OUTPUT_COUNT];
} shared_outputs;

/* What must be waited for before the buffers that were taken are written to. */
typedef struct cuda_readers {
    bool on_default_stream, on_other_streams;
} cuda_readers;

static bool is_held(const pooled_buffer *each) {
    return each->shared.tensor->users > 1;
}

/* A loop that holds the last step's tensors has two buffers in turn, so one spare is kept. */
static void trim(renderer *owner, buffer_pool *pool, size_t size) {
    enum { MOST_UNHELD = 2 };
    size_t kept = 0, unheld = 0;
    for (size_t i = 0; i < pool->buffers.count; i++) {
        pooled_buffer *each = &pool->buffers.items[i];
        if (is_held(each) || (each->size == size && unheld++ < MOST_UNHELD))
            pool->buffers.items[kept++] = *each;
        else
            shared_buffer_retire(owner, &each->shared);
    }
    pool->buffers.count = kept;
}

/* A buffer of this size that the program is not holding. Null on failure. */
static pooled_buffer *take(renderer *owner, buffer_pool *pool, size_t size, cuda_readers *readers) {
    trim(owner, pool, size);
    for (size_t i = 0; i < pool->buffers.count; i++) {
        pooled_buffer *each = &pool->buffers.items[i];
        if (is_held(each) || each->size != size) continue;
        readers->on_default_stream |= each->was_lent;
        readers->on_other_streams |=
            atomic_exchange(&each->shared.tensor->is_on_other_streams, false);
        each->was_lent = false;
        return each;
    }
    pooled_buffer made = {.size = size};
    if (!ARRAY_RESERVE(&pool->buffers, pool->buffers.count + 1))
        return device_out_of_memory(&owner->gpu), NULL;
    if (!shared_buffer_create(owner, size, &made.shared)) return NULL;
    pool->buffers.items[pool->buffers.count] = made;
    return &pool->buffers.items[pool->buffers.count++];
}

static bool follow(renderer *owner, cuda_readers readers) {
    return !readers.on_default_stream || link_follow_cuda(owner, readers.on_other_streams);
}

/* The batch gets the range without its block, so retiring it there frees nothing. */
static void draw_into(renderer *owner, buffer *output, const pooled_buffer *taken) {
    queue_retire(&owner->work, output);
    *output = taken->shared.range;
    output->block = NULL;
}

bool shared_outputs_prepare(renderer *owner, vulkan_view *batch) {
    cuda_readers readers = {0};
    bool ready = true;
    for (size_t i = 0; ready && batch->shared && i < BATCH_OUTPUT_COUNT; i++) {
        buffer_pool *pool = &batch->shared->of[i];
        buffer *output = &batch->buffers[BUFFER_PICTURE + i];
        if (pool->buffers.count == 0) continue;
        queue_retire(&owner->work, output);
        const pooled_buffer *taken = take(owner, pool, batch_output_size(batch, i), &readers);
        if (taken) draw_into(owner, output, taken);
        ready = taken != NULL;
    }
    return follow(owner, readers) && ready;
}

void shared_outputs_free(renderer *owner, vulkan_view *batch) {
    for (size_t i = 0; batch->shared && i < BATCH_OUTPUT_COUNT; i++) {
        buffer_pool *pool = &batch->shared->of[i];
        while (pool->buffers.count > 0)
            shared_buffer_retire(owner, &pool->buffers.items[--pool->buffers.count].shared);
        dio_free(pool->buffers.items);
    }
    dio_free(batch->shared);
}

/* The shared buffer that holds the last draw's output, after a copy if it was drawn elsewhere. */
static pooled_buffer *share(renderer *owner, vulkan_view *batch, size_t number) {
    queue *work = &owner->work;
    buffer_pool *pool = &batch->shared->of[number];
    buffer *output = &batch->buffers[BUFFER_PICTURE + number];
    for (size_t i = 0; i < pool->buffers.count; i++)
        if (pool->buffers.items[i].shared.range.handle == output->handle)
            return &pool->buffers.items[i];
    cuda_readers readers = {0};
    size_t size = batch_output_size(batch, number);
    pooled_buffer *taken = take(owner, pool, size, &readers);
    if (!taken || !follow(owner, readers)) return NULL;
    queue_barrier(work);
    vkCmdCopyBuffer(work->commands, output->handle, taken->shared.range.handle, 1,
                    &(VkBufferCopy){output->offset, taken->shared.range.offset, size});
    queue_barrier(work);
    draw_into(owner, output, taken);
    return queue_submit(work, VK_NULL_HANDLE, VK_NULL_HANDLE) ? taken : NULL;
}

dio_tensor *dio_batch_tensor(dio_engine *engine, dio_batch batch, dio_batch_output output) {
    vulkan_view *found = batch_with_output(engine, batch, output);
    renderer *owner = found ? usable_renderer(engine) : NULL;
    if (!owner || !link_require(owner)) return NULL;
    if (!found->shared) found->shared = dio_calloc(1, sizeof *found->shared);
    if (!found->shared) return device_out_of_memory(&owner->gpu), NULL;
    pooled_buffer *lent = share(owner, found, (size_t)__builtin_ctz(output));
    if (!lent || !link_lead_cuda(owner)) return NULL;
    dio_tensor *tensor = lent->shared.tensor;
    if (!lent->was_lent) { /* otherwise another thread may be reading these */
        tensor->info.count = found->base.camera_count;
        tensor->info.width = found->base.desc.width;
        tensor->info.height = found->base.desc.height;
    }
    lent->was_lent = true;
    tensor->users++;
    return tensor;
}
