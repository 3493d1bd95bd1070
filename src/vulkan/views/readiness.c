#include "vulkan/views/readiness.h"

#include "vulkan/passes/passes.h"
#include "vulkan/views/capacity.h"
#include "vulkan/views/life.h"
#include "vulkan/views/quality.h"

static bool plan(frame *f, renderer *owner, vulkan_view *view, const dio_lens *lens,
                 scene_needs ready, uint32_t sample, jitter offset) {
    view_apply_render_scale(view, lens);
    *f = (frame){.owner = owner,
                 .view = view,
                 .scene = &owner->scene,
                 .desc = &view->rendered,
                 .lens = &view->rendered_lens,
                 .picture_lens = lens,
                 .view_count = 1,
                 .view_capacity = 1,
                 .ready = ready};
    plan_frame(f, sample, offset);
    return provide_buffers(f);
}

bool view_is_running(const renderer *owner, const vulkan_view *view) {
    const dio_view_desc *desc = &view->base.desc;
    return owner->compiles_in_background && view->samples_drawn > view->whole_until &&
           (desc->temporal || desc->samples == 1);
}

/* The sky's values are laid out for a panorama or for none, so that cannot wait. */
bool view_may_fall_behind(const renderer *owner, const vulkan_view *view) {
    scene_needs needs = needs_of(&owner->scene);
    return view_is_running(owner, view) &&
           (needs.features != view->ready.features || needs.library != view->ready.library) &&
           !((needs.features ^ view->ready.features) & FEATURE_PANORAMA);
}

/* What was drawn while it was behind is missing from its caches. */
static void catch_up(renderer *owner, vulkan_view *view) {
    enum { SUBMISSIONS_UNUSED = 64 };
    view->is_behind = false;
    view->shadow_cache.is_valid = false;
    view->light_cache.geometry_changes = owner->scene.geometry_changes - 1;
    if (owner->work.serial > SUBMISSIONS_UNUSED)
        compiler_drop_outdated(&owner->shaders.compiled, owner->scene.library,
                               owner->work.serial - SUBMISSIONS_UNUSED);
}

bool view_plan_ready_frame(renderer *owner, vulkan_view *view, uint32_t sample, jitter offset,
                           frame *out) {
    compiler *compiled = &owner->shaders.compiled;
    const dio_lens *lens = &view->draws[view->latest].lens;
    scene_needs needs = needs_of(&owner->scene);
    if (!compiler_collect(compiled)) return false;
    bool may_wait = view_may_fall_behind(owner, view);
    if (may_wait && !compiler_is_busy(compiled)) {
        if (!plan(out, owner, view, lens, needs, sample, offset) || !find_wanted_pipelines(out))
            return false;
        compiler_defer_wanted(compiled);
    }
    if (may_wait && compiler_is_busy(compiled))
        return view->is_behind = true, plan(out, owner, view, lens, view->ready, sample, offset);
    if (view->is_behind || needs.library != view->ready.library) catch_up(owner, view);
    return plan(out, owner, view, lens, needs, sample, offset);
}

/* Pipelines do not depend on the camera, and the copy keeps the view's own caches as they are. */
static bool find_wanted_by(renderer *owner, const vulkan_view *view) {
    vulkan_view copy = {.base = view->base};
    dio_lens lens = {.right.x = 1,
                     .up.y = 1,
                     .forward.z = -1,
                     .focal = {1, 1},
                     .near_clip = 1,
                     .far_clip = 2,
                     .focus = 1,
                     .layers = UINT32_MAX,
                     .shadow_layers = UINT32_MAX};
    frame f;
    copy.base.desc.width = copy.base.desc.height = TILE_SIZE;
    copy.base.desc.samples = MIN(copy.base.desc.samples, 2);
    view_enlist(owner, &copy);
    bool found = view_fit_lists(owner, &copy, copy.draws) &&
                 plan(&f, owner, &copy, &lens, needs_of(&owner->scene), 0, (jitter){0, 1});
    if (found) {
        f.values.sample_count = 1; /* for the passes that only the last sample has */
        found = find_wanted_pipelines(&f);
    }
    view_release_trial(owner, &copy);
    return found;
}

bool view_compile_ahead(renderer *owner, const vulkan_view *view) {
    return check_effects(&owner->scene, view) &&
           store_prepare_to_draw(&owner->scene, &view->base.desc) && find_wanted_by(owner, view) &&
           compiler_build_wanted(&owner->shaders.compiled);
}

bool dio_vulkan_prewarm(dio_engine *engine, dio_view view, dio_prewarming *progress) {
    renderer *self = usable_renderer(engine);
    const vulkan_view *found = self ? (vulkan_view *)dio_engine_view(engine, view) : NULL;
    if (!found) return false;
    if (!progress)
        return dio_engine_fail(engine, DIO_ERROR_ARGUMENT, "pre-warming: progress is null");
    compiler *compiled = &self->shaders.compiled;
    if (!compiler_collect(compiled) || !check_effects(&self->scene, found) ||
        !store_prepare_to_draw(&self->scene, &found->base.desc) || !find_wanted_by(self, found))
        return false;
    compiler_defer_wanted(compiled);
    compiler_backlog backlog = compiler_get_backlog(compiled);
    *progress = (dio_prewarming){(uint32_t)(compiled->built.count + backlog.done),
                                 (uint32_t)(compiled->built.count + backlog.total)};
    return true;
}
