#version 460
// Tests the meshlets that the early phase left out against what it drew.
#include "common.glsl"
#define GROUP_SIZE SMALL_GROUP
#include "groups.glsl"
#include "lens.glsl"
#include "visibility.glsl"
#include "draws.glsl"

void main() {
    if (thread_index() >= list_count(DEFERRED_MESHLETS)) return;
    uint slot = frame.deferred_meshlets.at[thread_index()];
    gpu_slot part = frame.slots.at[slot];
    subject it = load_subject(part.object);
    gpu_meshlet meshlet = it.mesh.meshlets.at[part.meshlet];
    if (test_box(PHASE_LATE, it, meshlet.center, meshlet.extent) == VISIBLE)
        draw_slot(PHASE_LATE, part.object, slot);
}
