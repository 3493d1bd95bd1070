#version 460
// Tests each meshlet of the accepted objects for detail and visibility.
#include "common.glsl"
#define GROUP_SIZE SMALL_GROUP
#include "groups.glsl"
#include "lens.glsl"
#include "visibility.glsl"
#include "choice.glsl"
#include "draws.glsl"

layout(push_constant) uniform arguments {
    uint phase;
};

// Never stricter than the object's own choice, which left out the finer levels.
bool is_fine_enough(gpu_detail_group group, gpu_placement placement, gpu_level level) {
    float allowed = error_allowance(placement, group.center, group.radius) *
                    frame.detail_errors[counts.detail_step];
    return group.error <= max(allowed, level.error);
}

bool is_right_detail(gpu_mesh mesh, gpu_meshlet meshlet, gpu_placement placement, gpu_level level) {
    if (meshlet.replaced_by != NO_DETAIL_GROUP &&
        is_fine_enough(mesh.groups.at[meshlet.replaced_by], placement, level))
        return false;
    return meshlet.made_by == NO_DETAIL_GROUP ||
           is_fine_enough(mesh.groups.at[meshlet.made_by], placement, level);
}

void main() {
    uint work = thread_index(), count = list_count(EXPANSIONS + phase), entry;
    if (work >= list_work(EXPANSIONS + phase)) return;
    SEARCH_LIST(entry, count, work, frame.expansions.at[probe].first_work)
    gpu_expansion expansion = frame.expansions.at[entry];
    uint object = expansion.object, within = work - expansion.first_work;

    gpu_mesh mesh = frame.meshes.at[frame.objects.at[object].mesh];
    gpu_placement placement = frame.placements.at[object];
    gpu_level level = chosen_level(object);
    gpu_meshlet meshlet = mesh.meshlets.at[level.first_meshlet + within];
    if (!is_right_detail(mesh, meshlet, placement, level)) return;
    uint visibility = test_box(phase, placement, mesh, meshlet.center, meshlet.extent);
    if (visibility == OUTSIDE || (visibility == HIDDEN && phase == PHASE_LATE)) return;

    uint slot = frame.choices.at[object].first_slot + within;
    frame.slots.at[slot] = gpu_slot(object, level.first_meshlet + within);
    if (visibility == VISIBLE) draw_slot(phase, object, slot);
    else frame.deferred_meshlets.at[list_append_for_threads(DEFERRED_MESHLETS, 1).x] = slot;
}
