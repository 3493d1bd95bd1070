#include "vulkan/store/table.h"

#include "base/system.h"
#include "shaders.h"
#include "vulkan/shaders/interface.h"

#include <stdlib.h>

enum { SPARE_RECORDS = 256, WRITE_GRAIN = 32768 };

/* By an eighth: with millions of records, doubling would waste more than the copies cost. */
static bool grow(table *target, queue *work, size_t limit) {
    target->limit = MAX(target->limit, limit);
    if (limit * target->record_size <= target->records.size) return true;
    buffer *old = &target->records, grown;
    if (!buffer_create(&work->memory, MEMORY_DEVICE,
                       (limit + limit / 8 + SPARE_RECORDS) * target->record_size, &grown))
        return false;
    if (old->size > 0)
        vkCmdCopyBuffer(work->commands, old->handle, grown.handle, 1,
                        &(VkBufferCopy){old->offset, grown.offset, old->size});
    vkCmdFillBuffer(work->commands, grown.handle, grown.offset + old->size, grown.size - old->size,
                    0);
    queue_barrier(work);
    queue_retire(work, old);
    *old = grown;
    return true;
}

typedef struct write_job {
    record_writer *write;
    const void *context;
    size_t first, record_size;
    char *records;
    uint32_t *indices;
} write_job;

static void write_range(void *context, size_t begin, size_t end) {
    const write_job *job = context;
    job->write(job->context, job->first + begin, end - begin,
               job->records + begin * job->record_size, job->indices + begin);
}

bool table_update(table *target, pipelines *shaders, size_t limit, size_t count,
                  record_writer *write, const void *context) {
    if (!grow(target, shaders->work, limit)) return false;
    size_t size = target->record_size;
    for (size_t done = 0, part; done < count; done += part) {
        buffer staged;
        part = count - done;
        if (!queue_stage(shaders->work, size + sizeof(uint32_t), &part, &staged)) return false;
        void *indices = (char *)staged.mapped + part * size;
        parallel_for(part, WRITE_GRAIN, write_range,
                     &(write_job){write, context, done, size, staged.mapped, indices});
        gpu_scatter job = {.records = staged.address,
                           .indices = staged.address + part * size,
                           .table = target->records.address,
                           .quads_each = (uint)(size / sizeof(uvec4)),
                           .quad_count = (uint)(part * size / sizeof(uvec4))};
        if (!pipelines_bind(shaders, (program){&shader_scatter_comp}, &job, sizeof job))
            return false;
        pipelines_dispatch(shaders, DIVIDE_UP(job.quad_count, LARGE_GROUP));
    }
    return true;
}

bool table_note(table *target, const device *gpu, uint32_t index, bool present) {
    if (index >= target->present.count && !ARRAY_EXTEND(&target->present, index + 1))
        return device_out_of_memory(gpu);
    target->present_count += (size_t)present - target->present.items[index];
    target->present.items[index] = present;
    return true;
}

bool table_update_noted(table *target, pipelines *shaders, size_t count, record_writer *write,
                        const void *context) {
    if (target->present_count > 0)
        return table_update(target, shaders, target->present.count, count, write, context);
    table_clear(target, shaders->work);
    return true;
}

void table_clear(table *target, queue *work) {
    queue_retire(work, &target->records);
    free(target->present.items);
    *target = (table){target->record_size};
}
