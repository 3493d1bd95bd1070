#version 460
// Sums the meshlets that the objects in view need to keep their layers apart, by size on screen.
#include "common.glsl"
#define GROUP_SIZE LARGE_GROUP
#include "groups.glsl"
#include "lens.glsl"
#include "visibility.glsl"
#include "choice.glsl"
#include "clearance.glsl"

shared uint group_meshlets[LAYER_BINS];

void count(uint object) {
    uint number = frame.objects.at[object].mesh;
    if (number == 0 || !has_layers(object, frame.meshes.at[number])) return;
    subject it = load_subject(object);
    posed_box box = mesh_box(it.how, it.mesh);
    float allowed = object_allowance(it, box) * frame.detail_errors[0];
    gpu_mesh mesh = it.mesh;
    uint level = level_for_layers(mesh, mesh.level_count - 1, allowed);
    bool is_finer = level + 1 < mesh.level_count && mesh.levels.at[level + 1].error <= allowed;
    if (!is_finer || test_box(PHASE_EARLY, it, box.center, box.extent) == OUTSIDE) return;
    uint meshlets = min(mesh.levels.at[level].meshlet_count, mesh.kept_meshlets);
    atomicAdd(group_meshlets[layer_bin(mesh, allowed)], min(meshlets, LAYER_BUDGET + 1));
}

void main() {
    uint bin = index_in_group();
    if (bin < LAYER_BINS) group_meshlets[bin] = 0;
    barrier();
    if (thread_index() < frame.object_limit) count(thread_index());
    barrier();
    if (bin < LAYER_BINS && group_meshlets[bin] > 0)
        atomicAdd(counts.layer_meshlets[bin], uint64_t(group_meshlets[bin]));
}
