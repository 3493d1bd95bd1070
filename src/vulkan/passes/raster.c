/* Writes the listed meshlets into the visibility buffer. One shader sets up every triangle and
 * fills the small ones. The large ones then go to the hardware or to a second shader. */
#include "vulkan/frame.h"

static program with_cutouts(const frame *f, const shader *first, const shader *fragment) {
    /* Maps matter here only to cut-outs. */
    uint32_t features = f->features & FEATURE_CUTOUTS ? FEATURE_CUTOUTS | FEATURE_MAPS : 0;
    return (program){first, features | FEATURES_OF_CORNERS, fragment};
}

static void draw_in_hardware(frame *f, uint phase) {
    if (!frame_bind(f, with_cutouts(f, &shader_raster_hardware_vert, &shader_raster_hardware_frag),
                    0))
        return;
    queue *work = &f->owner->work;
    const dio_view_desc *desc = &f->view->base.desc;
    VkRect2D area = {.extent = {desc->width, desc->height}};
    VkOffset2D middle = {(int32_t)desc->width / 2, (int32_t)desc->height / 2};
    VkViewport guard_band = {(float)middle.x - GUARD_BAND,
                             (float)middle.y - GUARD_BAND,
                             2 * GUARD_BAND,
                             2 * GUARD_BAND,
                             0,
                             1};
    const buffer *counters = &f->view->buffers[VIEW_COUNTERS];
    queue_barrier(work);
    vkCmdBeginRendering(work->commands, &(VkRenderingInfo){VK_STRUCTURE_TYPE_RENDERING_INFO,
                                                           .renderArea = area, .layerCount = 1});
    vkCmdSetViewport(work->commands, 0, 1, &guard_band);
    vkCmdSetScissor(work->commands, 0, 1, &area);
    vkCmdDrawIndirect(
        work->commands, counters->handle,
        counters->offset + offsetof(gpu_counters, hardware_draws) + phase * sizeof(uvec4), 1, 0);
    vkCmdEndRendering(work->commands);
    queue_barrier(work);
}

void pass_raster(frame *f, uint phase) {
    frame_run_list(f, with_cutouts(f, &shader_raster_comp, NULL), phase, PHASE_LIST(draws, phase));
    frame_end_pass(f, "raster");
    if (f->values.flags & FRAME_HARDWARE_RASTER)
        draw_in_hardware(f, phase);
    else
        frame_run_list(f, with_cutouts(f, &shader_raster_large_comp, NULL), phase,
                       PHASE_LIST(large_triangles, phase));
    frame_end_pass(f, "raster_large");
}
