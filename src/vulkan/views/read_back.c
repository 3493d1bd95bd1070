#include "vulkan/views/read_back.h"

#include "vulkan/frame/dispatch.h"
#include "vulkan/gpu/timestamps.h"
#include "vulkan/views/capacity.h"

#include <assert.h>
#include <diorama/memory.h>

_Static_assert(ITEM_BILLBOARD == DIO_ID_BILLBOARD && EXPORT_COLOR == DIO_PICTURE_COLOR &&
                   EXPORT_DEPTH == DIO_PICTURE_DEPTH && EXPORT_IDS == DIO_PICTURE_IDS &&
                   EXPORT_NORMALS == DIO_PICTURE_NORMALS && EXPORT_LINEAR == DIO_PICTURE_LINEAR,
               "passed as is");

void view_restore_values(renderer *owner, const vulkan_view *view) {
    gpu_frame values = view->values;
    values.first_view.picture = view_picture(view)->address;
    if (view->insets.count > 0) values.first_view.linear_picture = view->linear_with_insets.address;
    frame_upload_values(owner, &values);
    queue_barrier(&owner->work);
}

bool view_export(renderer *owner, const vulkan_view *view, const gpu_export *job) {
    view_restore_values(owner, view);
    if (!pipelines_bind(&owner->shaders, (program){&shader_export_comp}, job, sizeof *job))
        return false;
    pipelines_dispatch(&owner->shaders, DIVIDE_UP(job->count, LARGE_GROUP));
    queue_barrier(&owner->work);
    return true;
}

bool view_export_box(renderer *owner, const vulkan_view *view, uint kind, dio_pixel_box box,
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
        if (!view_export(owner, view, &job) || !queue_spin_wait(work, work->serial)) return false;
        memcpy((char *)out + done * item_size, staged.mapped, staged.size);
    }
    return true;
}

bool view_read(renderer *owner, vulkan_view *view, dio_picture_kind kind, void *pixels) {
    size_t size = kind == DIO_PICTURE_LINEAR    ? sizeof(dio_rgba)
                  : kind == DIO_PICTURE_NORMALS ? sizeof(dio_vec3)
                                                : sizeof(uint);
    dio_pixel_box whole = {0, 0, view->base.desc.width, view->base.desc.height};
    return view_export_box(owner, view, kind, whole, size, pixels);
}

/* Passes that run several times are reported once, summed. */
static void add_pass_time(dio_stats *stats, const char *name, double ms) {
    uint32_t at = 0;
    while (at < stats->pass_count && strcmp(stats->passes[at].name, name) != 0) at++;
    assert(at < DIO_MAX_PASSES);
    if (at == stats->pass_count) stats->passes[stats->pass_count++].name = name;
    stats->passes[at].ms += ms;
}

static bool read_timers(const device *gpu, const vulkan_view *view, dio_stats *stats) {
    uint32_t count = (uint32_t)view->timed_passes.count;
    if (count == 0) return true;
    uint64_t *ticks = dio_calloc(count + 1, sizeof *ticks);
    if (!ticks) return device_out_of_memory(gpu);
    bool read = timestamps_read(gpu, view->timers, 0, count + 1, ticks);
    for (uint32_t i = 0; read && i < count; i++)
        add_pass_time(stats, view->timed_passes.items[i],
                      timestamps_to_ms(gpu, ticks[i], ticks[i + 1]));
    dio_free(ticks);
    return read;
}

bool view_stats(renderer *owner, vulkan_view *view, dio_stats *out) {
    static const gpu_counters uncounted;
    const gpu_counters *report = view_is_batch(view) ? &uncounted : view_report(view);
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
                       .shadow_pages_drawn = report->pages_drawn,
                       .gpu_bytes = owner->work.memory.device_bytes,
                       .quality = view->draws[view->latest].quality,
                       .render_width = view->rendered.width,
                       .render_height = view->rendered.height};
    return read_timers(&owner->gpu, view, out);
}
