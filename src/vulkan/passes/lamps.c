/* Sorts the scene's lights into masks, so that a pixel tries only those that reach it. */
#include "vulkan/frame.h"

void plan_lamps(frame *f) {
    const table *lights = &f->scene->tables[TABLE_LIGHTS];
    size_t masks = DIVIDE_UP(f->desc->width, LAMP_CELL_SIZE) +
                   DIVIDE_UP(f->desc->height, LAMP_CELL_SIZE) + LAMP_SLICES;
    f->values.lights = lights->records.address;
    f->values.light_limit = (uint)lights->limit;
    f->sizes[VIEW_LAMPS] = lights->limit * sizeof(gpu_lamp);
    f->sizes[VIEW_LAMP_MASKS] = masks * DIVIDE_UP(lights->limit, 128) * sizeof(uvec4);
}

void pass_lamps(frame *f) {
    if (f->values.light_limit == 0) return;
    frame_run(f, (program){&shader_place_lamps_comp, FEATURE_SOCKETS}, 0,
              DIVIDE_UP(f->values.light_limit, SMALL_GROUP));
    frame_end_pass(f, "lamps");
}
