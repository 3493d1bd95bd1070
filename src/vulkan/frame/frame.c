/* The passes of one sample, in order. */
#include "vulkan/passes/passes.h"

/* Lighting takes a while to record, in which the GPU can draw the geometry. */
static void start_idle_gpu(frame *f) {
    if (f->features & FEATURE_INDIRECT_LIGHT && !f->owner->shaders.prewarming && !f->failed)
        f->failed = !queue_submit_if_idle(&f->owner->work);
}

static void record_passes(frame *f) {
    pass_pose(f);
    if (f->shades) defer_proxy(f);
    pass_particles(f);
    if (frame_has(f, FRAME_HAS_OBJECTS)) {
        pass_select_lod(f);
        pass_cull(f, PHASE_EARLY);
        pass_raster(f, PHASE_EARLY);
        if (frame_has(f, FRAME_CULL_HIDDEN)) {
            pass_hiz(f);
            pass_cull(f, PHASE_LATE);
            pass_raster(f, PHASE_LATE);
        }
        pass_caps(f);
        pass_settle_points(f);
        pass_edges(f);
    }
    if (f->shades) {
        start_idle_gpu(f);
        pass_bin_items(f);
        pass_cull_lights(f);
        pass_cull_decals(f);
        pass_invalidate_pages(f);
        defer_probes(f);
        pass_ssao(f);
        pass_mark_pages(f);
        frame_finish_deferred(f); /* shadows replace the uniforms */
        (f->has_many_views ? pass_batch_shadows : pass_shadow_pages)(f);
        pass_probes(f);
        pass_shade(f);
        pass_reflections(f);
        pass_resolve(f);
        defer_own_motion(f);
        pass_meter(f);
        pass_effects(f);
        pass_bloom(f);
        frame_finish_deferred(f);
        pass_taa(f);
    }
    pass_labels(f);
    pass_overlays(f);
}

static void prepare_cameras(frame *f) {
    frame_prepare_views(f, (gpu_prepare_job){.viewpoints = f->buffers[BUFFER_VIEWPOINTS]->address,
                                             .viewpoint_stride = sizeof(gpu_viewpoint),
                                             .takes_jitter = true});
}

static size_t visibility_size(const frame *f) {
    return f->sizes[BUFFER_VISIBILITY] * f->view_count;
}

static bool is_left_clear(const frame *f) {
    return f->has_many_views && f->owner->scratch.clear_visibility >= visibility_size(f);
}

static void begin_sample(frame *f) {
    frame_begin_pass(f, "clear");
    frame_upload_values(f->owner, &f->values);
    apply_metered_exposure(f);
    frame_reset_counters(f);
    frame_clear(f, BUFFER_BINS);
    frame_clear(f, BUFFER_BLENDED_RANGES);
    frame_clear(f, BUFFER_LIGHT_MASKS);
    frame_clear(f, BUFFER_DECAL_MASKS);
    clear_shadow_pages(f);
    clear_indirect_light(f);
    if (frame_has(f, FRAME_HAS_OBJECTS)) {
        if (!is_left_clear(f)) frame_clear(f, BUFFER_VISIBILITY);
        frame_clear(f, BUFFER_PICK_VISIBILITY);
        frame_clear(f, BUFFER_OUTLINE_VISIBILITY);
        frame_clear(f, BUFFER_WINDINGS);
        frame_clear(f, BUFFER_CAPS);
        frame_clear(f, BUFFER_EDGE_TEXELS);
    }
    queue_barrier(&f->owner->work);
    if (f->has_many_views) prepare_cameras(f);
    frame_end_pass(f);
}

static void report_counters(frame *f) {
    const buffer *reports = &f->view->reports;
    VkBufferCopy region = {f->counters.offset,
                           reports->offset + f->view->latest * sizeof(gpu_counters),
                           sizeof(gpu_counters)};
    vkCmdCopyBuffer(f->owner->work.commands, f->counters.handle, reports->handle, 1, &region);
    queue_barrier(&f->owner->work);
}

/* A view that runs must not meet a new pipeline later, so this takes every turn that it might. */
bool find_wanted_pipelines(const frame *f) {
    vulkan_view view = *f->view;
    frame trial = *f;
    trial.view = &view;
    trial.timed = false;
    if (f->owner->compiles_in_background && !f->has_many_views) {
        view.shadow_cache.is_valid = false;
        trial.lighting.builds_proxy = trial.lighting.places_samples =
            f->features & FEATURE_INDIRECT_LIGHT;
        trial.values.flags |= flag_if(frame_has(f, FRAME_HAS_OBJECTS), FRAME_CULL_HIDDEN);
        trial.takes_every_turn = true;
    }
    if (!pipelines_start_prewarming(&f->owner->shaders)) return false;
    begin_sample(&trial);
    record_passes(&trial);
    pipelines_end_prewarming(&f->owner->shaders);
    return true;
}

bool is_prewarmed(const frame *f) {
    return f->view->samples_drawn > 0 && f->features == f->view->prewarmed_features &&
           f->ready.library == f->view->ready.library;
}

static bool prewarm(const frame *f) {
    vulkan_view *view = f->view;
    if (!is_prewarmed(f) &&
        !(find_wanted_pipelines(f) && compiler_build_wanted(&f->owner->shaders.compiled)))
        return false;
    library_retain(f->ready.library);
    library_release(view->ready.library);
    view->ready = f->ready;
    view->prewarmed_features = f->features;
    return true;
}

bool record_sample(frame *f) {
    if (!prewarm(f)) return false;
    begin_sample(f);
    record_passes(f);
    queue_barrier(&f->owner->work);
    /* What the next draw of any batch can skip clearing: see plan_labels. */
    size_t *clear = &f->owner->scratch.clear_visibility;
    if (f->has_many_views)
        *clear = frame_has(f, FRAME_CLEARS_VISIBILITY) && !f->failed
                     ? MAX(*clear, visibility_size(f))
                     : 0;
    else
        report_counters(f);
    f->view->samples_drawn++;
    return !f->failed;
}
