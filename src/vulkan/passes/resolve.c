/* Blends what is see-through over the opaque light, and turns the result into the picture. Bloom
 * and temporal blending need a pixel's neighbours, so with them that takes a second shader. */
#include "vulkan/frame.h"

static bool has_glass(const frame *f) {
    return f->features & FEATURE_TRANSMISSION && frame_has(f, FRAME_HAS_OBJECTS);
}

void plan_resolve(frame *f) {
    const dio_view_desc *desc = f->desc;
    gpu_frame *values = &f->values;
    if (desc->background != DIO_BACKGROUND_TRANSPARENT) {
        dio_rgba color =
            desc->background == DIO_BACKGROUND_COLOR ? desc->background_color : (dio_rgba){0};
        put_rgb(values->background, (dio_rgb){MIN(color.r, 1), MIN(color.g, 1), MIN(color.b, 1)},
                1);
        values->background[3] = 1;
    }
    values->bloom = f->features & FEATURE_INSPECTION ? 0 : desc->bloom;
    if (values->bloom > 0 || desc->temporal) values->flags |= FRAME_POST;

    size_t colors = frame_pixels(f) * sizeof(uvec2), *sizes = f->sizes;
    sizes[VIEW_COMPOSED] = sizes[VIEW_OVERLAY] = frame_has(f, FRAME_POST) ? colors : 0;
    sizes[VIEW_BLURS] = values->bloom > 0 || has_glass(f)
                            ? values->pyramid_offsets[BLUR_LEVELS] * sizeof(uvec2)
                            : 0;
    sizes[VIEW_SUMS] = desc->samples > 1 ? frame_pixels(f) * sizeof(vec4) : 0;
    sizes[VIEW_PICTURE] = frame_pixels(f) * sizeof(uint);
}

static void blur_level(frame *f, uint level, uint flags) {
    frame_run_pixels(f, (program){&shader_blur_comp, FEATURE_ON_CPU}, level | flags, level + 1);
    queue_compute_barrier(&f->owner->work);
}

static void blur(frame *f, uint flags) {
    for (uint level = 0; level < BLUR_LEVELS; level++) blur_level(f, level, flags);
    for (uint level = BLUR_LEVELS - 1; flags & BLUR_COMPOSED && level-- > 0;)
        blur_level(f, level, BLUR_UPWARD);
    frame_end_pass(f, "blur");
}

static program resolving(const frame *f) {
    uint32_t features = FEATURES_OF_BLENDING | FEATURE_GRID | FEATURE_OUTLINES |
                        FEATURE_UNPICKABLE | FEATURE_AVERAGING;
    if (!(f->features & (FEATURES_OF_BLENDING | FEATURE_OUTLINES))) features |= FEATURE_ON_CPU;
    if (frame_has(f, FRAME_SKY) || f->values.sky_light.fog_density > 0)
        features |= FEATURE_PANORAMA;
    if (f->features & FEATURE_BLENDED_MESHES)
        features |= FEATURES_OF_SHADING | FEATURE_TRANSMISSION | FEATURE_SHADOW_CATCHERS;
    if (f->features & FEATURE_BILLBOARDS) features |= FEATURE_SOCKETS;
    if (f->features & FEATURES_OF_LAYER) features |= FEATURE_TEMPORAL;
    if (f->features & FEATURE_LIT_SPRITES) features |= FEATURE_LIT_SPRITES | FEATURES_OF_LIGHTING;
    return (program){&shader_resolve_comp, features};
}

void pass_resolve(frame *f) {
    if (f->features & FEATURE_NOTHING_OVER) return;
    if (has_glass(f)) blur(f, 0);
    frame_run_pixels(f, resolving(f), 0, 0);
    frame_end_pass(f, "resolve");
}

void pass_post(frame *f) {
    if (!frame_has(f, FRAME_POST)) return;
    if (f->values.bloom > 0) blur(f, BLUR_COMPOSED);
    uint32_t features = f->desc->temporal
                            ? FEATURE_TEMPORAL | FEATURES_OF_CORNERS | FEATURES_OF_LAYER
                            : FEATURE_ON_CPU;
    frame_run_pixels(f, (program){&shader_post_comp, features | FEATURE_AVERAGING}, 0, 0);
    frame_end_pass(f, "post");
}
