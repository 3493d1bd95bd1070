#version 460
// Tests each meshlet of the accepted objects for LOD and visibility.
#pragma many_views(also)
#define ARGUMENT uint phase
#define GROUP_SIZE SMALL_GROUP
#include "common/prelude.glsl"
#include "animation/deform.glsl"
#include "common/list_sizes.glsl"
#include "common/lists.glsl"
#include "common/math.glsl"
#include "common/workgroup.glsl"
#include "culling/clearance.glsl"
#include "culling/culling.glsl"
#include "culling/draws.glsl"
#include "culling/lod_choice.glsl"
#include "scene/members.glsl"

lod_rule rule_for(uint object, culled_object it, gpu_level level) {
    bool with_overlaps =
        counts.lod_step == 0 && has_overlaps(object, it.mesh) &&
        keeps_overlaps(object, it.mesh,
                       object_allowance(cull_camera, it, mesh_box(it.how, it.mesh)) *
                           frame.lod_errors[0]);
    return lod_rule(cull_camera, frame.lod_errors[counts.lod_step], level, with_overlaps);
}

void main() {
    uint work = thread_index(), count = list_count(EXPANSIONS + phase), entry;
    if (work >= list_work(EXPANSIONS + phase)) return;
    SEARCH_LIST(entry, count, work, view.expansions.at[probe].first_work)
    gpu_expansion expansion = view.expansions.at[entry];
    uint member = expansion.member, object = seen_object(member),
         within = work - expansion.first_work;

    culled_object it = load_culled_object(object);
    gpu_level level = chosen_level(member, object);
    gpu_meshlet meshlet = culled_meshlet(it, level.first_meshlet + within);
    if (!is_right_lod(rule_for(object, it, level), it, meshlet)) return;
    uint visibility =
        is_deformed(it.how) ? VISIBLE : test_box(phase, it, meshlet.center, meshlet.extent);
    if (visibility == OUTSIDE || (visibility == HIDDEN && phase == PHASE_LATE)) return;

    uint instance = view.choices.at[member].first_instance + within;
    view.instances.at[instance] = gpu_meshlet_instance(object, level.first_meshlet + within);
    if (visibility == VISIBLE)
        draw_instance(phase, object, instance);
    else
        view.deferred_meshlets.at[list_append_for_threads(DEFERRED_MESHLETS, 1).x] = instance;
}
