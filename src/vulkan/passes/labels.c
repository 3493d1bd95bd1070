/* Normals, and a batch's depths and ids, from the last sample, which lies at the pixels' centres.
 */
#include "vulkan/passes/passes.h"

void plan_labels(frame *f) {
    uint32_t outputs = f->view->base.outputs;
    size_t scalars = frame_pixels(f) * sizeof(float);
    f->sizes[BUFFER_DEPTHS] = outputs & DIO_OUTPUT_DEPTH ? scalars : 0;
    f->sizes[BUFFER_IDS] = outputs & DIO_OUTPUT_IDS ? scalars : 0;
    f->sizes[BUFFER_NORMALS] = f->desc->keeps_normals ? 3 * scalars : 0;
    if (frame_is_last_sample(f))
        f->values.flags |= flag_if(outputs & DIO_OUTPUT_DEPTH, FRAME_WRITES_DEPTHS) |
                           flag_if(outputs & DIO_OUTPUT_IDS, FRAME_WRITES_IDS);
    /* Shading is then the last to read the visibility buffer, and leaves it clear for the next
     * draw. */
    if (f->has_many_views && f->features & FEATURE_OPAQUE_ONLY && !f->desc->keeps_normals &&
        !frame_has(f, FRAME_POST))
        f->values.flags |= FRAME_CLEARS_VISIBILITY;
}

void pass_labels(frame *f) {
    bool has_labels = frame_has(f, FRAME_WRITES_DEPTHS | FRAME_WRITES_IDS) &&
                      !(f->features & FEATURE_OPAQUE_ONLY);
    bool has_normals = f->desc->keeps_normals && (f->desc->temporal || frame_is_last_sample(f));
    if (!has_labels && !has_normals) return;
    size_t groups = DIVIDE_UP(frame_pixels(f), LARGE_GROUP);
    frame_begin_pass(f, "labels");
    if (has_labels) frame_run(f, (program){&shader_labels_comp}, 0, groups);
    if (has_normals) frame_run(f, (program){&shader_normals_comp, FEATURES_OF_NORMALS}, 0, groups);
    frame_end_pass(f);
}
