#version 460
// Sums the meshlets that the objects in view need to keep their layers apart, by size on screen.
#pragma many_views(also)
#define GROUP_SIZE OBJECT_GROUP(IS_ONE_OF_MANY)
#include "common/prelude.glsl"
#include "animation/deform.glsl"
#include "common/workgroup.glsl"
#include "culling/clearance.glsl"
#include "culling/culling.glsl"
#include "culling/lod_choice.glsl"
#include "scene/members.glsl"

shared uint group_meshlets[OVERLAP_BINS];

void count(uint object) {
    gpu_object record = frame.objects.at[object];
    if (!is_drawn_here(record) || !has_overlaps(object, frame.meshes.at[record.mesh])) return;
    culled_object it = load_culled_object(object);
    posed_box box = mesh_box(it.how, it.mesh);
    float allowed = object_allowance(cull_camera, it, box) * frame.lod_errors[0];
    gpu_mesh mesh = it.mesh;
    uint level = level_for_overlaps(mesh, mesh.level_count - 1, allowed);
    bool is_finer = level + 1 < mesh.level_count && mesh.levels.at[level + 1].error <= allowed;
    if (!is_finer || test_box(PHASE_EARLY, it, box.center, box.extent) == OUTSIDE) return;
    uint meshlets = min(mesh.levels.at[level].meshlet_count, mesh.kept_meshlets);
    atomicAdd(group_meshlets[overlap_bin(mesh, allowed)], min(meshlets, OVERLAP_BUDGET + 1));
}

void main() {
    uint bin = index_in_group();
    if (bin < OVERLAP_BINS) group_meshlets[bin] = 0;
    barrier();
    if (thread_index() < view.objects_seen.count) count(seen_object(thread_index()));
    barrier();
    if (bin < OVERLAP_BINS && group_meshlets[bin] > 0)
        atomicAdd(counts.overlap_meshlets[bin], uint64_t(group_meshlets[bin]));
}
