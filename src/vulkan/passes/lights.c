/* Builds the light masks, so that a pixel tries only the lights that reach it. */
#include "vulkan/passes/passes.h"

void plan_lights(frame *f) {
    if (!f->shades || !(f->features & FEATURE_LIGHTS)) return;
    size_t masks = DIVIDE_UP(f->desc->width, LIGHT_CELL_SIZE) +
                   DIVIDE_UP(f->desc->height, LIGHT_CELL_SIZE) + LIGHT_SLICES;
    f->values.lights = f->scene->tables[TABLE_LIGHTS].records.address;
    f->values.light_mask_words = 4 * DIVIDE_UP(f->load.lights, 128);
    f->sizes[BUFFER_LIGHTS] = f->load.lights * sizeof(gpu_view_light);
    f->sizes[BUFFER_LIGHT_MASKS] = masks * f->values.light_mask_words * sizeof(uint);
}

void pass_cull_lights(frame *f) {
    enum { MOST_SHARERS = 16 };
    if (!(f->features & FEATURE_LIGHTS)) return;
    uint sharers = MIN(f->values.ample_groups / (f->load.lights + 1) + 1, MOST_SHARERS);
    frame_begin_pass(f, "cull_lights");
    frame_run(f, (program){&shader_cull_lights_comp, FEATURE_SOCKETS}, sharers,
              DIVIDE_UP((size_t)f->load.lights * sharers, SMALL_GROUP));
    frame_end_pass(f);
}
