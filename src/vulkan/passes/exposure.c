/* Automatic exposure. Each sample is exposed as the one before was metered, with nothing read back.
 */
#include "vulkan/passes/passes.h"

#include <math.h>

bool has_auto_exposure(const dio_view_desc *desc) {
    return desc->auto_exposure > 0 && desc->mode == DIO_MODE_SHADED;
}

void plan_exposure(frame *f) {
    if (!has_auto_exposure(f->desc)) return;
    f->values.flags |= FRAME_POST;
    f->sizes[BUFFER_EXPOSURE] = sizeof(gpu_exposure);
}

void apply_metered_exposure(const frame *f) {
    if (!f->view->is_metered) return;
    queue *work = &f->owner->work;
    const buffer *from = f->buffers[BUFFER_EXPOSURE], *to = &f->owner->shaders.uniforms;
    queue_barrier(work);
    vkCmdCopyBuffer(work->commands, from->handle, to->handle, 1,
                    &(VkBufferCopy){from->offset + offsetof(gpu_exposure, scale),
                                    to->offset + offsetof(gpu_frame, exposure), sizeof(float)});
}

/* It goes by the scene's time, or where that stands still, as if at 60 draws a second. */
static float adaptation(const frame *f) {
    const double time_constant = 0.3, usual_step = 1.0 / 60, longest_step = 0.5;
    double step = f->view->draws[f->view->latest].seconds;
    return f->view->is_metered
               ? (float)(1 -
                         exp(-(step > 0 ? fmin(step, longest_step) : usual_step) / time_constant))
               : 1;
}

/* The samples of one still all keep to one exposure. */
void pass_meter(frame *f) {
    if (!has_auto_exposure(f->desc) || (f->view->is_metered && !frame_has(f, FRAME_IN_MOTION)))
        return;
    gpu_meter_job job = {f->desc->exposure, f->desc->auto_exposure, adaptation(f)};
    frame_begin_pass(f, "meter");
    if (frame_bind(f, (program){&shader_meter_comp}, &job, sizeof job)) frame_dispatch(f, 1);
    frame_end_pass(f);
}
