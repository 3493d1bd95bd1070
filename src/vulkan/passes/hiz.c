/* Reduces the early phase's depth to a Hi-Z pyramid (Greene, Kass and Miller, 1993), for the late
 * phase and for the next frame's guess. Sizes are rounded up, so that the last row and column of an
 * odd level still count. */
#include "vulkan/passes/passes.h"

void plan_hiz(frame *f) {
    size_t total = 0;
    for (uint32_t level = 0; level < MAX_HIZ_LEVELS; level++) {
        f->values.level_offsets[level] = (uint)total;
        total += (size_t)DIVIDE_UP(f->desc->width, 2u << level) *
                 DIVIDE_UP(f->desc->height, 2u << level);
    }
    if (!frame_has(f, FRAME_CULL_HIDDEN)) f->view->has_hiz = false;
    if (f->has_many_views) return;
    f->sizes[BUFFER_HIZ] = total * sizeof(uint);
    f->sizes[BUFFER_DEFERRED_OBJECTS] = f->load.objects * sizeof(uint);
    f->sizes[BUFFER_DEFERRED_MESHLETS] = f->view->instance_capacity * sizeof(uint);
}

void pass_hiz(frame *f) {
    enum { LEVELS_IN_THREAD = 2, TEXELS_TESTED = 3 };
    if (f->desc->freeze_culling && f->view->has_hiz) return;
    uint at_once = f->features & FEATURE_ON_CPU ? LEVELS_IN_THREAD : HIZ_LEVELS_AT_ONCE;
    uint32_t longest = MAX(f->desc->width, f->desc->height);
    for (uint level = 0; level == 0 || longest > (uint32_t)TEXELS_TESTED << level;
         level += at_once) {
        frame_begin_pass(f, "hiz");
        frame_run_pixels(f, (program){&shader_build_hiz_comp, FEATURE_ON_CPU}, level,
                         level + LEVELS_IN_THREAD);
        frame_end_pass(f);
    }
    f->view->hiz_camera = f->values.first_view.camera;
    f->view->has_hiz = true;
}
