#version 460
// Tests the meshlets that the early phase left out against what it drew.
#define GROUP_SIZE SMALL_GROUP
#include "common/prelude.glsl"
#include "common/list_sizes.glsl"
#include "common/workgroup.glsl"
#include "culling/culling.glsl"
#include "culling/draws.glsl"

void main() {
    if (thread_index() >= list_count(DEFERRED_MESHLETS)) return;
    uint instance = view.deferred_meshlets.at[thread_index()];
    gpu_meshlet_instance part = view.instances.at[instance];
    culled_object it = load_culled_object(part.object);
    gpu_meshlet meshlet = culled_meshlet(it, part.meshlet);
    if (test_box(PHASE_LATE, it, meshlet.center, meshlet.extent) == VISIBLE)
        draw_instance(PHASE_LATE, part.object, instance);
}
