#include "vulkan/views/capacity.h"

#include <inttypes.h>

enum { STARTING_INSTANCES = 1 << 20, STARTING_WORDS = 1 << 19, MOST_WORDS = 1 << 27 };

/* Enough for `needed` with room to grow, and never far more than the scene could ever ask for. */
static uint32_t fit_capacity(uint32_t capacity, uint64_t needed, uint64_t most, uint32_t limit) {
    enum { SPARE = 1024 };
    if (needed + needed / SPARE > capacity || capacity > 4 * (most + SPARE))
        capacity = (uint32_t)MIN(needed + needed / 8 + SPARE, limit);
    return MIN(capacity, limit);
}

/* Billboards and shapes take the upper half of the ids. */
static uint32_t instance_limit(const store *scene) {
    bool shares_ids = store_features(scene) & (FEATURE_BILLBOARDS | FEATURE_SHAPES);
    return shares_ids ? MAX_MESHLET_INSTANCES / 2 : MAX_MESHLET_INSTANCES;
}

static bool check_limits(const renderer *owner, const vulkan_view *view, view_load load) {
    const store *scene = &owner->scene;
    uint32_t limit = instance_limit(scene);
    bool is_exact = view_is_batch(view) && view->base.desc.no_lod;
    if (load.fewest_meshlets >= limit - limit / 1024)
        return dio_engine_fail(owner->gpu.engine, DIO_ERROR_LIMIT,
                               "the scene has %" PRIu64 " meshlets at its coarsest, past the limit "
                               "of %u: dynamic meshes, lines and points are never simplified",
                               load.fewest_meshlets, limit);
    if (is_exact && load.most_meshlets >= limit - limit / 1024)
        return dio_engine_fail(owner->gpu.engine, DIO_ERROR_LIMIT,
                               "batch: a world has %" PRIu64 " meshlets at full detail, past the "
                               "limit of %u: set allow_lod",
                               load.most_meshlets, limit);
    return scene->mixed_words + (view_is_batch(view) ? scene->unmixed_words : 0) <= MOST_WORDS ||
           dio_engine_fail(owner->gpu.engine, DIO_ERROR_LIMIT,
                           "the characters that %s at once need more than the limit of 2 GiB",
                           view_is_batch(view) ? "play" : "fade, mix or are posed by hand");
}

/* Past 2^24, the GPU's count of meshlets errs high by a ten-thousandth. */
static void fit_worst_case(const store *scene, vulkan_view *view, view_load load) {
    view->instance_capacity =
        (uint32_t)MIN(load.most_meshlets + load.most_meshlets / 1024, instance_limit(scene));
    view->exact_word_capacity = (uint32_t)scene->unmixed_words;
}

static void fit_to_reports(renderer *owner, vulkan_view *view, view_load load) {
    const gpu_counters *report = &view->last_report;
    uint64_t wanted = MIN(MAX(report->instances_wanted, STARTING_INSTANCES), load.most_meshlets);
    uint64_t all_words = owner->scene.unmixed_words;
    uint32_t before = view->instance_capacity;
    view->instance_capacity = fit_capacity(before, MAX(wanted, load.fewest_meshlets),
                                           load.most_meshlets, instance_limit(&owner->scene));
    view->exact_word_capacity = fit_capacity(
        view->exact_word_capacity, MIN(MAX(report->exact_words, STARTING_WORDS), all_words),
        all_words, MOST_WORDS);
    view->shadow_cache.casters_wanted =
        MAX(view->shadow_cache.casters_wanted, report->casters_wanted);
    view->shadow_cache.is_valid &= !report->casters_dropped;
    if (before > 0 && view->instance_capacity > before)
        device_log(&owner->gpu, "view %u: its lists grew to %u meshlets", view->base.id.index,
                   view->instance_capacity);
}

bool view_fit_lists(renderer *owner, vulkan_view *view, draw_record *draw) {
    view_load load = store_view_load(&owner->scene);
    if (!check_limits(owner, view, load)) return false;
    if (view_is_batch(view))
        fit_worst_case(&owner->scene, view, load);
    else
        fit_to_reports(owner, view, load);
    draw->can_grow = view->instance_capacity < instance_limit(&owner->scene) &&
                     view->exact_word_capacity < MOST_WORDS &&
                     view->shadow_cache.casters_wanted < MAX_MESHLET_INSTANCES;
    return true;
}

bool view_ran_short(const vulkan_view *view) {
    const gpu_counters *report = view_report(view);
    return !view_is_batch(view) &&
           (report->instances_wanted > view->instance_capacity ||
            report->exact_words > view->exact_word_capacity || report->casters_dropped);
}
