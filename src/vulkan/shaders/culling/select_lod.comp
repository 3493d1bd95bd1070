#version 460
// For each object: is it in view, was it hidden, and which level does it need at each LOD step?
#pragma many_views(also)
#define GROUP_SIZE OBJECT_GROUP(IS_ONE_OF_MANY)
#include "common/prelude.glsl"
#include "animation/deform.glsl"
#include "common/workgroup.glsl"
#include "culling/clearance.glsl"
#include "culling/culling.glsl"
#include "culling/instances.glsl"
#include "culling/lod_choice.glsl"
#include "scene/members.glsl"

shared uvec4 group_meshlets; // by LOD step

uint choose(uint object, out uvec4 meshlets) {
    meshlets = uvec4(0);
    if (!is_drawn_here(frame.objects.at[object])) return 0;
    culled_object it = load_culled_object(object);
    gpu_mesh mesh = it.mesh;
    if (mesh.level_count == 0) return 0;
    posed_box box = mesh_box(it.how, mesh);
    uint choice = test_box(PHASE_EARLY, it, box.center, box.extent);
    if (choice == OUTSIDE) return 0;

    float allowance = object_allowance(cull_camera, it, box);
    uint level = mesh.level_count - 1;
    [[unroll]] for (int lod_step = int(LOD_STEPS) - 1; lod_step >= 0; lod_step--) {
        float allowed = allowance * frame.lod_errors[lod_step];
        if (lod_step < LOD_STEPS - 1) level = coarsest_level(it, level, allowed);
        if (lod_step == 0 && keeps_overlaps(object, mesh, allowed))
            level = level_for_overlaps(mesh, level, allowed);
        meshlets[lod_step] = mesh.levels.at[level].meshlet_count;
        choice = choice << LEVEL_BITS | level;
    }
    return choice;
}

void main() {
    uint member = thread_index();
    if (index_in_group() == 0) group_meshlets = uvec4(0);
    barrier();
    uvec4 meshlets = uvec4(0);
    if (member < view.objects_seen.count)
        view.choices.at[member].levels = IS_ONE_OF_MANY && member < view.first_object
                                             ? 0
                                             : choose(seen_object(member), meshlets);
    meshlets = subgroupAdd(meshlets);
    if (subgroupElect()) {
        [[unroll]] for (uint i = 0; i < LOD_STEPS; i++) {
            atomicAdd(group_meshlets[i], meshlets[i]);
        }
    }
    barrier();
    if (index_in_group() == 0 && member < view.objects_seen.count)
        view.group_instances.at[group_index()] = group_meshlets;
    if (!IS_ONE_OF_MANY || group_count() > 1) return;
    memoryBarrierBuffer();
    barrier();
    assign_instances();
}
