#include "vulkan/views/draw.h"

#include "vulkan/passes/passes.h"
#include "vulkan/views/capacity.h"
#include "vulkan/views/insets.h"
#include "vulkan/views/life.h"
#include "vulkan/views/occlusion.h"
#include "vulkan/views/quality.h"
#include "vulkan/views/readiness.h"
#include "vulkan/views/streaming.h"
#include "vulkan/views/targets.h"
#include "vulkan/views/window.h"

static bool draw_sample(renderer *owner, vulkan_view *view, uint32_t sample, jitter offset) {
    const dio_view_desc *desc = &view->base.desc;
    frame f;
    if (!view_plan_ready_frame(owner, view, sample, offset, &f)) return false;
    f.timed = desc->time_passes && (desc->temporal || sample + 1 == desc->samples) &&
              owner->gpu.timestamp_bits > 0;
    if (!frame_start_timing(&f) || !record_sample(&f)) return false;
    view->values = f.values;
    if (desc->temporal) taa_keep_history(owner, view);
    return true;
}

static bool is_same_again(const draw_record *before, const draw_record *draw) {
    return before->scene_changes == draw->scene_changes && before->view_edits == draw->view_edits &&
           same_bytes(&before->lens, &draw->lens, sizeof draw->lens);
}

/* A sample that is thrown away. Only a temporal view adapts from its earlier draws. */
static bool meter_afresh(renderer *owner, vulkan_view *view) {
    if (!has_auto_exposure(&view->base.desc) || view->is_metered) return true;
    view->still_samples = 0;
    view->is_metered = draw_sample(owner, view, 0, (jitter){0, 1});
    taa_forget_history(owner, view);
    return view->is_metered;
}

/* A temporal view's still has to wait until its exposure and its indirect light have settled. */
static bool is_adapting(renderer *owner, const vulkan_view *view) {
    return (view->is_metered || view->light_cache.is_valid) && view->still_samples == 0 &&
           queue_wait(&owner->work, view->draws[view->latest].serial) &&
           view_report(view)->is_adapting;
}

/* Only a temporal view waits for the GPU to say. */
static bool is_light_settling(const vulkan_view *view) {
    enum { ENOUGH_DRAWS = 40 };
    const light_cache *cache = &view->light_cache;
    return cache->is_valid && cache->changed_at > 0 &&
           cache->tick - cache->changed_at < ENOUGH_DRAWS;
}

/* A temporal view takes one sample a draw: the next of its still while nothing changes. */
static bool draw_samples(renderer *owner, vulkan_view *view, bool again) {
    uint32_t samples = view->base.desc.samples;
    if (view->base.desc.temporal) {
        /* The first unchanged draw starts the still afresh, as a moving one has any jitter. */
        uint32_t sample = again ? view->still_samples : 0;
        view->still_samples = again ? sample + 1 : 0;
        view->base.refining = view->still_samples < samples;
        if (again && samples <= 1) view->has_history = false; /* no mean takes over from history */
        return draw_sample(owner, view, sample,
                           again || samples <= 1
                               ? (jitter){sample, samples}
                               : taa_jitter(view->moving_samples++, view_is_upscaled(view)));
    }
    for (uint32_t sample = 0; sample < samples; sample++) {
        /* A submission for each sample, lest a long still trip the system's watchdog. */
        if (sample > 0 && !queue_submit(&owner->work, VK_NULL_HANDLE, VK_NULL_HANDLE)) return false;
        if (!draw_sample(owner, view, sample, (jitter){sample, samples})) return false;
    }
    view->base.refining = is_light_settling(view);
    return true;
}

/* Waits for the draw before last, whose record and report the new one takes over. */
static bool take_next_record(renderer *owner, vulkan_view *view, bool keep_report) {
    view->latest = (view->latest + 1) % DRAWS_IN_FLIGHT;
    uint64_t oldest = view->draws[view->latest].serial;
    if (oldest == 0) return true;
    if (!queue_wait(&owner->work, oldest)) return false;
    if (!keep_report) view->last_report = *view_report(view);
    return true;
}

static bool record_draw(renderer *owner, vulkan_view *view, const dio_lens *lens,
                        bool with_longer_lists) {
    const store *scene = &owner->scene;
    draw_record before = view->draws[view->latest];
    draw_record draw = {.lens = *lens,
                        .version = scene->version,
                        .scene_changes = scene->changes,
                        .view_edits = view->base.edits,
                        .time = scene->time,
                        .seconds = scene->time - before.time,
                        .objects = scene->objects_shown};
    if (!view->base.drawn) view->has_hiz = false;
    if (!view->base.drawn || !view->base.desc.temporal) taa_forget_history(owner, view);
    view->is_metered &= view->has_history && has_auto_exposure(&view->base.desc);
    bool again = view->has_history && !with_longer_lists && !view->is_behind &&
                 is_same_again(&before, &draw) && !is_adapting(owner, view);
    if (again && view->is_converged) return true;
    if (!again) store_expect_feedback(&owner->scene);
    if (!take_next_record(owner, view, with_longer_lists) || !view_fit_lists(owner, view, &draw))
        return false;
    view_pace_occlusion(scene, view, &draw);
    if (!again && !view_keep_to_budget(&owner->gpu, view)) return false;
    draw.quality = view_quality(view);
    view->draws[view->latest] = draw;
    if (!again && !view_start_draw_timer(owner, view)) return false;
    bool drawn = meter_afresh(owner, view) && draw_samples(owner, view, again);
    view_stop_draw_timer(owner, view);
    view->is_converged = !view->base.refining && !view->is_behind;
    return drawn;
}

