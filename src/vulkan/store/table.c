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
    VkDeviceSize size =
        with_headroom(&work->memory, limit * target->record_size, spare * target->record_size);
    if (!buffer_create(&work->memory, MEMORY_DEVICE, size, &grown)) return false;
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

void table_past_restart(table_past *past, table *followed, queue *work) {
    enum { NOT_WORTH_SHRINKING = 1 << 14 };
    if (!past->followed) {
        *past = (table_past){followed, followed->pasts, {followed->record_size}, {sizeof(uvec2)}};
        followed->pasts = past;
    }
    if (past->records.limit > 4 * past->changes + NOT_WORTH_SHRINKING)
        table_clear(&past->records, work);
    past->changes = 0;
    past->period++;
}

void table_past_release(table_past *past, queue *work) {
    if (!past->followed) return;
    table_past **link = &past->followed->pasts;
    while (*link != past) link = &(*link)->next;
    *link = past->next;
    table_clear(&past->records, work);
    table_clear(&past->marks, work);
    *past = (table_past){0};
}

gpu_moves table_past_moves(const table_past *past) {
    return (gpu_moves){past->records.records.address, past->marks.records.address,
                       past->changes > 0 ? (uint)past->marks.limit : 0, past->period};
}

static bool make_room_in_past(table_past *past, queue *work, size_t count) {
    size_t limit = MAX(past->marks.limit, past->followed->limit);
    if (past->changes > 0) queue_barrier(work); /* growing copies what shaders have written */
    past->changes = MIN(past->changes + count, limit);
    return grow(&past->records, work, 1 + past->changes) && grow(&past->marks, work, limit);
}

static bool run_on_records(pipelines *shaders, const shader *code, const gpu_scatter *job,
                           size_t threads) {
    if (!pipelines_bind(shaders, (program){code}, job, sizeof *job)) return false;
    pipelines_dispatch(shaders, DIVIDE_UP(threads, LARGE_GROUP));
    return true;
}

static bool scatter(table *target, pipelines *shaders, const buffer *staged, size_t count) {
    size_t size = target->record_size;
    gpu_scatter job = {.records = staged->address,
                       .indices = staged->address + count * size,
                       .table = target->records.address,
                       .quads_each = (uint)(size / sizeof(uvec4)),
                       .quad_count = (uint)(count * size / sizeof(uvec4))};
    for (const table_past *past = target->pasts; past; past = past->next) {
        job.moves = table_past_moves(past);
        if (!run_on_records(shaders, &shader_remember_comp, &job, count)) return false;
    }
    if (target->pasts) queue_compute_barrier(shaders->work);
    return run_on_records(shaders, &shader_scatter_comp, &job, job.quad_count);
}

bool table_update(table *target, pipelines *shaders, size_t limit, size_t count,
                  record_writer *write, const void *context) {
    queue *work = shaders->work;
    size_t size = target->record_size;
    if (!grow(target, work, limit)) return false;
    for (table_past *past = target->pasts; past && count > 0; past = past->next)
        if (!make_room_in_past(past, work, count)) return false;
    for (size_t done = 0, part; done < count; done += part) {
        buffer staged;
        part = count - done;
        if (!queue_stage(work, size + sizeof(uint32_t), &part, &staged)) return false;
        void *indices = (char *)staged.mapped + part * size;
        crew_run(&work->workers, part, WRITE_GRAIN / size, write_range,
                 &(write_job){write, context, done, size, staged.mapped, indices});
        if (!scatter(target, shaders, &staged, part)) return false;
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
    dio_free(target->present.items);
    *target = (table){target->record_size, .pasts = target->pasts};
}
