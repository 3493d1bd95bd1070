#include "vulkan/passes/casting.h"

#include <assert.h>

void plan_shadows(frame *f) {
    const uint32_t *lights = f->scene->shadowed_lights;
    bool has_casters = frame_has(f, FRAME_HAS_OBJECTS) || f->features & FEATURE_LIT_SPRITES;
    bool has_sources = is_lit(f->values.sky_light.sun) || f->values.sky_light.panorama_sun_casts ||
                       (f->load.lights > 0 && lights[SHADOW_CUBE] + lights[SHADOW_CLIPMAP] > 0);
    if (f->desc->no_shadows || f->features & FEATURE_VIEW_MODES || !has_casters || !has_sources ||
        !f->shades) {
        f->view->shadow_cache.is_valid = false;
        return;
    }
    f->features |= FEATURE_SHADOWS;
    (f->has_many_views ? plan_batch_shadows : plan_shadow_pages)(f);
}

size_t align_lists(size_t sizes[BUFFER_COUNT]) {
    size_t total = 0;
    for (buffer_name name = 0; name < VIEW_BUFFER_COUNT; name++)
        total += sizes[name] = ROUND_UP(sizes[name], sizeof(uvec4));
    return total;
}

/* The counters come first. */
static void carve_lists(frame *casting, const size_t sizes[BUFFER_COUNT]) {
    casting->counters = *casting->buffers[BUFFER_SHADOW_LISTS];
    uint64_t next = casting->counters.address;
#define CARVE(NAME, type, member, lifetime)                                                        \
    if (sizes[BUFFER_##NAME] > 0) casting->values.first_view.member = next;                        \
    casting->values.strides.member = sizes[BUFFER_##NAME];                                         \
    next += sizes[BUFFER_##NAME] * casting->view_capacity;
    VIEW_BUFFERS(CARVE)
    assert(next - casting->counters.address <= casting->counters.size);
}

/* A batch's labels do not depend on its shadows, so those always take LODs. */
static void set_lod_errors(gpu_frame *values, bool is_exact) {
    const float TEXELS = 0.6f;
    const vec4 errors = {is_exact ? 0 : TEXELS, 4 * TEXELS, 16 * TEXELS, 1e20f};
    memcpy(values->lod_errors, errors, sizeof errors);
}

frame casting_frame(const frame *f, uint32_t size, const size_t sizes[BUFFER_COUNT],
                    uint32_t at_once) {
    frame casting = *f;
    gpu_frame *values = &casting.values;
    casting.timed = false;
    casting.pass = NULL;
    casting.features =
        (f->features | FEATURE_SHADOW_PASS) & ~(FEATURES_OF_ONE_VIEW | FEATURE_BILLBOARDS);
    casting.view_capacity = at_once;
    carve_lists(&casting, sizes);
    set_lod_errors(values, f->desc->no_lod && !f->has_many_views);
    values->first_view.size[0] = values->first_view.size[1] = (int)size;
    values->large_triangle_capacity = (uint)(sizes[BUFFER_LARGE_TRIANGLES] / sizeof(gpu_triangle));
    values->flags =
        (values->flags & (FRAME_HAS_OBJECTS | FRAME_HARDWARE_RASTER)) | FRAME_CULL_FRUSTUM;
    values->noise_seed = 0;
    values->viewport_middle[0] = values->viewport_middle[1] = 0;
    return casting;
}

void cast_billboards(frame *casting, uint sharers) {
    feature_set features = casting->features;
    if (!(features & FEATURE_LIT_SPRITES)) return;
    casting->features = FEATURE_SHADOW_PASS |
                        (features & (FEATURES_OF_BILLBOARDS | FEATURE_SURFACE_SHADERS)) |
                        FEATURE_BILLBOARDS;
    frame_run(casting, (program){&shader_cast_billboards_comp, casting->features}, sharers,
              (size_t)DIVIDE_UP(casting->load.billboards, SMALL_GROUP) * sharers);
    frame_barrier(casting);
    pass_raster_large(casting, PHASE_LATE);
    casting->features = features;
}

void end_casting(frame *f, const frame *casting) {
    f->failed = casting->failed;
    queue_barrier(&f->owner->work);
    frame_upload_values(f->owner, &f->values);
    apply_metered_exposure(f);
    queue_barrier(&f->owner->work);
}
