#version 460
// For each object: is it in view, was it hidden, and which level does it need at each detail step?
#include "common.glsl"
#define GROUP_SIZE LARGE_GROUP
#include "groups.glsl"
#include "lens.glsl"
#include "visibility.glsl"
#include "choice.glsl"
#include "clearance.glsl"

shared uint group_meshlets[DETAIL_STEPS];

uint choose(uint object, out uvec4 meshlets) {
    meshlets = uvec4(0);
    if (frame.objects.at[object].mesh == 0) return 0;
    subject it = load_subject(object);
    gpu_mesh mesh = it.mesh;
    if (mesh.level_count == 0) return 0;
    posed_box box = mesh_box(it.how, mesh);
    uint choice = test_box(PHASE_EARLY, it, box.center, box.extent);
    if (choice == OUTSIDE) return 0;

    float allowance = object_allowance(it, box);
    uint level = mesh.level_count - 1;
    [[unroll]] for (int detail_step = int(DETAIL_STEPS) - 1; detail_step >= 0; detail_step--) {
        float allowed = allowance * frame.detail_errors[detail_step];
        if (detail_step < DETAIL_STEPS - 1)
            while (level > 0 && mesh.levels.at[level].error > allowed) level--;
        if (detail_step == 0 && keeps_layers(object, mesh, allowed))
            level = level_for_layers(mesh, level, allowed);
        meshlets[detail_step] = mesh.levels.at[level].meshlet_count;
        choice = choice << LEVEL_BITS | level;
    }
    return choice;
}

void main() {
    uint object = thread_index();
    if (index_in_group() < DETAIL_STEPS) group_meshlets[index_in_group()] = 0;
    barrier();
    uvec4 meshlets = uvec4(0);
    if (object < frame.object_limit) frame.choices.at[object].levels = choose(object, meshlets);
    meshlets = subgroupAdd(meshlets);
    if (subgroupElect()) {
        [[unroll]] for (uint i = 0; i < DETAIL_STEPS; i++) {
            atomicAdd(group_meshlets[i], meshlets[i]);
        }
    }
    barrier();
    if (index_in_group() == 0 && object < frame.object_limit)
        frame.group_slots.at[group_index()] =
            uvec4(group_meshlets[0], group_meshlets[1], group_meshlets[2], group_meshlets[3]);
}
