/* Picks each object's detail level, and numbers the meshlets of those levels as slots. */
#include "vulkan/frame.h"

void pass_choose_detail(frame *f) {
    frame_run(f, (program){&shader_choose_detail_comp}, 0,
              DIVIDE_UP(f->values.object_limit, LARGE_GROUP));
    queue_compute_barrier(&f->owner->work);
    frame_run(f, (program){&shader_assign_slots_comp}, 0, 1);
    frame_end_pass(f, "choose_detail");
}