static bool draw_view(renderer *owner, vulkan_view *view, const dio_lens *lens,
                      bool with_longer_lists) {
    store *scene = &owner->scene;
    view_enlist(owner, view);
    bool drawn = check_effects(scene, view) && store_prepare_to_draw(scene, &view->base.desc) &&
                 (!view_is_still(view) || store_settle_overlaps(scene)) &&
                 record_draw(owner, view, lens, with_longer_lists);
    view->base.refining = !view->is_converged || store_is_streaming(scene);
    return drawn;
}

static bool submit(renderer *owner) {
    return queue_submit(&owner->work, VK_NULL_HANDLE, VK_NULL_HANDLE);
}

static vulkan_view *view_of(const dio_draw_call *draw) {
    return (vulkan_view *)draw->view;
}

static bool show_views(renderer *owner, size_t count, const dio_draw_call *draws) {
    for (size_t i = 0; i < count; i++) {
        vulkan_view *view = view_of(&draws[i]);
        view->draws[view->latest].serial = owner->work.serial;
        if (!view_stage_for_window(owner, view)) return false;
    }
    /* Drawing is submitted first and alone, so that it need not wait for a display. */
    if (!submit(owner)) return false;
    for (size_t i = 0; i < count; i++)
        if (!view_present(owner, view_of(&draws[i]))) return false;
    return true;
}

static bool draw_together(renderer *owner, size_t count, const dio_draw_call *draws,
                          bool with_longer_lists) {
    for (size_t i = 0; i < count; i++) view_of(&draws[i])->insets.count = 0;
    for (size_t i = 0; i < count; i++) {
        vulkan_view *view = view_of(&draws[i]);
        view->is_watched = view->window.surface || view->base.fills_target || draws[i].onto;
        if ((i > 0 && !queue_submit_if_idle(&owner->work)) ||
            !draw_view(owner, view, &draws[i].lens, with_longer_lists) ||
            !insets_compose(owner, view) || !view_fill_target(owner, view) ||
            !insets_add(owner, &draws[i]))
            return false;
    }
    return show_views(owner, count, draws);
}

bool views_draw(renderer *owner, size_t count, const dio_draw_call *draws) {
    owner->last_draws.count = 0;
    if (!ARRAY_RESERVE(&owner->last_draws, count)) return device_out_of_memory(&owner->gpu);
    if (!views_stream(owner, count, draws) || !draw_together(owner, count, draws, false))
        return false;
    memcpy(owner->last_draws.items, draws, count * sizeof *draws);
    owner->last_draws.count = count;
    return true;
}

bool view_draw_again(renderer *owner, vulkan_view *view) {
    dio_draw_call again = {&view->base, view->draws[view->latest].lens};
    return draw_view(owner, view, &again.lens, false) && show_views(owner, 1, &again);
}

/* Whether it is among the last views to be drawn together, and they could all be drawn again. */
static bool is_in_last_draws(const renderer *owner, const vulkan_view *view) {
    bool found = false;
    for (size_t i = 0; i < owner->last_draws.count; i++) {
        const vulkan_view *each = view_of(&owner->last_draws.items[i]);
        if (each->draws[each->latest].view_edits != each->base.edits) return false;
        found |= each == view;
    }
    return found;
}

static bool wants_longer_lists(const renderer *owner, const vulkan_view *view) {
    const draw_record *draw = &view->draws[view->latest];
    return view_ran_short(view) && draw->can_grow && draw->scene_changes == owner->scene.changes;
}

/* Whoever waits wants the true picture. So if its lists ran short, or those of a view that it may
 * show, they are drawn again. */
bool view_wait(renderer *owner, vulkan_view *view) {
    dio_draw_call alone = {&view->base, view->draws[view->latest].lens};
    bool is_together = is_in_last_draws(owner, view), ran_short = false;
    const dio_draw_call *draws = is_together ? owner->last_draws.items : &alone;
    size_t count = is_together ? owner->last_draws.count : 1;
    if (!queue_spin_wait(&owner->work, view->draws[view->latest].serial)) return false;
    for (size_t i = 0; i < count; i++) {
        const vulkan_view *each = view_of(&draws[i]);
        if (!queue_wait(&owner->work, each->draws[each->latest].serial)) return false;
        ran_short |= wants_longer_lists(owner, each);
    }
    /* Its insets' pictures may be gone. */
    if (!ran_short || (!is_together && view->insets.count > 0)) return true;
    for (size_t i = 0; i < count; i++)
        view_of(&draws[i])->last_report = *view_report(view_of(&draws[i]));
    view->base.drawn = draw_together(owner, count, draws, true);
    return view->base.drawn && queue_wait(&owner->work, view->draws[view->latest].serial);
}

/* With the views that it was drawn with, whose pictures it may show. */
static bool draw_again_and_wait(renderer *owner, vulkan_view *view) {
    bool is_together = owner->last_draws.count > 1 && is_in_last_draws(owner, view);
    return (is_together
                ? draw_together(owner, owner->last_draws.count, owner->last_draws.items, false)
                : view_draw_again(owner, view)) &&
           view_wait(owner, view);
}

bool view_complete(renderer *owner, vulkan_view *view) {
    enum { DRAWS_AFTER_READING = 8 };
    view->whole_until = view->samples_drawn + DRAWS_AFTER_READING;
    store *scene = &owner->scene;
    const uint32_t changes = scene->changes;
    if (view->draws[view->latest].scene_changes != changes) return true;
    bool waits = !view->base.desc.temporal && !view_is_batch(view);
    if (waits && !store_finish_streaming(scene)) return false;
    if ((view->is_behind || scene->changes != changes) && !draw_again_and_wait(owner, view))
        return false;
    const uint32_t drawn_at = scene->changes;
    if (waits && !store_settle_textures(scene)) return false;
    return scene->changes == drawn_at || draw_again_and_wait(owner, view);
}
