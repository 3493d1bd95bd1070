#include "vulkan/store/table.h"

#include "base/system.h"
#include "shaders.h"

#include <diorama/memory.h>

enum { SPARE_RECORDS = 256, WRITE_GRAIN = 1 << 16 /* bytes */ };

/* By an eighth: with millions of records, doubling would waste more than the copies cost. A table
 * that is filled all at once may never grow, so it gets less. */
static bool grow(table *target, queue *work, size_t limit) {
    target->limit = MAX(target->limit, limit);
    if (limit * target->record_size <= target->records.size) return true;
    buffer *old = &target->records, grown;
    size_t spare = limit / (old->size > 0 ? 8 : 32) + SPARE_RECORDS;
    if (!buffer_create(&work->memory, MEMORY_DEVICE, (limit + spare) * target->record_size, &grown))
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

void table_start_moves(table *target, queue *work, bool remember) {
    target->remembers = remember;
    target->move_count = 0;
    if (remember) return;
    queue_retire(work, &target->moved_records);
    queue_retire(work, &target->move_numbers);
}

gpu_moves table_moves(const table *target) {
    return (gpu_moves){target->moved_records.address, target->move_numbers.address,
                       target->move_count};
}

static bool run_on_records(pipelines *shaders, const shader *code, const gpu_scatter *job) {
    if (!pipelines_bind(shaders, (program){code}, job, sizeof *job)) return false;
    pipelines_dispatch(shaders, DIVIDE_UP(job->quad_count, LARGE_GROUP));
    return true;
}

static bool scatter(table *target, pipelines *shaders, const buffer *staged, size_t count,
                    bool remember) {
    size_t size = target->record_size;
    gpu_scatter job = {.records = staged->address,
                       .indices = staged->address + count * size,
                       .table = target->records.address,
                       .moves = table_moves(target),
                       .quads_each = (uint)(size / sizeof(uvec4)),
                       .quad_count = (uint)(count * size / sizeof(uvec4))};
    if (remember) {
        if (!run_on_records(shaders, &shader_remember_comp, &job)) return false;
        queue_compute_barrier(shaders->work);
        target->move_count += (uint32_t)count;
    }
    return run_on_records(shaders, &shader_scatter_comp, &job);
}

bool table_update(table *target, pipelines *shaders, size_t limit, size_t count,
                  record_writer *write, const void *context) {
    queue *work = shaders->work;
    size_t size = target->record_size;
    bool remember = target->remembers && count > 0;
    target->remembers = false;
    if (!grow(target, work, limit)) return false;
    if (remember && (!queue_fit(work, &target->moved_records, count * (size + sizeof(uvec4))) ||
                     !queue_fit(work, &target->move_numbers, target->limit * sizeof(uint32_t))))
        return false;
    for (size_t done = 0, part; done < count; done += part) {
        buffer staged;
        part = count - done;
        if (!queue_stage(work, size + sizeof(uint32_t), &part, &staged)) return false;
        void *indices = (char *)staged.mapped + part * size;
        crew_run(&work->workers, part, WRITE_GRAIN / size, write_range,
                 &(write_job){write, context, done, size, staged.mapped, indices});
        if (!scatter(target, shaders, &staged, part, remember)) return false;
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
    table_start_moves(target, work, false);
    dio_free(target->present.items);
    *target = (table){target->record_size};
}
