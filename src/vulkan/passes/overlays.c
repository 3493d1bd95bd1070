/* What goes over the finished picture, at its full size: the HUD, and in an upscaled view the debug
 * shapes and text. */
#include "vulkan/passes/passes.h"

static frame picture_frame(const frame *f) {
    frame whole = *f;
    whole.desc = &f->view->base.desc;
    whole.lens = f->picture_lens;
    whole.features = (f->features & (FEATURE_HUD | FEATURE_ON_CPU)) |
                     flag_if(f->has_late_shapes, FEATURE_SHAPES);
    gpu_viewpoint own = viewpoint_of(&whole, whole.lens);
    memcpy(&whole.values.first_view, &own, sizeof own);
    whole.values.flags = 0;
    plan_item_bins(&whole, false);
    return whole;
}

void plan_overlays(frame *f) {
    if (!f->has_late_shapes) return;
    frame whole = picture_frame(f);
    f->sizes[BUFFER_BINS] = MAX(f->sizes[BUFFER_BINS], whole.sizes[BUFFER_BINS]);
    f->sizes[BUFFER_BIN_ENTRIES] += whole.sizes[BUFFER_BIN_ENTRIES];
}

/* The survey of billboards would change how shapes are ranked. */
static void clear_for_shapes(frame *whole) {
    const buffer *counters = &whole->counters;
    frame_clear(whole, BUFFER_BINS);
    vkCmdFillBuffer(whole->owner->work.commands, counters->handle,
                    counters->offset + offsetof(gpu_counters, tiles_covered),
                    sizeof(gpu_counters){0}.tiles_covered, 0);
}

static void draw_shapes(frame *whole, const gpu_viewpoint *drawn) {
    gpu_shapes_job job = {{drawn->size[0], drawn->size[1]},
                          {drawn->camera.middle[0], drawn->camera.middle[1]}};
    program blending = {&shader_late_shapes_comp, FEATURE_SHAPES};
    pass_bin_items(whole);
    frame_begin_pass(whole, "shapes");
    if (frame_bind(whole, blending, &job, sizeof job)) frame_dispatch_pixels(whole, blending, 0);
    frame_end_pass(whole);
}

void pass_overlays(frame *f) {
    if (!(f->features & FEATURE_UPSCALING)) {
        pass_hud(f);
        return;
    }
    if (!f->has_late_shapes && !(f->features & FEATURE_HUD)) return;
    frame whole = picture_frame(f);
    gpu_viewpoint drawn;
    memcpy(&drawn, &f->values.first_view, sizeof drawn);
    queue_barrier(&f->owner->work);
    frame_upload_values(f->owner, &whole.values);
    if (f->has_late_shapes) clear_for_shapes(&whole);
    queue_barrier(&f->owner->work);
    if (f->has_late_shapes) draw_shapes(&whole, &drawn);
    pass_hud(&whole);
    f->failed = whole.failed;
}
