#include "vulkan/views/batch.h"

#include "vulkan/passes/passes.h"
#include "vulkan/tensors/outputs.h"
#include "vulkan/views/capacity.h"
#include "vulkan/views/life.h"
#include "vulkan/views/streaming.h"

_Static_assert(1 << (BUFFER_DEPTHS - BUFFER_PICTURE) == DIO_OUTPUT_DEPTH &&
                   1 << (BUFFER_IDS - BUFFER_PICTURE) == DIO_OUTPUT_IDS &&
                   1 << (BUFFER_NORMALS - BUFFER_PICTURE) == DIO_OUTPUT_NORMALS,
               "outputs are numbered as their buffers");

/* Far more than this in one submission could trip the system's watchdog. */
static const size_t PIXELS_IN_SUBMISSION = (size_t)1 << 27;

/* The cameras from `first` on, as many as the buffers have room for. */
static frame plan_cameras(renderer *owner, vulkan_view *batch, const dio_lens *lenses,
                          uint32_t first, uint32_t room, uint32_t sample) {
    const dio_view_desc *desc = &batch->base.desc;
    frame f = {.owner = owner,
               .view = batch,
               .scene = &owner->scene,
               .desc = desc,
               .lens = &lenses[first],
               .has_many_views = true,
               .first_view = first,
               .view_count = MIN(batch->base.camera_count - first, room),
               .view_capacity = room,
               .ready = needs_of(&owner->scene),
               .keeps_shadows = sample > 0,
               .timed = desc->time_passes && owner->gpu.timestamp_bits > 0};
    plan_frame(&f, sample, (jitter){sample, desc->samples});
    return f;
}

size_t batch_output_size(const vulkan_view *batch, size_t output) {
    size_t floats = 1u << output == DIO_OUTPUT_NORMALS ? 3 : 1;
    return batch->base.outputs >> output & 1
               ? batch->base.camera_count * view_pixels(batch) * floats * sizeof(float)
               : 0;
}

/* Fewer parts are quicker, so a batch whose pictures take much memory may use as much again. */
static size_t scratch_budget(const vulkan_view *batch) {
    const size_t least = 192 << 20, most = 384 << 20;
    size_t outputs = 0;
    for (size_t i = 0; i < COUNT_OF(batch->requested->outputs); i++)
        outputs += batch_output_size(batch, i);
    return MIN(MAX(outputs, least), most);
}

/* A batch too large for its lists is split into equal parts. */
static uint32_t cameras_at_once(const frame *f) {
    size_t budget = MIN(scratch_budget(f->view), f->owner->gpu.largest_allocation);
    size_t most = MIN(MAX(budget / scratch_per_view(f), 1), MOST_VIEWS_AT_ONCE);
    uint32_t count = f->view->base.camera_count;
    return (uint32_t)DIVIDE_UP(count, DIVIDE_UP(count, most));
}

static void write_viewpoints(const void *context, size_t first, size_t count, void *items) {
    const frame *f = context;
    for (size_t i = 0; i < count; i++)
        ((gpu_viewpoint *)items)[i] = viewpoint_of(f, &f->lens[first + i]);
}

static bool upload_cameras(const frame *f) {
    return queue_upload_made(&f->owner->work, f->buffers[BUFFER_VIEWPOINTS], 0,
                             sizeof(gpu_viewpoint), f->view_count, write_viewpoints, f);
}

static bool draw_cameras(renderer *owner, vulkan_view *batch, const dio_lens *lenses) {
    frame one = plan_cameras(owner, batch, lenses, 0, 1, 0);
    uint32_t room = cameras_at_once(&one), samples = batch->base.desc.samples;
    size_t unsubmitted = 0;
    if (!frame_start_timing(&one)) return false;
    for (uint32_t first = 0; first < batch->base.camera_count; first += room) {
        for (uint32_t sample = 0; sample < samples; sample++) {
            frame f = plan_cameras(owner, batch, lenses, first, room, sample);
            if (!provide_buffers(&f) || (sample == 0 && !upload_cameras(&f)) || !record_sample(&f))
                return false;
            unsubmitted += f.view_count * frame_pixels(&f);
            /* The GPU starts on the first cameras while the rest are recorded. */
            bool starts_early = first == 0 && sample == 0 && room < batch->base.camera_count;
            if (unsubmitted < PIXELS_IN_SUBMISSION && !starts_early) continue;
            if (!queue_submit(&owner->work, VK_NULL_HANDLE, VK_NULL_HANDLE)) return false;
            unsubmitted = 0;
        }
    }
    return true;
}

