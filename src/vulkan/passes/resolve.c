/* Blends what is see-through over the opaque light, and turns the result into the picture. */
#include "vulkan/frame.h"

void pass_resolve(frame *f) {
    uint32_t features = FEATURES_OF_BLENDING | FEATURE_GRID;
    if (f->features & FEATURE_BLENDED_MESHES) features |= FEATURES_OF_SHADING;
    if (f->features & FEATURE_BILLBOARDS) features |= FEATURE_LIGHTS;
    frame_run(f, (program){&shader_resolve_comp, features}, 0, frame_tiles(f));
    frame_end_pass(f, "resolve");
}
