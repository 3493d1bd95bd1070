#version 460
// Tests each meshlet of the accepted objects for LOD and visibility.
#pragma many_views(also, with_fallback)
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
#include "culling/lod_error.glsl"
#include "scene/members.glsl"

// Never stricter than the object's own choice, which left out the finer levels. A deformed mesh has
// left its groups' spheres, so it keeps to that choice all over.
bool is_fine_enough(culled_object it, uint group_number, gpu_level level, bool with_overlaps) {
    gpu_lod_group group = it.mesh.groups.at[group_number];
    float allowed = error_allowance(it.transform, group.center, group.radius) *
                    frame.lod_errors[counts.lod_step];
    if (with_overlaps && group.overlap_error > max(allowed, level.overlap_error)) return false;
    return group.error <= level.error || (!is_deformed(it.how) && group.error <= allowed);
}

bool is_right_lod(uint object, culled_object it, gpu_meshlet meshlet, gpu_level level) {
    bool with_overlaps =
        counts.lod_step == 0 && has_overlaps(object, it.mesh) &&
        keeps_overlaps(object, it.mesh,
                       object_allowance(it, mesh_box(it.how, it.mesh)) * frame.lod_errors[0]);
    if (meshlet.replaced_by != NO_LOD_GROUP &&
        is_fine_enough(it, meshlet.replaced_by, level, with_overlaps))
        return false;
    return meshlet.made_by == NO_LOD_GROUP ||
           is_fine_enough(it, meshlet.made_by, level, with_overlaps);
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
    gpu_meshlet meshlet = it.mesh.meshlets.at[level.first_meshlet + within];
    if (!is_right_lod(object, it, meshlet, level)) return;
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
