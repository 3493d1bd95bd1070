#version 460
// Tests the objects that the early phase left out against what it drew.
#include "common.glsl"
#define GROUP_SIZE SMALL_GROUP
#include "groups.glsl"
#include "lens.glsl"
#include "visibility.glsl"
#include "choice.glsl"
#include "draws.glsl"
#include "objects.glsl"

void main() {
    if (thread_index() >= list_count(DEFERRED_OBJECTS)) return;
    uint object = frame.deferred_objects.at[thread_index()];
    subject it = load_subject(object);
    posed_box box = mesh_box(it.how, it.mesh);
    if (test_box(PHASE_LATE, it, box.center, box.extent) == VISIBLE)
        accept_object(PHASE_LATE, object, chosen_level(object),
                      frame.choices.at[object].first_slot);
}
