/* Drawing a view: how long its lists must be, which samples to take, and the draws in flight. */
#include "vulkan/frame.h"

#include <inttypes.h>

enum { STARTING_SLOTS = 1 << 20, STARTING_QUADS = 1 << 19, MOST_QUADS = 1 << 27 };

/* Enough for `needed` with room to grow, and never far more than the scene could ever ask for. */
static uint32_t fit_capacity(uint32_t capacity, uint64_t needed, uint64_t most, uint32_t limit) {
    enum { SPARE = 1024 };
    if (needed + needed / SPARE > capacity || capacity > 4 * (most + SPARE))
        capacity = (uint32_t)MIN(needed + needed / 8 + SPARE, limit);
    return MIN(capacity, limit);
}

/* The coarsest levels always fit, so nothing is ever dropped. A scene that cannot ask for much gets
 * all that it could. A larger one gets more as its frames report needing it. */
static bool fit_lists(renderer *owner, vulkan_view *view, draw_record *draw) {
    const store *scene = &owner->scene;
    /* Billboards and shapes take the upper half of the ids. */
    uint32_t limit =
        store_features(scene) & (FEATURE_BILLBOARDS | FEATURE_SHAPES) ? MAX_SLOTS / 2 : MAX_SLOTS;
    if (scene->fewest_meshlets >= limit - limit / 1024)
        return dio_engine_fail(owner->gpu.engine, DIO_ERROR_LIMIT,
                               "the scene has %" PRIu64 " meshlets at its coarsest, past the limit "
                               "of %u: dynamic meshes, lines and points are never simplified",
                               scene->fewest_meshlets, limit);
    if (scene->mixed_quads > MOST_QUADS)
        return dio_engine_fail(owner->gpu.engine, DIO_ERROR_LIMIT,
                               "the characters that fade, mix or are posed by hand at once need "
                               "more than the limit of 2 GiB");
    const gpu_counters *report = &view->last_report;
    uint64_t slots = MIN(MAX(report->slots_wanted, STARTING_SLOTS), scene->most_meshlets);
    uint64_t all_quads = scene->unmixed_quads;
    uint32_t slots_before = view->slot_capacity;
    view->slot_capacity = fit_capacity(view->slot_capacity, MAX(slots, scene->fewest_meshlets),
                                       scene->most_meshlets, limit);
    view->exact_quad_capacity = fit_capacity(
        view->exact_quad_capacity, MIN(MAX(report->exact_quads, STARTING_QUADS), all_quads),
        all_quads, MOST_QUADS);
    if (slots_before > 0 && view->slot_capacity > slots_before)
        device_log(&owner->gpu, "view %u: its lists grew to %u meshlets", view->base.id.index,
                   view->slot_capacity);
    draw->can_grow = view->slot_capacity < limit && view->exact_quad_capacity < MOST_QUADS;
    return true;
}

static bool draw_sample(renderer *owner, vulkan_view *view, uint32_t sample, jitter offset) {
    const dio_view_desc *desc = &view->base.desc;
    frame f = {.owner = owner,
               .view = view,
               .scene = &owner->scene,
               .desc = desc,
               .camera = &view->draws[view->latest].camera,
               .keeps_shadows = sample > 0 && !(desc->time_passes && sample + 1 == desc->samples),
               .timed = desc->time_passes && (desc->temporal || sample + 1 == desc->samples)};
    plan_frame(&f, sample, offset);
    if (!provide_buffers(&f) || !record_sample(&f)) return false;
    view->values = f.values;
    view->samples_drawn++;
    if (desc->temporal) temporal_keep_past(owner, view);
    return true;
}

static bool is_same_again(const draw_record *before, const draw_record *draw) {
    return before->scene_changes == draw->scene_changes && before->view_edits == draw->view_edits &&
           same_bytes(&before->camera, &draw->camera, sizeof draw->camera);
}

/* A temporal view takes one sample a draw: the next of its still while nothing changes. */
static bool draw_samples(renderer *owner, vulkan_view *view, bool again) {
    uint32_t samples = view->base.desc.samples;
    if (view->base.desc.temporal) {
        /* The first unchanged draw starts the still afresh, as a moving one has any jitter. */
        uint32_t sample = again ? view->still_samples : 0;
        view->still_samples = again ? sample + 1 : 0;
        view->base.refining = view->still_samples < samples;
        if (again && samples <= 1) view->has_past = false; /* no mean takes over from history */
        return draw_sample(owner, view, sample,
                           again || samples <= 1 ? (jitter){sample, samples}
                                                 : temporal_jitter(view->moving_samples++));
    }
    view->base.refining = false;
    for (uint32_t sample = 0; sample < samples; sample++) {
        /* A batch a sample, lest a long still trip the system's watchdog. */
        if (sample > 0 && !queue_submit(&owner->work, VK_NULL_HANDLE, VK_NULL_HANDLE)) return false;
        if (!draw_sample(owner, view, sample, (jitter){sample, samples})) return false;
    }
    return true;
}

