/* Pictures and statistics of a finished draw, for the program. */
#include "shaders.h"
#include "vulkan/renderer.h"

#include <string.h>

_Static_assert(ITEM_BILLBOARD == DIO_ID_BILLBOARD, "passed as is");

static bool record_read(renderer *owner, const vulkan_view *view, picture_kind kind, size_t first,
                        const buffer *staged) {
    if (kind == PICTURE_COLOR) {
        const buffer *picture = &view->buffers[VIEW_PICTURE];
        VkBufferCopy region = {picture->offset + first * sizeof(uint), staged->offset,
                               staged->size};
        vkCmdCopyBuffer(owner->work.commands, picture->handle, staged->handle, 1, &region);
        return true;
    }
    gpu_export job = {.keys = view->buffers[VIEW_KEYS].address,
                      .slots = view->buffers[VIEW_SLOTS].address,
                      .destination = staged->address,
                      .first = (uint)first,
                      .count = (uint)(staged->size / sizeof(uint)),
                      .ids = kind == PICTURE_IDS,
                      .first_billboard_id =
                          view->draws[view->latest].has_billboards ? ITEM_BILLBOARD : ~0u,
                      .orthographic = view->draws[view->latest].camera.orthographic};
    if (!pipelines_bind(&owner->shaders, (program){&shader_export_comp}, &job, sizeof job))
        return false;
    pipelines_dispatch(&owner->shaders, DIVIDE_UP(job.count, LARGE_GROUP));
    return true;
}

bool view_read(renderer *owner, vulkan_view *view, picture_kind kind, void *pixels) {
    queue *work = &owner->work;
    size_t count = (size_t)view->base.desc.width * view->base.desc.height;
    for (size_t done = 0, part; done < count; done += part) {
        buffer staged;
        part = count - done;
        if (!queue_stage(work, sizeof(uint), &part, &staged) ||
            !record_read(owner, view, kind, done, &staged))
            return false;
        queue_barrier(work);
        if (!queue_wait(work, work->serial)) return false;
        memcpy((char *)pixels + done * sizeof(uint), staged.mapped, staged.size);
    }
    return true;
}

/* Passes that run in both phases are reported once, summed. */
static void add_pass_time(dio_stats *stats, const char *name, double ms) {
    uint32_t at = 0;
    while (at < stats->pass_count && strcmp(stats->passes[at].name, name) != 0) at++;
    if (at == stats->pass_count) stats->passes[stats->pass_count++].name = name;
    stats->passes[at].ms += ms;
}

static bool read_timers(const device *gpu, const vulkan_view *view, dio_stats *stats) {
    const draw_record *draw = &view->draws[view->latest];
    if (draw->pass_count == 0) return true;
    uint64_t ticks[DIO_MAX_PASSES + 1];
    if (!device_check(gpu,
                      vkGetQueryPoolResults(gpu->handle, view->timers, 0, draw->pass_count + 1,
                                            sizeof ticks, ticks, sizeof ticks[0],
                                            VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT),
                      "reading timers"))
        return false;
    for (uint32_t i = 0; i < draw->pass_count; i++)
        add_pass_time(stats, draw->pass_names[i],
                      (double)(ticks[i + 1] - ticks[i]) * gpu->properties.limits.timestampPeriod /
                          1e6);
    return true;
}

static uint32_t entries(gpu_list list) {
    return (uint32_t)list.tally;
}

bool view_stats(renderer *owner, vulkan_view *view, dio_stats *out) {
    const gpu_counters *report = view_report(view);
    *out = (dio_stats){
        .objects = view->draws[view->latest].objects,
        .objects_in_view = report->objects_drawn[PHASE_EARLY] + entries(report->deferred_objects),
        .objects_drawn = report->objects_drawn[PHASE_EARLY] + report->objects_drawn[PHASE_LATE],
        .billboards_drawn = report->billboards_drawn,
        .debug_shapes_drawn = report->shapes_drawn,
        .meshlets_drawn = entries(report->blended_meshlets) + entries(report->draws[PHASE_EARLY]) +
                          entries(report->draws[PHASE_LATE]),
        .triangles_drawn = report->triangles_drawn,
        .detail_reduced = report->detail_step > 0,
        .gpu_bytes = owner->work.memory.device_bytes};
    return read_timers(&owner->gpu, view, out);
}
