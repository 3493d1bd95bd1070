/* Turns light into the picture. */
#include "vulkan/frame.h"

void pass_resolve(frame *f) {
    frame_run(f, (program){&shader_resolve_comp}, 0, frame_tiles(f));
    frame_end_pass(f, "resolve");
}