static bool submit(renderer *owner, vulkan_view *view) {
    queue *work = &owner->work;
    bool submitted = view->window.surface ? view_present(owner, view)
                                          : queue_submit(work, VK_NULL_HANDLE, VK_NULL_HANDLE);
    view->draws[view->latest].serial = work->serial - 1;
    return submitted;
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

static bool culling_pays(const gpu_counters *report, const dio_view_desc *desc) {
    /* Of the depth pyramid, on lavapipe. On a GPU it takes fewer. */
    enum { PIXELS_WORTH_A_TRIANGLE = 32 };
    double hidden = (double)report->slots_wanted / MAX(meshlets_drawn(report), 1) - 1;
    return hidden > 0.5 || hidden * (double)report->triangles_drawn * PIXELS_WORTH_A_TRIANGLE >
                               (double)desc->width * desc->height;
}

/* Occlusion culling rests for a while if it hides little, unless much more comes into view. What
 * is blended is not counted, so with any of that it goes on. */
static void pace_culling(const store *scene, vulkan_view *view, draw_record *draw) {
    enum { DRAWS_TO_SETTLE = 3, DRAWS_OF_REST = 60 };
    const gpu_counters *report = &view->last_report;
    bool may_rest =
        !view->base.desc.freeze_culling && !(store_features(scene) & FEATURES_OF_BLENDING);
    if (view->culled_draws < 0 && (!may_rest || report->slots_wanted / 2 > view->slots_when_judged))
        view->culled_draws = -1;
    if (view->culled_draws > 0 && may_rest && view->draws[view->latest].shows_gain &&
        !culling_pays(report, &view->base.desc)) {
        view->culled_draws = -DRAWS_OF_REST;
        view->slots_when_judged = report->slots_wanted;
    }
    view->culled_draws = MIN(view->culled_draws + 1, DRAWS_TO_SETTLE);
    draw->shows_gain = view->culled_draws == DRAWS_TO_SETTLE;
}

static bool draw_view(renderer *owner, vulkan_view *view, const dio_lens *camera,
                      bool with_longer_lists) {
    const store *scene = &owner->scene;
    draw_record before = view->draws[view->latest];
    draw_record draw = {.camera = *camera,
                        .edition = scene->edition,
                        .scene_changes = scene->changes,
                        .view_edits = view->base.edits,
                        .objects = scene->objects_shown};
    if (!view->base.drawn) view->has_pyramid = false;
    if (!view->base.drawn || !view->base.desc.temporal) temporal_forget_past(owner, view);
    bool again = view->has_past && !with_longer_lists && is_same_again(&before, &draw);
    if (again && !view->base.refining) return submit(owner, view);
    if (!take_next_record(owner, view, with_longer_lists) || !fit_lists(owner, view, &draw))
        return false;
    pace_culling(scene, view, &draw);
    view->draws[view->latest] = draw;
    return draw_samples(owner, view, again) && submit(owner, view);
}

/* A view that is drawn again and again, a sample at a time, is taken to be watched. */
bool view_draw(renderer *owner, vulkan_view *view, const dio_lens *camera) {
    compiler *compiled = &owner->shaders.compiled;
    bool still = view->base.desc.samples > 1 && !view->base.desc.temporal;
    compiled->insists = still;
    bool drawn =
        (!still || store_settle_layers(&owner->scene)) && draw_view(owner, view, camera, false);
    compiled->insists = false;
    if (owner->compiles_in_background && !still && view->samples_drawn > 1) compiler_tend(compiled);
    return drawn;
}

bool view_ran_short(const vulkan_view *view) {
    const gpu_counters *report = view_report(view);
    return report->slots_wanted > view->slot_capacity ||
           report->exact_quads > view->exact_quad_capacity;
}

/* Whoever waits wants the true picture, so one whose lists ran short is drawn again. */
bool view_wait(renderer *owner, vulkan_view *view) {
    draw_record draw = view->draws[view->latest];
    if (!queue_wait_keenly(&owner->work, draw.serial)) return false;
    if (!view_ran_short(view) || !draw.can_grow || draw.scene_changes != owner->scene.changes)
        return true;
    view->last_report = *view_report(view);
    view->base.drawn = draw_view(owner, view, &draw.camera, true);
    return view->base.drawn && queue_wait(&owner->work, view->draws[view->latest].serial);
}

void view_restore_values(renderer *owner, const vulkan_view *view) {
    frame_upload_values(owner, &view->values, 0);
    queue_barrier(&owner->work);
}

void view_release(renderer *owner, vulkan_view *view) {
    queue *work = &owner->work;
    view_close_window(owner, view);
    for (int i = 0; i < VIEW_BUFFER_COUNT; i++) queue_retire(work, &view->buffers[i]);
    queue_retire(work, &view->reports);
    queue_retire(work, &view->host_depth);
    queue_retire_image(work, &view->picture_image);
    temporal_forget_past(owner, view);
    if (!work->broken) queue_wait(work, work->serial);
    vkDestroyQueryPool(owner->gpu.handle, view->timers, NULL);
}
