#include "vulkan/views/draw.h"

#include "vulkan/passes/passes.h"
#include "vulkan/views/capacity.h"
#include "vulkan/views/insets.h"
#include "vulkan/views/life.h"
#include "vulkan/views/occlusion.h"
#include "vulkan/views/targets.h"
#include "vulkan/views/window.h"

static bool draw_sample(renderer *owner, vulkan_view *view, uint32_t sample, jitter offset) {
    const dio_view_desc *desc = &view->base.desc;
    bool is_timed = desc->time_passes && (desc->temporal || sample + 1 == desc->samples);
    frame f = {.owner = owner,
               .view = view,
               .scene = &owner->scene,
               .desc = desc,
               .lens = &view->draws[view->latest].lens,
               .view_count = 1,
               .view_room = 1,
               .keeps_shadows = sample > 0 && !(desc->time_passes && sample + 1 == desc->samples),
               .timed = is_timed && owner->gpu.timestamp_bits > 0};
    plan_frame(&f, sample, offset);
    if (!provide_buffers(&f) || !frame_start_timing(&f) || !record_sample(&f)) return false;
    view->values = f.values;
    if (desc->temporal) taa_keep_history(owner, view);
    return true;
}

static bool is_same_again(const draw_record *before, const draw_record *draw) {
    return before->scene_changes == draw->scene_changes && before->view_edits == draw->view_edits &&
           same_bytes(&before->lens, &draw->lens, sizeof draw->lens);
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
                           again || samples <= 1 ? (jitter){sample, samples}
                                                 : taa_jitter(view->moving_samples++));
    }
    view->base.refining = false;
    for (uint32_t sample = 0; sample < samples; sample++) {
        /* A submission for each sample, lest a long still trip the system's watchdog. */
        if (sample > 0 && !queue_submit(&owner->work, VK_NULL_HANDLE, VK_NULL_HANDLE)) return false;
        if (!draw_sample(owner, view, sample, (jitter){sample, samples})) return false;
    }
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
                        .objects = scene->objects_shown};
    if (!view->base.drawn) view->has_hiz = false;
    if (!view->base.drawn || !view->base.desc.temporal) taa_forget_history(owner, view);
    bool again = view->has_history && !with_longer_lists && is_same_again(&before, &draw);
    if (again && !view->base.refining) return true;
    if (!take_next_record(owner, view, with_longer_lists) || !view_fit_lists(owner, view, &draw))
        return false;
    view_pace_occlusion(scene, view, &draw);
    view->draws[view->latest] = draw;
    return draw_samples(owner, view, again);
}

/* A view that is drawn again and again, a sample at a time, is taken to be watched: it would rather
 * use fallback pipelines than wait. */
static bool draw_view(renderer *owner, vulkan_view *view, const dio_lens *lens,
                      bool with_longer_lists) {
    compiler *compiled = &owner->shaders.compiled;
    bool still = view->base.desc.samples > 1 && !view->base.desc.temporal;
    view_enlist(owner, view);
    compiled->allows_fallbacks = !still;
    bool drawn = store_sort_worlds(&owner->scene) &&
                 (!still || store_settle_overlaps(&owner->scene)) &&
                 record_draw(owner, view, lens, with_longer_lists) && view_fill_target(owner, view);
    compiled->allows_fallbacks = true;
    if (owner->compiles_in_background && !still && view->samples_drawn > 1) compiler_tend(compiled);
    return drawn;
}

static bool finish_view(renderer *owner, vulkan_view *view) {
    if (!insets_compose(owner, view)) return false;
    view->draws[view->latest].serial = owner->work.serial;
    return true;
}

static bool submit(renderer *owner) {
    return queue_submit(&owner->work, VK_NULL_HANDLE, VK_NULL_HANDLE);
}

static vulkan_view *view_of(const dio_draw_call *draw) {
    return (vulkan_view *)draw->view;
}

bool views_draw(renderer *owner, size_t count, const dio_draw_call *draws) {
    for (size_t i = 0; i < count; i++) view_of(&draws[i])->insets.count = 0;
    for (size_t i = 0; i < count; i++)
        if (!draw_view(owner, view_of(&draws[i]), &draws[i].lens, false) ||
            !insets_add(owner, &draws[i]))
            return false;
    for (size_t i = 0; i < count; i++)
        if (!finish_view(owner, view_of(&draws[i])) ||
            !view_stage_for_window(owner, view_of(&draws[i])))
            return false;
    /* Drawing is submitted first and alone, so that it need not wait for a display. */
    if (!submit(owner)) return false;
    for (size_t i = 0; i < count; i++)
        if (!view_present(owner, view_of(&draws[i]))) return false;
    return true;
}

static bool redraw(renderer *owner, vulkan_view *view, bool with_longer_lists) {
    dio_lens lens = view->draws[view->latest].lens;
    return draw_view(owner, view, &lens, with_longer_lists) && finish_view(owner, view) &&
           view_stage_for_window(owner, view) && submit(owner) && view_present(owner, view);
}

bool view_draw_again(renderer *owner, vulkan_view *view) {
    return redraw(owner, view, false);
}

/* Whoever waits wants the true picture, so one whose lists ran short is drawn again. */
bool view_wait(renderer *owner, vulkan_view *view) {
    const draw_record *draw = &view->draws[view->latest];
    if (!queue_spin_wait(&owner->work, draw->serial)) return false;
    if (!view_ran_short(view) || !draw->can_grow || draw->scene_changes != owner->scene.changes)
        return true;
    view->last_report = *view_report(view);
    view->base.drawn = redraw(owner, view, true);
    return view->base.drawn && queue_wait(&owner->work, view->draws[view->latest].serial);
}
