#include "vulkan/store/table.h"

#include "base/parallel.h"
#include "shaders.h"
#include "vulkan/shaders/interface/jobs.h"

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

void table_history_restart(table_history *history, table *followed, queue *work) {
    enum { NOT_WORTH_SHRINKING = 1 << 14 };
    if (!history->followed) {
        *history = (table_history){
            followed, followed->histories, {followed->record_size}, {sizeof(uvec2)}};
        followed->histories = history;
    }
    if (history->records.limit > 4 * history->changes + NOT_WORTH_SHRINKING)
        table_clear(&history->records, work);
    history->changes = 0;
    history->period++;
}

void table_history_release(table_history *history, queue *work) {
    if (!history->followed) return;
    table_history **link = &history->followed->histories;
    while (*link != history) link = &(*link)->next;
    *link = history->next;
    table_clear(&history->records, work);
    table_clear(&history->marks, work);
    *history = (table_history){0};
}

gpu_table_history table_history_values(const table_history *history) {
    return (gpu_table_history){history->records.records.address, history->marks.records.address,
                               history->changes > 0 ? (uint)history->marks.limit : 0,
                               history->period};
}

static bool make_room_in_history(table_history *history, queue *work, size_t count) {
    size_t limit = MAX(history->marks.limit, history->followed->limit);
    if (history->changes > 0) queue_barrier(work); /* growing copies what shaders have written */
    history->changes = MIN(history->changes + count, limit);
    return grow(&history->records, work, 1 + history->changes) &&
           grow(&history->marks, work, limit);
}

static bool run_on_records(pipelines *shaders, const shader *code, const gpu_scatter *job,
                           size_t threads) {
    if (!pipelines_bind(shaders, (program){code}, job, sizeof *job)) return false;
    pipelines_dispatch(shaders, DIVIDE_UP(threads, LARGE_GROUP));
    return true;
}

void table_history_prewarm(pipelines *shaders) {
    if (shaders->prewarming)
        pipelines_bind(shaders, (program){&shader_keep_previous_comp}, NULL, 0);
}

static bool scatter(table *target, pipelines *shaders, const buffer *staged, size_t count) {
    size_t size = target->record_size;
    gpu_scatter job = {.records = staged->address,
                       .indices = staged->address + count * size,
                       .table = target->records.address,
                       .words_each = (uint)(size / sizeof(uvec4)),
                       .word_count = (uint)(count * size / sizeof(uvec4))};
    for (const table_history *history = target->histories; history; history = history->next) {
        job.history = table_history_values(history);
        if (!run_on_records(shaders, &shader_keep_previous_comp, &job, count)) return false;
    }
    if (target->histories) queue_compute_barrier(shaders->work);
    return run_on_records(shaders, &shader_scatter_comp, &job, job.word_count);
}

static bool make_room_in_histories(table *target, queue *work, size_t count) {
    for (table_history *history = target->histories; history && count > 0; history = history->next)
        if (!make_room_in_history(history, work, count)) return false;
    return true;
}

bool table_update_from(table *target, pipelines *shaders, const buffer *changes, size_t count) {
    return make_room_in_histories(target, shaders->work, count) &&
           scatter(target, shaders, changes, count);
}

bool table_update(table *target, pipelines *shaders, size_t limit, size_t count,
                  record_writer *write, const void *context) {
    queue *work = shaders->work;
    size_t size = target->record_size;
    if (!grow(target, work, limit) || !make_room_in_histories(target, work, count)) return false;
    for (size_t done = 0, part; done < count; done += part) {
        buffer staged;
        part = count - done;
        if (!queue_stage(work, size + sizeof(uint32_t), &part, &staged)) return false;
        void *indices = (char *)staged.mapped + part * size;
        parallel_for_fine(part, WRITE_GRAIN / size, write_range,
                          &(write_job){write, context, done, size, staged.mapped, indices});
        if (!scatter(target, shaders, &staged, part)) return false;
    }
    return true;
}

bool table_mark(table *target, const device *gpu, uint32_t index, bool present) {
    if (index >= target->present.count && !ARRAY_EXTEND(&target->present, index + 1))
        return device_out_of_memory(gpu);
    target->present_count += (size_t)present - target->present.items[index];
    target->present.items[index] = present;
    return true;
}

bool table_update_marked(table *target, pipelines *shaders, size_t count, record_writer *write,
                         const void *context) {
    if (target->present_count > 0)
        return table_update(target, shaders, target->present.count, count, write, context);
    table_clear(target, shaders->work);
    return true;
}

void table_clear(table *target, queue *work) {
    queue_retire(work, &target->records);
    dio_free(target->present.items);
    *target = (table){target->record_size, .histories = target->histories};
}
