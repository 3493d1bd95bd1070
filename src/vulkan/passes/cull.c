/* Picks each object's detail level, numbers those levels' meshlets as slots, and lists the ones to
 * draw. The early phase takes what the last frame's depth does not hide. The late phase tests all
 * the rest against the early phase's depth, so no guess can lose anything. */
#include "vulkan/frame.h"

static program culling(const frame *f, const shader *code) {
    uint32_t features = FEATURES_OF_DEFORMING | FEATURE_SOCKETS | FEATURE_CASTING;
    features |= f->features & FEATURE_CASTING ? 0 : FEATURE_BLENDED_MESHES | FEATURE_OUTLINES;
    /* Overrides matter here only through the flags that these features read. */
    if (f->features & features & (FEATURE_CASTING | FEATURE_BLENDED_MESHES | FEATURE_OUTLINES))
        features |= FEATURE_OVERRIDES;
    return (program){code, features};
}

static size_t object_groups(const frame *f) {
    return DIVIDE_UP(f->values.object_limit, LARGE_GROUP);
}

void pass_choose_detail(frame *f) {
    if (f->scene->has_layers && f->scene->most_meshlets > LAYER_BUDGET &&
        !(f->features & FEATURE_CASTING)) {
        frame_run(f, culling(f, &shader_count_layers_comp), 0, object_groups(f));
        queue_compute_barrier(&f->owner->work);
    }
    frame_run(f, culling(f, &shader_choose_detail_comp), 0, object_groups(f));
    queue_compute_barrier(&f->owner->work);
    frame_run(f, (program){&shader_assign_slots_comp}, 0, 1);
    frame_end_pass(f, "choose_detail");
}

void pass_cull(frame *f, uint phase) {
    if (phase == PHASE_EARLY) {
        frame_run(f, culling(f, &shader_cull_objects_comp), 0, object_groups(f));
    } else {
        frame_run_list(f, culling(f, &shader_retest_objects_comp), 0, LIST(deferred_objects));
        frame_run_list(f, culling(f, &shader_retest_meshlets_comp), 0, LIST(deferred_meshlets));
    }
    frame_end_pass(f, "cull_objects");
    frame_run_list(f, culling(f, &shader_cull_meshlets_comp), phase, PHASE_LIST(expansions, phase));
    frame_end_pass(f, "cull_meshlets");
}
