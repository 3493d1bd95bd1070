/* Gives every character its skinning matrices. A far one points at a baked palette, and costs a few
 * instructions. A near one, or one that mixes, is worked out from its curves. A temporal view keeps
 * the last draw's palettes, to know where things were. */
#include "vulkan/passes/passes.h"

static void plan_previous_palettes(frame *f) {
    gpu_posing *posing = &f->values.posing;
    f->sizes[BUFFER_PALETTES] *= 2;
    f->sizes[BUFFER_KEPT_PALETTES] = posing->pose_limit * sizeof(gpu_kept_palette);
    if (!f->view->has_history) return;
    const gpu_posing *previous = &f->view->values.posing;
    posing->clip_limit = (uint)f->scene->tables[TABLE_CLIPS].limit;
    posing->previous_scratch = previous->scratch;
    posing->previous_scratch_words = previous->scratch_words;
    posing->previous_pose_limit = previous->pose_limit;
}

/* Half of what geometry may stray, and in a still next to nothing. Many cameras share their poses,
 * so those must suit any. */
static float share_of_lod_error(const frame *f) {
    if (f->has_many_views) return 0;
    return view_is_still(f->view) ? 0.05f : 0.5f;
}

void plan_pose(frame *f) {
    const table *tables = f->scene->tables;
    size_t poses = tables[TABLE_POSES].limit;
    if (poses == 0 || !(f->features & (FEATURES_OF_POSING | FEATURE_SOCKETS))) return;
    uint mixed = (uint)f->scene->mixed_words;
    f->values.posing = (gpu_posing){.rigs = tables[TABLE_RIGS].records.address,
                                    .clips = tables[TABLE_CLIPS].records.address,
                                    .poses = tables[TABLE_POSES].records.address,
                                    .pose_limit = (uint)poses,
                                    .mixed_words = mixed,
                                    .scratch_words = mixed + f->view->exact_word_capacity,
                                    .error = share_of_lod_error(f) * f->values.lod_errors[0]};
    f->sizes[BUFFER_PALETTES] = poses * sizeof(uint64_t);
    f->sizes[BUFFER_EXACT_POSES] = poses * sizeof(uint);
    f->sizes[BUFFER_POSE_SCRATCH] = f->values.posing.scratch_words * sizeof(vec4);
    if (f->desc->temporal) plan_previous_palettes(f);
}

/* A batch poses once, with its first sample of its first cameras. It runs even with no pose, so
 * that its pipelines are ready for the first. */
void pass_pose(frame *f) {
    bool is_posed = f->has_many_views && (f->first_view > 0 || f->values.sample_index > 0);
    if (!(f->features & (FEATURES_OF_POSING | FEATURE_SOCKETS)) || is_posed) return;
    bool has_many_views = f->has_many_views;
    f->has_many_views = false;
    frame_begin_pass(f, "pose");
    frame_run(f, (program){&shader_choose_pose_comp, FEATURE_TAA}, 0,
              DIVIDE_UP(f->values.posing.pose_limit, SMALL_GROUP));
    frame_barrier(f);
    frame_run_list(f, (program){&shader_evaluate_pose_comp}, 0, LIST(exact_poses));
    frame_end_pass(f);
    f->has_many_views = has_many_views;
}
