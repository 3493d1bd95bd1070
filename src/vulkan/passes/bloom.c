/* The blur chain, which rough glass reads too, and bloom (Jimenez, Next Generation Post Processing
 * in Call of Duty: Advanced Warfare, 2014). */
#include "vulkan/passes/passes.h"

#include <math.h>

void plan_blur(frame *f) {
    if (f->values.bloom > 0 || f->features & FEATURE_TRANSMISSION)
        f->sizes[BUFFER_BLURS] = f->values.level_offsets[BLUR_LEVELS] * sizeof(uvec2);
}

static void blur_level(frame *f, uint level, uint flags) {
    frame_run_pixels(f, (program){&shader_blur_comp, FEATURE_ON_CPU}, level | flags, level + 1);
    frame_barrier(f);
}

/* Those that blur_level in transmission.glsl can ask for. */
static uint levels_for_glass(const frame *f) {
    float widest = fmaxf(ROUGH_GLASS_BLUR * (float)f->desc->height, 1) * 1.01f;
    return MIN((uint)ilogbf(widest) + 1, BLUR_LEVELS - 1);
}

void pass_blur(frame *f, uint flags) {
    uint levels = flags & BLUR_COMPOSED ? BLUR_LEVELS : levels_for_glass(f);
    frame_begin_pass(f, "blur");
    for (uint level = 0; level < levels; level++) blur_level(f, level, flags);
    for (uint level = BLUR_LEVELS - 1; flags & BLUR_COMPOSED && level-- > 0;)
        blur_level(f, level, BLUR_UPWARD);
    frame_end_pass(f);
}

/* In a temporal view, TAA mixes the blurred light in. */
void pass_bloom(frame *f) {
    if (f->values.bloom > 0) pass_blur(f, BLUR_COMPOSED);
    if (f->desc->temporal || !frame_has(f, FRAME_POST)) return;
    frame_begin_pass(f, "bloom");
    frame_run_pixels(f, (program){&shader_bloom_comp, FEATURE_ON_CPU | FEATURE_AVERAGING}, 0, 0);
    frame_end_pass(f);
}
