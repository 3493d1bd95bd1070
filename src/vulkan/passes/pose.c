/* Gives every character its matrices. A far one points at a baked row, and costs a few
 * instructions. A near one, or one that mixes, is worked out from its curves. A temporal view keeps
 * the last draw's rows, to know where things were. */
#include "vulkan/frame.h"

static void plan_past_rows(frame *f) {
    gpu_posing *posing = &f->values.posing;
    f->sizes[VIEW_POSE_ROWS] *= 2;
    f->sizes[VIEW_KEPT_ROWS] = posing->pose_limit * sizeof(gpu_kept_row);
    if (!f->view->has_past) return;
    const gpu_posing *past = &f->view->values.posing;
    posing->clip_limit = (uint)f->scene->tables[TABLE_CLIPS].limit;
    posing->past_scratch = past->scratch;
    posing->past_scratch_quads = past->scratch_quads;
    posing->past_pose_limit = past->pose_limit;
}

void plan_pose(frame *f) {
    const table *tables = f->scene->tables;
    size_t rows = tables[TABLE_POSES].limit;
    if (rows == 0) return;
    /* Half of what geometry may stray; in a still, next to nothing. */
    float share = f->desc->samples > 1 && !f->desc->temporal ? 0.05f : 0.5f;
    uint mixed = (uint)f->scene->mixed_quads;
    f->values.posing = (gpu_posing){.rigs = tables[TABLE_RIGS].records.address,
                                    .clips = tables[TABLE_CLIPS].records.address,
                                    .poses = tables[TABLE_POSES].records.address,
                                    .pose_limit = (uint)rows,
                                    .mixed_quads = mixed,
                                    .scratch_quads = mixed + f->view->exact_quad_capacity,
                                    .error = share * f->values.detail_errors[0]};
    f->sizes[VIEW_POSE_ROWS] = rows * sizeof(uint64_t);
    f->sizes[VIEW_EXACT_POSES] = rows * sizeof(uint);
    f->sizes[VIEW_POSE_SCRATCH] = f->values.posing.scratch_quads * sizeof(vec4);
    if (f->desc->temporal) plan_past_rows(f);
}

void pass_pose(frame *f) {
    if (f->values.posing.pose_limit == 0) return;
    frame_run(f, (program){&shader_choose_pose_comp, FEATURE_TEMPORAL}, 0,
              DIVIDE_UP(f->values.posing.pose_limit, SMALL_GROUP));
    queue_compute_barrier(&f->owner->work);
    frame_run_list(f, (program){&shader_evaluate_pose_comp}, 0, LIST(exact_poses));
    frame_end_pass(f, "pose");
}
