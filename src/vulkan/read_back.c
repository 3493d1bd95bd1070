/* Pictures and statistics of a finished draw, for the program. */
#include "shaders.h"
#include "vulkan/renderer.h"

#include <string.h>

_Static_assert(ITEM_BILLBOARD == DIO_ID_BILLBOARD && EXPORT_COLOR == DIO_PICTURE_COLOR &&
                   EXPORT_DEPTH == DIO_PICTURE_DEPTH && EXPORT_IDS == DIO_PICTURE_IDS,
               "passed as is");

bool view_export(renderer *owner, const vulkan_view *view, const gpu_export *job) {
    view_restore_values(owner, view);
    if (!pipelines_bind(&owner->shaders, (program){&shader_export_comp}, job, sizeof *job))
        return false;
    pipelines_dispatch(&owner->shaders, DIVIDE_UP(job->count, LARGE_GROUP));
    queue_barrier(&owner->work);
    return true;
}

static bool export_box(renderer *owner, const vulkan_view *view, uint kind, dio_pixel_box box,
                       size_t item_size, void *out) {
    queue *work = &owner->work;
    size_t count = (size_t)box.width * box.height;
    for (size_t done = 0, part; done < count; done += part) {
        buffer staged;
        part = count - done;
        if (!queue_stage(work, item_size, &part, &staged)) return false;
        gpu_export job = {.destination = staged.address,
                          .corner = {box.x, box.y},
                          .width = box.width,
                          .first = (uint)done,
                          .count = (uint)part,
                          .kind = kind};
        if (!view_export(owner, view, &job) || !queue_wait_keenly(work, work->serial)) return false;
        memcpy((char *)out + done * item_size, staged.mapped, staged.size);
    }
    return true;
}

bool view_read(renderer *owner, vulkan_view *view, dio_picture_kind kind, void *pixels) {
    return export_box(owner, view, kind,
                      (dio_pixel_box){0, 0, view->base.desc.width, view->base.desc.height},
                      sizeof(uint), pixels);
}

bool view_read_owners(renderer *owner, vulkan_view *view, dio_pixel_box box, dio_pixel_owner *out) {
    if (!view_ready_for_picks(owner, view) ||
        !export_box(owner, view, EXPORT_OWNERS, box, sizeof *out, out))
        return false;
    for (size_t i = 0; i < (size_t)box.width * box.height; i++)
        if (out[i].id & ITEM_BILLBOARD)
            out[i].generation = billboard_generation(&owner->scene, out[i].id - ITEM_BILLBOARD,
                                                     owner->scene.edition);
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
    /* The counter wraps: Intel's, of 36 bits, in an hour and a half. */
    uint64_t valid_bits = UINT64_MAX >> (64 - gpu->timestamp_bits);
    double tick_ms = gpu->properties.limits.timestampPeriod / 1e6;
    for (uint32_t i = 0; i < draw->pass_count; i++)
        add_pass_time(stats, draw->pass_names[i],
                      (double)((ticks[i + 1] - ticks[i]) & valid_bits) * tick_ms);
    return true;
}

bool view_stats(renderer *owner, vulkan_view *view, dio_stats *out) {
    const gpu_counters *report = view_report(view);
    *out = (dio_stats){.objects = view->draws[view->latest].objects,
                       .objects_in_view = report->objects_drawn[PHASE_EARLY] +
                                          list_entries(report->deferred_objects),
                       .objects_drawn =
                           report->objects_drawn[PHASE_EARLY] + report->objects_drawn[PHASE_LATE],
                       .billboards_drawn = report->billboards_drawn,
                       .debug_shapes_drawn = report->shapes_drawn,
                       .meshlets_drawn = meshlets_drawn(report),
                       .triangles_drawn = report->triangles_drawn,
                       .detail_reduced = view_ran_short(view),
                       .gpu_bytes = owner->work.memory.device_bytes};
    return read_timers(&owner->gpu, view, out);
}
