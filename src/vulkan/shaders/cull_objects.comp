#version 460
// Gives each object in view its slots, and passes it on or leaves it for the late phase.
#include "common.glsl"
#define GROUP_SIZE LARGE_GROUP
#include "groups.glsl"
#include "lens.glsl"
#include "visibility.glsl"
#include "choice.glsl"
#include "draws.glsl"
#include "objects.glsl"

void main() {
    uint object = thread_index();
    uint visibility = OUTSIDE;
    if (object < frame.object_limit)
        visibility = choice_visibility(frame.choices.at[object].levels);
    gpu_level level = gpu_level(0, 0, 0, 0);
    if (visibility != OUTSIDE) level = chosen_level(object);
    uint all, first_slot = group_prefix_sum(level.meshlet_count, all);
    if (visibility == OUTSIDE) return;

    first_slot += frame.group_slots.at[group_index()].x;
    frame.choices.at[object].first_slot = first_slot;
    if (visibility == VISIBLE)
        accept_object(PHASE_EARLY, object, level, first_slot);
    else
        frame.deferred_objects.at[list_append_for_threads(DEFERRED_OBJECTS, 1).x] = object;
}
