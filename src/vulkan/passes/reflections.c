/* Traces the reflections that shading asked for, and puts them in its light. */
#include "vulkan/passes/passes.h"

void pass_reflections(frame *f) {
    enum { PIXELS_ACROSS = 16 }; /* of a small group, with two by two to a thread */
    if (!(f->features & FEATURE_INDIRECT_LIGHT)) return;
    uint32_t shared = FEATURE_OPAQUE_ONLY | FEATURE_PANORAMA;
    frame_begin_pass(f, "reflections");
    frame_run_rows(f,
                   (program){&shader_trace_reflections_comp, shared | FEATURE_LIGHTS |
                                                                 FEATURE_MAPS | FEATURE_CUTOUTS |
                                                                 FEATURE_UNPICKABLE},
                   0, QUAD_ROLES * DIVIDE_UP(f->desc->width, PIXELS_ACROSS),
                   DIVIDE_UP(f->desc->height, PIXELS_ACROSS));
    queue_compute_barrier(&f->owner->work);
    frame_run_pixels(f, (program){&shader_add_reflections_comp, shared | FEATURE_ON_CPU}, 0, 0);
    frame_end_pass(f);
}
