/* A batch's depths, ids and normals, from its last sample, which lies at the pixels' centres. */
#include "vulkan/passes/passes.h"

void plan_labels(frame *f) {
    uint32_t outputs = f->view->base.outputs;
    size_t scalars = frame_pixels(f) * sizeof(float);
    f->sizes[BUFFER_DEPTHS] = outputs & DIO_OUTPUT_DEPTH ? scalars : 0;
    f->sizes[BUFFER_IDS] = outputs & DIO_OUTPUT_IDS ? scalars : 0;
    f->sizes[BUFFER_NORMALS] = outputs & DIO_OUTPUT_NORMALS ? 3 * scalars : 0;
    if (frame_is_last_sample(f))
        f->values.flags |= flag_if(outputs & DIO_OUTPUT_DEPTH, FRAME_WRITES_DEPTHS) |
                           flag_if(outputs & DIO_OUTPUT_IDS, FRAME_WRITES_IDS);
    if (f->has_many_views && f->features & FEATURE_OPAQUE_ONLY && !(outputs & DIO_OUTPUT_NORMALS) && !frame_has(f, FRAME_POST))
        f->values.flags |= FRAME_CLEARS_VISIBILITY;
}

void pass_labels(frame *f) {
    if (!f->has_many_views || !frame_is_last_sample(f)) return;
    gpu_export job = {.width = f->desc->width, .count = (uint)frame_pixels(f)};
    size_t groups = DIVIDE_UP(job.count, LARGE_GROUP);
    bool is_done_by_shading = f->features & FEATURE_OPAQUE_ONLY;
    frame_begin_pass(f, "labels");
    if (frame_has(f, FRAME_WRITES_DEPTHS | FRAME_WRITES_IDS) && !is_done_by_shading)
        frame_run(f, (program){&shader_labels_comp}, 0, groups);
    if (f->sizes[BUFFER_NORMALS] > 0 &&
        frame_bind(f, (program){&shader_normals_comp, FEATURES_OF_NORMALS}, &job, sizeof job))
        frame_dispatch(f, groups);
    frame_end_pass(f);
}
