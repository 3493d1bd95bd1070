/* Writes the listed meshlets into the visibility buffer. One shader sets up every triangle and
 * fills the small ones. The large ones then go to the hardware or to a second shader. */
#include "vulkan/passes/passes.h"

static program filling(const frame *f, const shader *first, const shader *fragment) {
    feature_set features = FEATURES_OF_CORNERS | FEATURE_SHADOW_PASS | FEATURE_OUTLINES |
                           FEATURE_UNPICKABLE | FEATURE_VIEW_MODES | FEATURE_CUTOUTS |
                           FEATURE_SECTIONS;
    if (f->features & FEATURE_SHADOW_PASS) features |= FEATURE_BLENDED_MESHES | FEATURE_BILLBOARDS;
    /* Materials matter here only to what has holes, and overrides only through these features. */
    if (f->features & features & (FEATURE_CUTOUTS | FEATURE_BLENDED_MESHES))
        features |= FEATURE_MAPS | FEATURE_EFFECTS | FEATURE_OVERRIDES | FEATURE_SURFACE_SHADERS;
    if (f->features & features & FEATURE_BILLBOARDS) features |= FEATURE_SURFACE_SHADERS;
    if (f->features &
        (FEATURE_OUTLINES | FEATURE_UNPICKABLE | FEATURE_SHADOW_PASS | FEATURE_SECTIONS))
        features |= FEATURE_OVERRIDES;
    if (first == &shader_raster_comp && !(f->features & FEATURE_SHADOW_PASS))
        features |= FEATURE_POINTS;
    return (program){first, features, fragment};
}

static void fill_in_compute(frame *f, const shader *code, uint phase, size_t list_offset) {
    feature_set of_holes = FEATURE_CUTOUTS | FEATURE_BLENDED_MESHES | FEATURE_MAPS |
                           FEATURE_EFFECTS | FEATURE_SURFACE_SHADERS;
    for (uint turn = 0; frame_bind_part(f, filling(f, code, NULL), of_holes, phase, turn); turn++)
        frame_dispatch_list(f, &f->counters, list_offset);
}

static void draw_in_hardware(frame *f, uint phase) {
    program drawing = filling(f, &shader_raster_hardware_vert, &shader_raster_hardware_frag);
    if (!frame_bind(f, drawing, &phase, sizeof phase)) return;
    queue *work = &f->owner->work;
    const int *size = f->values.first_view.size; /* no other view is larger */
    VkRect2D area = {.extent = {(uint32_t)size[0], (uint32_t)size[1]}};
    VkOffset2D middle = {f->values.viewport_middle[0], f->values.viewport_middle[1]};
    VkViewport guard_band = {(float)middle.x - GUARD_BAND,
                             (float)middle.y - GUARD_BAND,
                             2 * GUARD_BAND,
                             2 * GUARD_BAND,
                             0,
                             1};
    const buffer *counters = &f->counters;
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

void pass_raster_large(frame *f, uint phase) {
    frame_begin_pass(f, "raster_large");
    if (frame_has(f, FRAME_HARDWARE_RASTER))
        draw_in_hardware(f, phase);
    else
        fill_in_compute(f, &shader_raster_large_comp, phase, PHASE_LIST(large_triangles, phase));
    frame_end_pass(f);
}

void pass_raster(frame *f, uint phase) {
    frame_begin_pass(f, "raster");
    fill_in_compute(f, &shader_raster_comp, phase, PHASE_LIST(draws, phase));
    frame_end_pass(f);
    pass_raster_large(f, phase);
}

void pass_settle_points(frame *f) {
    if (!(f->features & FEATURE_POINTS)) return;
    frame_begin_pass(f, "settle_points");
    frame_run(f, (program){&shader_settle_points_comp, FEATURE_UNPICKABLE}, 0,
              DIVIDE_UP(frame_pixels(f), LARGE_GROUP));
    frame_end_pass(f);
}
