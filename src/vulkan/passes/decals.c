/* Builds the decal masks, so that a pixel tries only the decals near it. */
#include "vulkan/passes/passes.h"

void plan_decals(frame *f) {
    if (!f->shades || !(f->features & FEATURE_DECALS)) return;
    const store *scene = f->scene;
    uint count = (uint)scene->decals.order.count, words = DIVIDE_UP(count, 32),
         summary = DIVIDE_UP(words, 32);
    size_t cells = (size_t)DIVIDE_UP(f->desc->width, DECAL_CELL_SIZE) *
                   DIVIDE_UP(f->desc->height, DECAL_CELL_SIZE);
    f->values.decals = (gpu_decals){scene->tables[TABLE_DECALS].records.address,
                                    scene->decals.order_on_gpu.address,
                                    count,
                                    summary,
                                    summary + words,
                                    sampler_number(CLAMPING_SAMPLER)};
    f->sizes[BUFFER_DECALS] = count * sizeof(gpu_view_decal);
    f->sizes[BUFFER_DECAL_MASKS] = cells * f->values.decals.cell_words * sizeof(uint);
}

void pass_cull_decals(frame *f) {
    if (!(f->features & FEATURE_DECALS)) return;
    frame_begin_pass(f, "cull_decals");
    frame_run(f, (program){&shader_cull_decals_comp, FEATURE_SOCKETS}, 0,
              DIVIDE_UP(f->values.decals.count * DECAL_MARKERS, SMALL_GROUP));
    frame_end_pass(f);
}
