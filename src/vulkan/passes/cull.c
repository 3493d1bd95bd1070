/* Lists the meshlets to draw. The early phase takes what the last frame's depth does not hide. The
 * late phase tests all the rest against the early phase's depth, so no guess can lose anything. */
#include "vulkan/frame.h"

void pass_cull(frame *f, uint phase) {
    if (phase == PHASE_EARLY) {
        frame_run(f, (program){&shader_cull_objects_comp, FEATURE_BLENDED_MESHES}, 0,
                  DIVIDE_UP(f->values.object_limit, LARGE_GROUP));
    } else {
        frame_run_list(f, (program){&shader_retest_objects_comp, FEATURE_BLENDED_MESHES}, 0,
                       LIST(deferred_objects));
        frame_run_list(f, (program){&shader_retest_meshlets_comp, FEATURE_BLENDED_MESHES}, 0,
                       LIST(deferred_meshlets));
    }
    frame_end_pass(f, "cull_objects");
    frame_run_list(f, (program){&shader_cull_meshlets_comp, FEATURE_BLENDED_MESHES}, phase,
                   PHASE_LIST(expansions, phase));
    frame_end_pass(f, "cull_meshlets");
}
