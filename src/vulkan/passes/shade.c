/* Turns the visibility buffer into light. */
#include "vulkan/frame.h"

void pass_shade(frame *f) {
    frame_run(f, (program){&shader_shade_comp, FEATURES_OF_SHADING}, 0, frame_tiles(f));
    frame_end_pass(f, "shade");
}
