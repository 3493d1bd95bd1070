#version 460
// Gives each object in view its meshlet instances, and passes it on or leaves it for the late
// phase.
#pragma many_views(also)
#define GROUP_SIZE OBJECT_GROUP(IS_ONE_OF_MANY)
#include "common/prelude.glsl"
#include "common/list_sizes.glsl"
#include "common/lists.glsl"
#include "common/workgroup.glsl"
#include "culling/culling.glsl"
#include "culling/draws.glsl"
#include "culling/lod_choice.glsl"
#include "scene/members.glsl"

void main() {
    uint member = thread_index(), object;
    uint visibility = OUTSIDE;
    if (member < view.objects_seen.count)
        visibility = choice_visibility(view.choices.at[member].levels);
    gpu_level level = gpu_level(0, 0, 0, 0);
    if (visibility != OUTSIDE) {
        object = seen_object(member);
        level = chosen_level(member, object);
    }
    uint all, first_instance = group_prefix_sum(level.meshlet_count, all);
    if (visibility == OUTSIDE) return;

    first_instance += view.group_instances.at[group_index()].x;
    view.choices.at[member].first_instance = first_instance;
    if (visibility == VISIBLE)
        accept_object(PHASE_EARLY, member, object, level, first_instance);
    else
        view.deferred_objects.at[list_append_for_threads(DEFERRED_OBJECTS, 1).x] = member;
}
