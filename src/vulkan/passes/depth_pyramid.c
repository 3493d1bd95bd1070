/* Reduces the early phase's depth to a pyramid, for the late phase and for the next frame's guess.
 * Sizes are rounded up, so that the last row and column of an odd level still count. */
#include "vulkan/frame.h"

void plan_depth_pyramid(frame *f) {
    size_t total = 0;
    for (uint32_t level = 0; level < MAX_PYRAMID_LEVELS; level++) {
        f->values.pyramid_offsets[level] = (uint)total;
        total += (size_t)DIVIDE_UP(f->desc->width, 2u << level) *
                 DIVIDE_UP(f->desc->height, 2u << level);
    }
    f->sizes[VIEW_PYRAMID] = total * sizeof(uint);
    if (!frame_has(f, FRAME_CULL_HIDDEN)) f->view->has_pyramid = false;
}

void pass_depth_pyramid(frame *f) {
    enum { LEVELS_IN_THREAD = 2, TEXELS_TESTED = 3 };
    if (f->desc->freeze_culling && f->view->has_pyramid) return;
    uint at_once = f->features & FEATURE_ON_CPU ? LEVELS_IN_THREAD : PYRAMID_LEVELS_AT_ONCE;
    uint32_t longest = MAX(f->desc->width, f->desc->height);
    for (uint level = 0; level == 0 || longest > (uint32_t)TEXELS_TESTED << level;
         level += at_once) {
        frame_run_pixels(f, (program){&shader_depth_pyramid_comp, FEATURE_ON_CPU}, level,
                         level + LEVELS_IN_THREAD);
        frame_end_pass(f, "depth_pyramid");
    }
    f->view->pyramid_lens = f->values.lens;
    f->view->has_pyramid = true;
}