bool batch_draw(renderer *owner, vulkan_view *batch, const dio_lens *lenses) {
    draw_record *draw = &batch->draws[batch->latest];
    view_enlist(owner, batch);
    if (!pipelines_expect_batches(&owner->shaders) ||
        !views_stream(owner, 1, &(dio_draw_call){&batch->base}) ||
        !store_prepare_to_draw(&owner->scene, &batch->base.desc) ||
        !view_fit_lists(owner, batch, draw) || !shared_outputs_prepare(owner, batch))
        return false;
    queue_barrier(&owner->work);
    /* The scene's changes go up while the cameras are recorded. */
    if (!queue_submit(&owner->work, VK_NULL_HANDLE, VK_NULL_HANDLE)) return false;
    bool drawn = draw_cameras(owner, batch, lenses);
    draw->serial = owner->work.serial;
    draw->objects = owner->scene.objects_shown;
    return drawn && queue_submit(&owner->work, VK_NULL_HANDLE, VK_NULL_HANDLE);
}

bool batch_request(renderer *owner, vulkan_view *batch, uint32_t slot) {
    queue *work = &owner->work;
    host_pictures *copies = &batch->requested[slot];
    for (size_t i = 0; i < COUNT_OF(copies->outputs); i++) {
        const buffer *from = &batch->buffers[BUFFER_PICTURE + i];
        buffer *to = &copies->outputs[i];
        size_t size = batch_output_size(batch, i);
        if (size == 0) continue;
        if (to->size < size) queue_retire(work, to);
        if (!to->block && !buffer_create(&work->memory, MEMORY_HOST, size, to)) return false;
        vkCmdCopyBuffer(work->commands, from->handle, to->handle, 1,
                        &(VkBufferCopy){from->offset, to->offset, size});
    }
    queue_barrier(work);
    copies->serial = work->serial;
    return queue_submit(work, VK_NULL_HANDLE, VK_NULL_HANDLE);
}

bool batch_collect(renderer *owner, vulkan_view *batch, uint32_t slot, bool wait,
                   dio_batch_pictures *out) {
    const host_pictures *copies = &batch->requested[slot];
    if (!(wait || queue_is_done(&owner->work, copies->serial)) ||
        !queue_spin_wait(&owner->work, copies->serial))
        return false;
    out->color = copies->outputs[0].mapped;
    out->depth = copies->outputs[1].mapped;
    out->ids = copies->outputs[2].mapped;
    out->normals = copies->outputs[3].mapped;
    return true;
}

vulkan_view *batch_with_output(dio_engine *engine, dio_batch batch, dio_batch_output output) {
    vulkan_view *found =
        usable_renderer(engine) ? (vulkan_view *)dio_engine_batch(engine, batch) : NULL;
    if (!found || (found->base.drawn && found->base.outputs & output && !(output & (output - 1))))
        return found;
    dio_engine_fail(engine, DIO_ERROR_ARGUMENT, "batch %u: it has drawn no such output",
                    batch.index);
    return NULL;
}

bool dio_vulkan_batch_output(dio_engine *engine, dio_batch batch, dio_batch_output output,
                             dio_vulkan_range *out) {
    const vulkan_view *found = batch_with_output(engine, batch, output);
    if (!found) return false;
    if (!out) return dio_engine_fail(engine, DIO_ERROR_ARGUMENT, "the destination is null");
    size_t number = (size_t)__builtin_ctz(output);
    const buffer *range = &found->buffers[BUFFER_PICTURE + number];
    *out = (dio_vulkan_range){range->handle, range->offset, batch_output_size(found, number),
                              range->address};
    return true;
}
