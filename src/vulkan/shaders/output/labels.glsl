// What a texel of the visibility buffer shows, and how far away.
#ifndef OUTPUT_LABELS_GLSL
#define OUTPUT_LABELS_GLSL

#include "common/prelude.glsl"
#include "common/visibility_buffer.glsl"

bool is_billboard_id(uint64_t depth_id) {
    return frame.blending.billboard_limit + frame.particles.count > 0 &&
           id_of(depth_id) >= ITEM_BILLBOARD;
}

// An object's index, or ITEM_BILLBOARD plus a billboard's. Zero for nothing.
uint owner_of(uint64_t depth_id) {
    if (depth_id == 0) return 0;
    return is_billboard_id(depth_id) ? id_of(depth_id) : instance_of(id_of(depth_id)).object;
}

// The CPU keeps those of billboards.
uint owner_generation(uint owner) {
    return owner != 0 && owner < ITEM_BILLBOARD ? frame.objects.at[owner].generation : 0;
}

// Metres along the view axis, or infinity for nothing.
float metric_depth(uint64_t depth_id) {
    const uint INFINITE = 0x7F800000u;
    return depth_id != 0 ? distance_from_depth(depth_of(depth_id), view.camera.orthographic != 0)
                         : uintBitsToFloat(INFINITE);
}

// For a batch, as far as this sample is to give them.
void write_labels(uint index, uint64_t depth_id) {
    if (!IS_ONE_OF_MANY) return;
    if (frame_has(FRAME_WRITES_DEPTHS)) view.depths.at[index] = metric_depth(depth_id);
    if (frame_has(FRAME_WRITES_IDS)) view.ids.at[index] = owner_of(depth_id);
}

#endif
