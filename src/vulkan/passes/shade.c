/* Turns the visibility buffer into light. */
#include "vulkan/frame.h"

void plan_shade(frame *f) {
    if (!frame_has(f, FRAME_HAS_OBJECTS)) return;
    f->sizes[VIEW_LIGHT] = frame_pixels(f) * sizeof(uvec2);
    if (f->desc->no_ambient_occlusion || f->features & FEATURE_INSPECTION) return;
    f->values.flags |= FRAME_AMBIENT_OCCLUSION;
    f->sizes[VIEW_AMBIENT] = f->values.pyramid_offsets[1] * sizeof(uint);
}

void pass_shade(frame *f) {
    if (!frame_has(f, FRAME_HAS_OBJECTS)) return;
    if (frame_has(f, FRAME_AMBIENT_OCCLUSION)) {
        frame_run_tiles(f, (program){&shader_ambient_comp, FEATURE_UNPICKABLE}, 0, 1);
        frame_end_pass(f, "ambient_occlusion");
    }
    frame_run_tiles(
        f,
        (program){&shader_shade_comp, FEATURES_OF_SHADING | FEATURE_OUTLINES | FEATURE_UNPICKABLE},
        0, 0);
    frame_end_pass(f, "shade");
}
