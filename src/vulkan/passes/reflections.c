/* Traces the reflections that shading asked for, and puts them in its light. */
#include "vulkan/passes/passes.h"

void pass_reflections(frame *f) {
    enum { PIXELS_ACROSS = 16 }; /* of a small group, with two by two to a thread */
    if (!(f->features & FEATURE_INDIRECT_LIGHT)) return;
    uint64_t light =
        f->buffers[f->features & FEATURE_OPAQUE_ONLY ? BUFFER_COMPOSED : BUFFER_RADIANCE]->address;
    program adding = {&shader_add_reflections_comp, FEATURE_PANORAMA | FEATURE_ON_CPU};
    frame_begin_pass(f, "reflections");
    trace_late_probes(f);
    if (frame_bind(f,
                   (program){&shader_trace_reflections_comp,
                             FEATURE_PANORAMA | FEATURE_SECTIONS | FEATURE_ON_CPU},
                   &light, sizeof light))
        frame_dispatch_rows(f, QUAD_ROLES * DIVIDE_UP(f->desc->width, PIXELS_ACROSS),
                            DIVIDE_UP(f->desc->height, PIXELS_ACROSS));
    frame_barrier(f);
    merge_late_probes(f);
    if (frame_bind(f, adding, &light, sizeof light)) frame_dispatch_pixels(f, adding, 0);
    frame_end_pass(f);
}
