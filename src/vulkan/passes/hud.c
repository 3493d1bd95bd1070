/* Lays the HUD over the finished picture. */
#include "vulkan/passes/passes.h"

void plan_hud(frame *f) {
    if (f->features & FEATURE_HUD)
        f->sizes[BUFFER_HUD_EXTENTS] = f->scene->tables[TABLE_HUD_ITEMS].limit * sizeof(uvec2);
}

void pass_hud(frame *f) {
    if (!(f->features & FEATURE_HUD) || !(f->desc->temporal || frame_is_last_sample(f))) return;
    const table *items = &f->scene->tables[TABLE_HUD_ITEMS];
    gpu_hud_job job = {items->records.address, f->buffers[BUFFER_HUD_EXTENTS]->address,
                       (uint)items->limit, true};
    program blending = {&shader_hud_comp};
    frame_begin_pass(f, "hud");
    if (frame_bind(f, blending, &job, sizeof job))
        frame_dispatch(f, DIVIDE_UP(job.count, LARGE_GROUP));
    frame_barrier(f);
    job.finds_extents = false;
    if (frame_bind(f, blending, &job, sizeof job)) frame_dispatch_pixels(f, blending, 0);
    frame_end_pass(f);
}
