/* Traces the reflections that shading asked for, and puts them in its light. */
#include "vulkan/passes/passes.h"

void pass_reflections(frame *f) {
    if (!(f->features & FEATURE_INDIRECT_LIGHT)) return;
    uint64_t light =
        f->buffers[f->features & FEATURE_OPAQUE_ONLY ? BUFFER_COMPOSED : BUFFER_RADIANCE]->address;
    program adding = {&shader_add_reflections_comp, FEATURE_PANORAMA | FEATURE_ON_CPU};
    frame_begin_pass(f, "reflections");
    frame_run_pixels(f, (program){&shader_list_reflections_comp}, 0, 1);
    frame_barrier(f);
    trace_late_probes(f);
    if (frame_bind(f,
                   (program){&shader_trace_reflections_comp,
                             FEATURE_PANORAMA | FEATURE_SECTIONS | FEATURE_ON_CPU},
                   &light, sizeof light))
        frame_dispatch_list(f, f->buffers[BUFFER_INDIRECT_LISTS],
                            offsetof(gpu_indirect_lists, reflections));
    frame_barrier(f);
    merge_late_probes(f);
    if (frame_bind(f, adding, &light, sizeof light)) frame_dispatch_pixels(f, adding, 0);
    frame_end_pass(f);
}
