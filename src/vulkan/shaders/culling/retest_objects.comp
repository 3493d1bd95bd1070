#version 460
// Tests the objects that the early phase left out against what it drew.
#define GROUP_SIZE SMALL_GROUP
#include "common/prelude.glsl"
#include "animation/deform.glsl"
#include "common/list_sizes.glsl"
#include "common/workgroup.glsl"
#include "culling/culling.glsl"
#include "culling/draws.glsl"
#include "culling/lod_choice.glsl"
#include "scene/members.glsl"

void main() {
    if (thread_index() >= list_count(DEFERRED_OBJECTS)) return;
    uint member = view.deferred_objects.at[thread_index()], object = seen_object(member);
    culled_object it = load_culled_object(object);
    posed_box box = mesh_box(it.how, it.mesh);
    if (test_box(PHASE_LATE, it, box.center, box.extent) == VISIBLE)
        accept_object(PHASE_LATE, member, object, chosen_level(member, object),
                      view.choices.at[member].first_instance);
}
