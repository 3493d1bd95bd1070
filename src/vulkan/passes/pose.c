/* Gives every character its matrices. A far one points at a baked row, and costs a few
 * instructions. A near one, or one that mixes, is worked out from its curves. A temporal view does
 * it all twice, to know where things were. */
#include "vulkan/frame.h"

void plan_pose(frame *f) {
    const table *tables = f->scene->tables;
    size_t times = f->desc->temporal ? 2 : 1, rows = times * tables[TABLE_POSES].limit;
    if (rows == 0) return;
    /* Half of what geometry may stray; in a still, next to nothing. */
    float share = f->desc->samples > 1 && !f->desc->temporal ? 0.05f : 0.5f;
    uint mixed = (uint)(times * f->scene->mixed_quads);
    f->values.posing = (gpu_posing){.rigs = tables[TABLE_RIGS].records.address,
                                    .clips = tables[TABLE_CLIPS].records.address,
                                    .poses = tables[TABLE_POSES].records.address,
                                    .pose_limit = (uint)tables[TABLE_POSES].limit,
                                    .row_count = (uint)rows,
                                    .mixed_quads = mixed,
                                    .scratch_quads = mixed + f->view->exact_quad_capacity,
                                    .error = share * f->values.detail_errors[0]};
    f->sizes[VIEW_POSE_ROWS] = rows * sizeof(uint64_t);
    f->sizes[VIEW_EXACT_POSES] = rows * sizeof(uint);
    f->sizes[VIEW_POSE_SCRATCH] = f->values.posing.scratch_quads * sizeof(vec4);
}

void pass_pose(frame *f) {
    if (f->values.posing.row_count == 0) return;
    frame_run(f, (program){&shader_choose_pose_comp}, 0,
              DIVIDE_UP(f->values.posing.row_count, SMALL_GROUP));
    queue_compute_barrier(&f->owner->work);
    frame_run_list(f, (program){&shader_evaluate_pose_comp}, 0, LIST(exact_poses));
    frame_end_pass(f, "pose");
}
