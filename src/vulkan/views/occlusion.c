#include "vulkan/views/occlusion.h"

static bool culling_pays(const gpu_counters *report, const dio_view_desc *desc) {
    /* Of building Hi-Z, on lavapipe. On a GPU it takes fewer. */
    enum { PIXELS_WORTH_A_TRIANGLE = 32 };
    double hidden = (double)report->instances_wanted / MAX(meshlets_drawn(report), 1) - 1;
    return hidden > 0.5 || hidden * (double)report->triangles_drawn * PIXELS_WORTH_A_TRIANGLE >
                               (double)desc->width * desc->height;
}

/* What is blended is not counted, so with any of that it never pauses. */
void view_pace_occlusion(const store *scene, vulkan_view *view, draw_record *draw) {
    enum { DRAWS_TO_SETTLE = 3, DRAWS_OF_PAUSE = 60 };
    const gpu_counters *report = &view->last_report;
    bool may_pause =
        !view->base.desc.freeze_culling && !(store_features(scene) & FEATURES_OF_BLENDING);
    if (view->culled_draws < 0 &&
        (!may_pause || report->instances_wanted / 2 > view->instances_when_judged))
        view->culled_draws = -1;
    if (view->culled_draws > 0 && may_pause && view->draws[view->latest].shows_gain &&
        !culling_pays(report, &view->rendered)) {
        view->culled_draws = -DRAWS_OF_PAUSE;
        view->instances_when_judged = report->instances_wanted;
    }
    view->culled_draws = MIN(view->culled_draws + 1, DRAWS_TO_SETTLE);
    draw->shows_gain = view->culled_draws == DRAWS_TO_SETTLE;
}
