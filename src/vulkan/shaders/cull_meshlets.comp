#version 460
// Tests each meshlet of the accepted objects for detail and visibility.
#define ARGUMENT uint phase
#include "common.glsl"
#define GROUP_SIZE SMALL_GROUP
#include "groups.glsl"
#include "lens.glsl"
#include "visibility.glsl"
#include "choice.glsl"
#include "clearance.glsl"
#include "draws.glsl"

// Never stricter than the object's own choice, which left out the finer levels. A deformed mesh has
// left its groups' spheres, so it keeps to that choice all over.
bool is_fine_enough(subject it, uint group_number, gpu_level level, bool with_layers) {
    gpu_detail_group group = it.mesh.groups.at[group_number];
    float allowed = error_allowance(it.placement, group.center, group.radius) *
                    frame.detail_errors[counts.detail_step];
    if (with_layers && group.layer_error > max(allowed, level.layer_error)) return false;
    return group.error <= level.error || (!is_deformed(it.how) && group.error <= allowed);
}

bool is_right_detail(uint object, subject it, gpu_meshlet meshlet, gpu_level level) {
    bool with_layers =
        counts.detail_step == 0 && has_layers(object, it.mesh) &&
        keeps_layers(object, it.mesh,
                     object_allowance(it, mesh_box(it.how, it.mesh)) * frame.detail_errors[0]);
    if (meshlet.replaced_by != NO_DETAIL_GROUP &&
        is_fine_enough(it, meshlet.replaced_by, level, with_layers))
        return false;
    return meshlet.made_by == NO_DETAIL_GROUP ||
           is_fine_enough(it, meshlet.made_by, level, with_layers);
}

void main() {
    uint work = thread_index(), count = list_count(EXPANSIONS + phase), entry;
    if (work >= list_work(EXPANSIONS + phase)) return;
    SEARCH_LIST(entry, count, work, frame.expansions.at[probe].first_work)
    gpu_expansion expansion = frame.expansions.at[entry];
    uint object = expansion.object, within = work - expansion.first_work;

    subject it = load_subject(object);
    gpu_level level = chosen_level(object);
    gpu_meshlet meshlet = it.mesh.meshlets.at[level.first_meshlet + within];
    if (!is_right_detail(object, it, meshlet, level)) return;
    uint visibility =
        is_deformed(it.how) ? VISIBLE : test_box(phase, it, meshlet.center, meshlet.extent);
    if (visibility == OUTSIDE || (visibility == HIDDEN && phase == PHASE_LATE)) return;

    uint slot = frame.choices.at[object].first_slot + within;
    frame.slots.at[slot] = gpu_slot(object, level.first_meshlet + within);
    if (visibility == VISIBLE)
        draw_slot(phase, object, slot);
    else
        frame.deferred_meshlets.at[list_append_for_threads(DEFERRED_MESHLETS, 1).x] = slot;
}
