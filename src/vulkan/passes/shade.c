/* Turns the visibility buffer into light. With nothing to blend over it, the same shader goes on to
 * the picture, which saves a trip through memory. */
#include "vulkan/passes/passes.h"

void plan_shade(frame *f) {
    if (!frame_has(f, FRAME_HAS_OBJECTS) || !f->shades) return;
    if (f->features & (FEATURES_OF_BLENDING | FEATURE_OUTLINES))
        f->sizes[BUFFER_RADIANCE] = frame_pixels(f) * sizeof(uvec2);
    else
        f->features |= FEATURE_OPAQUE_ONLY;
    if (f->desc->no_ambient_occlusion || f->features & FEATURE_VIEW_MODES) return;
    f->values.flags |= FRAME_SSAO;
    f->sizes[BUFFER_SSAO] = f->values.level_offsets[1] * sizeof(uint);
}

void pass_ssao(frame *f) {
    if (!frame_has(f, FRAME_SSAO)) return;
    frame_begin_pass(f, "ssao");
    frame_run_pixels(f, (program){&shader_ssao_comp, FEATURE_UNPICKABLE | FEATURE_ON_CPU}, 0, 1);
    frame_end_pass(f);
}

static void dispatch_shading(frame *f, program shading) {
    uint32_t width = f->desc->width, height = f->desc->height,
             threads = f->has_many_views ? SMALL_GROUP : LARGE_GROUP;
    if (f->features & FEATURE_ON_CPU)
        frame_dispatch_rows(f, DIVIDE_UP(width, threads * CPU_PIXELS_EACH), height);
    else if (f->has_many_views)
        frame_dispatch_rows(f, DIVIDE_UP(width, COLUMN_WIDTH), DIVIDE_UP(height, COLUMN_HEIGHT));
    else
        frame_dispatch_pixels(f, shading, 0);
}

void pass_shade(frame *f) {
    if (!frame_has(f, FRAME_HAS_OBJECTS)) return;
    feature_set features =
        FEATURES_OF_SHADING | FEATURE_OUTLINES | FEATURE_UNPICKABLE | FEATURE_ON_CPU;
    if (f->features & FEATURE_OPAQUE_ONLY)
        features |= FEATURE_OPAQUE_ONLY | FEATURE_GRID | FEATURE_EDGES | FEATURE_AVERAGING;
    if (!(f->features & FEATURE_DEMANDING_OPAQUE)) features &= ~FEATURES_DEMANDING;
    program shading = {&shader_shade_comp, features};
    frame_begin_pass(f, "shade");
    /* A CPU's threads fill empty pixels apart, which must not be done twice. */
    feature_set demanding = f->features & FEATURE_ON_CPU ? 0 : FEATURES_DEMANDING;
    for (uint turn = 0; frame_bind_part(f, shading, demanding, 0, turn); turn++)
        dispatch_shading(f, shading);
    frame_end_pass(f);
}
