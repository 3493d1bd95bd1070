/* Turns the visibility buffer into light. With nothing to blend over it, the same shader goes on to
 * the picture, which saves a trip through memory. */
#include "vulkan/frame.h"

void plan_shade(frame *f) {
    if (!frame_has(f, FRAME_HAS_OBJECTS)) return;
    if (f->features & (FEATURES_OF_BLENDING | FEATURE_OUTLINES))
        f->sizes[VIEW_LIGHT] = frame_pixels(f) * sizeof(uvec2);
    else
        f->features |= FEATURE_NOTHING_OVER;
    if (f->desc->no_ambient_occlusion || f->features & FEATURE_INSPECTION) return;
    f->values.flags |= FRAME_AMBIENT_OCCLUSION;
    f->sizes[VIEW_AMBIENT] = f->values.pyramid_offsets[1] * sizeof(uint);
}

void pass_shade(frame *f) {
    if (!frame_has(f, FRAME_HAS_OBJECTS)) return;
    if (frame_has(f, FRAME_AMBIENT_OCCLUSION)) {
        frame_run_pixels(f, (program){&shader_ambient_comp, FEATURE_UNPICKABLE | FEATURE_ON_CPU}, 0,
                         1);
        frame_end_pass(f, "ambient_occlusion");
    }
    uint32_t features =
        FEATURES_OF_SHADING | FEATURE_OUTLINES | FEATURE_UNPICKABLE | FEATURE_ON_CPU;
    if (f->features & FEATURE_NOTHING_OVER)
        features |= FEATURE_NOTHING_OVER | FEATURE_GRID | FEATURE_AVERAGING;
    program shading = {&shader_shade_comp, features};
    if (!(f->features & FEATURE_ON_CPU))
        frame_run_pixels(f, shading, 0, 0);
    else if (frame_bind(f, shading, 0))
        pipelines_dispatch_rows(&f->owner->shaders,
                                DIVIDE_UP(f->desc->width, LARGE_GROUP * CPU_PIXELS_EACH),
                                f->desc->height);
    frame_end_pass(f, "shade");
}
