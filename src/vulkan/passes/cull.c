/* Selects each object's LOD, numbers the instances of that LOD's meshlets, and lists the ones to
 * draw. Occlusion culling has two phases (Haar and Aaltonen, GPU-Driven Rendering Pipelines, 2015).
 * The early one takes what the last frame's Hi-Z does not hide. The late one tests all the rest
 * against the early one's depth, so no guess can lose anything. */
#include "vulkan/passes/passes.h"

static program culling(const frame *f, const shader *code) {
    feature_set features =
        FEATURES_OF_DEFORMING | FEATURE_SOCKETS | FEATURE_SHADOW_PASS | FEATURE_SECTIONS;
    features |= f->features & FEATURE_SHADOW_PASS
                    ? 0
                    : FEATURE_BLENDED_MESHES | FEATURE_OUTLINES | FEATURE_POINTS;
    /* Overrides matter here only through the flags that these features read. */
    if (f->features & features &
        (FEATURE_SHADOW_PASS | FEATURE_BLENDED_MESHES | FEATURE_OUTLINES | FEATURE_SECTIONS))
        features |= FEATURE_OVERRIDES;
    return (program){code, features};
}

static size_t object_groups(const frame *f) {
    return DIVIDE_UP(f->load.objects, OBJECT_GROUP(f->has_many_views));
}

void pass_select_lod(frame *f) {
    frame_begin_pass(f, "select_lod");
    if ((f->takes_every_turn ||
         (f->scene->has_overlaps && f->load.most_meshlets > OVERLAP_BUDGET)) &&
        f->values.lod_errors[0] > 0 && !(f->features & FEATURE_SHADOW_PASS)) {
        frame_run(f, culling(f, &shader_count_clearance_comp), 0, object_groups(f));
        frame_barrier(f);
    }
    frame_run(f, culling(f, &shader_select_lod_comp), 0, object_groups(f));
    if (!f->has_many_views || object_groups(f) != 1) {
        frame_barrier(f);
        frame_run(f, (program){&shader_assign_instances_comp}, 0, 1);
    }
    frame_end_pass(f);
}

void pass_cull(frame *f, uint phase) {
    frame_begin_pass(f, "cull_objects");
    if (phase == PHASE_EARLY) {
        frame_run(f, culling(f, &shader_cull_objects_comp), 0, object_groups(f));
    } else {
        frame_run_list(f, culling(f, &shader_retest_objects_comp), 0, LIST(deferred_objects));
        frame_run_list(f, culling(f, &shader_retest_meshlets_comp), 0, LIST(deferred_meshlets));
    }
    frame_end_pass(f);
    frame_begin_pass(f, "cull_meshlets");
    frame_run_list(f, culling(f, &shader_cull_meshlets_comp), phase, PHASE_LIST(expansions, phase));
    frame_end_pass(f);
}
