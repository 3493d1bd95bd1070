/* Blends what is transparent over the opaque light, and turns the result into the picture. Bloom,
 * TAA and metering need other pixels, so with them a later pass does that. */
#include "vulkan/passes/passes.h"

static void plan_background(frame *f) {
    if (f->desc->background == DIO_BACKGROUND_TRANSPARENT) return;
    bool is_plain = f->desc->background == DIO_BACKGROUND_COLOR || f->lens->layers == 0;
    dio_rgba color = is_plain ? f->desc->background_color : (dio_rgba){0};
    put_rgb(f->values.background, (dio_rgb){MIN(color.r, 1), MIN(color.g, 1), MIN(color.b, 1)}, 1);
    if (f->desc->mode == DIO_MODE_DRAWING) put_rgb(f->values.background, drawing_paper(f->desc), 1);
    f->values.background[3] = 1;
}

void plan_resolve(frame *f) {
    if (!f->shades) return;
    const dio_view_desc *desc = f->desc;
    gpu_frame *values = &f->values;
    plan_background(f);
    values->bloom = f->features & FEATURE_VIEW_MODES ? 0 : desc->bloom;
    if (values->bloom > 0 || desc->temporal) values->flags |= FRAME_POST;

    size_t colors = frame_pixels(f) * sizeof(uvec2), *sizes = f->sizes;
    bool keeps_linear = values->tonemap == TONEMAP_LINEAR && !f->has_many_views;
    sizes[BUFFER_COMPOSED] = sizes[BUFFER_OVERLAY] = frame_has(f, FRAME_POST) ? colors : 0;
    /* An upscaled view averages only its overlay, and only these differ from sample to sample. */
    bool keeps_sums = desc->samples > 1 && (!(f->features & FEATURE_UPSCALING) ||
                                            f->features & (FEATURE_OUTLINES | FEATURE_EDGES));
    sizes[BUFFER_SAMPLE_SUMS] = keeps_sums ? view_pixels(f->view) * sizeof(vec4) : 0;
    sizes[BUFFER_LINEAR_PICTURE] = keeps_linear ? view_pixels(f->view) * sizeof(uvec2) : 0;
    sizes[BUFFER_PICTURE] = view_pixels(f->view) * sizeof(uint);
}

static feature_set quad_features(const frame *f) {
    feature_set features = FEATURE_SOCKETS | FEATURE_PARTICLES | FEATURE_SPRITE_FADES |
                           FEATURE_SPRITE_SHEETS | FEATURE_FOG;
    if (f->features & FEATURE_LIT_SPRITES) features |= FEATURE_LIT_SPRITES | FEATURES_OF_LIGHTING;
    if (f->features & FEATURE_SPRITE_SHADERS)
        features |= FEATURE_SPRITE_SHADERS | FEATURE_VERTEX_SHADERS | FEATURE_SURFACE_SHADERS;
    return features;
}

/* `present` are the kinds of item that there may be. */
static program resolving(const frame *f, feature_set present) {
    feature_set features = present | FEATURE_GRID | FEATURE_EDGES | FEATURE_OUTLINES |
                           FEATURE_UNPICKABLE | FEATURE_AVERAGING;
    if (!(f->features & (FEATURES_OF_BLENDING | FEATURE_OUTLINES))) features |= FEATURE_ON_CPU;
    if (frame_has(f, FRAME_SKY) || f->values.sky_light.fog_density > 0)
        features |= FEATURE_PANORAMA;
    if (present & FEATURE_BLENDED_MESHES)
        features |=
            FEATURES_OF_SHADING | FEATURE_TRANSMISSION | FEATURE_SHADOW_CATCHERS | FEATURE_CUTOUTS;
    /* These make it far larger, and glass and water seldom need them. */
    if (!(f->features & FEATURE_BLENDED_MAPS)) features &= ~FEATURE_MAPS;
    if (!(f->features & FEATURE_DEMANDING_BLENDED)) features &= ~FEATURES_DEMANDING;
    if (present & FEATURE_BILLBOARDS) features |= quad_features(f);
    if (f->features & FEATURES_OF_TAA_LAYER) features |= FEATURE_TAA;
    return (program){&shader_resolve_comp, features};
}

/* Those with most to do start first. */
static void resolve_listed_tiles(frame *f) {
    static const feature_set blended_in[TILE_KINDS] = {
        [TILE_OF_ANYTHING] = FEATURES_OF_BLENDING, [TILE_OF_BILLBOARDS] = FEATURE_BILLBOARDS};
    for (uint kind = 0; kind < TILE_KINDS; kind++) {
        feature_set present = f->features & blended_in[kind];
        /* No tile is of this kind if the next can blend all that there is. */
        if (kind + 1 < TILE_KINDS && !(present & ~blended_in[kind + 1])) continue;
        frame_run_list(f, resolving(f, present), kind, LIST(tiles) + kind * sizeof(gpu_list));
    }
}

void pass_resolve(frame *f) {
    if (f->features & FEATURE_OPAQUE_ONLY) return;
    if (f->features & FEATURE_TRANSMISSION && frame_has(f, FRAME_HAS_OBJECTS)) pass_blur(f, 0);
    frame_begin_pass(f, "resolve");
    if (f->lists_tiles)
        resolve_listed_tiles(f);
    else
        frame_run_pixels(f, resolving(f, f->features & FEATURES_OF_BLENDING), TILE_KINDS, 0);
    frame_end_pass(f);
}
