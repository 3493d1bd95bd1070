#include "vulkan/views/streaming.h"

#include "vulkan/views/readiness.h"

/* A frame ends when any view comes to be drawn a second time, so that the budget is the frame's
 * however many views there are. A model appears only once its pipelines are ready. */
bool views_stream(renderer *owner, size_t count, const dio_draw_call *draws) {
    store *scene = &owner->scene;
    bool is_new_frame = false, must_wait = scene->uploads.budget == SIZE_MAX, may_show = true,
         are_running = true;
    for (size_t i = 0; i < count; i++) {
        const vulkan_view *view = (vulkan_view *)draws[i].view;
        is_new_frame |= view->round == scene->round;
        must_wait |= view_is_still(view) || view_is_batch(view);
        are_running &= view_is_running(owner, view);
        may_show &= scene->uploads.jobs.count == 0 || !view_may_fall_behind(owner, view);
    }
    /* A first draw has pipelines to wait for too, which need not wait for the search. */
    const vulkan_view *first = (vulkan_view *)draws[0].view;
    if (must_wait && store_is_searching(scene) && !first->base.drawn && !view_is_batch(first) &&
        !device_is_cpu(&owner->gpu) && !view_compile_ahead(owner, first))
        return false;
    scene->is_running = are_running && !must_wait;
    if ((must_wait && !store_finish_streaming(scene)) ||
        (is_new_frame && !store_stream(scene, may_show)))
        return false;
    for (size_t i = 0; i < count; i++) ((vulkan_view *)draws[i].view)->round = scene->round;
    return true;
}

bool dio_vulkan_streaming(dio_engine *engine, dio_streaming *out) {
    const renderer *self = usable_renderer(engine);
    if (!self) return false;
    if (!out) return dio_engine_fail(engine, DIO_ERROR_ARGUMENT, "the destination is null");
    const store *scene = &self->scene;
    *out = (dio_streaming){scene->uploads.jobs.count == 0, scene->uploads.bytes_left,
                           scene->textures.memory.resident_bytes,
                           scene->textures.memory.evicted_bytes};
    return true;
}
