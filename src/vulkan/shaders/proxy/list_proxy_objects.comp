#version 460
// Lists the objects that are large enough for the proxy scene, with the LOD of each.
#define ARGUMENT uint attempt
#define GROUP_SIZE LARGE_GROUP
#include "common/prelude.glsl"
#include "common/workgroup.glsl"
#include "culling/culling.glsl"
#include "culling/lod_choice.glsl"
#include "proxy/building.glsl"
#include "scene/members.glsl"

// That of the last build, or the one before if that had room to spare.
uint first_round() {
    gpu_proxy_state last = proxy.state.at[0];
    uint has_room = uint(4 * last.triangle_count < proxy.triangle_capacity);
    return max(last.last_round, has_room) - has_room;
}

void main() {
    const float LEAST_RADIUS = 2; // errors
    if (thread_index() == 0) proxy.counters.at[0].first_round = first_round();
    if (attempt != first_round() && (attempt == 0 || !has_overflowed(attempt - 1))) return;
    if (thread_index() >= view.objects_seen.count) return;
    uint index = seen_object(thread_index());
    gpu_object object = frame.objects.at[index];
    if (object.mesh == 0 || (object.layers & (view.layers | view.shadow_layers)) == 0) return;
    culled_object it = load_culled_object(index);
    gpu_mesh mesh = it.mesh;
    if (mesh.level_count == 0 || mesh.topology != TOPOLOGY_TRIANGLES || it.cut == CUT_AWAY ||
        (it.flags & MATERIAL_CATCHES_SHADOW) != 0)
        return;
    posed_box box = mesh_box(it.how, mesh);
    float allowed = object_allowance(proxy_camera(), it, box) * round_error(attempt);
    if (length(box.extent) < LEAST_RADIUS * allowed * box.stretch) return;

    uint level = coarsest_level(it, mesh.level_count - 1, allowed),
         work = mesh.levels.at[level].meshlet_count;
    // What cannot be simplified gives way, the largest first, lest it crowd out the walls.
    if (mesh.level_count == 1 &&
        work > max(proxy.triangle_capacity / MESHLET_TRIANGLES >> attempt, SMALL_GROUP))
        return;
    uvec2 at = list_append(object_list(attempt), work);
    if (at.x >= proxy.meshlet_capacity) return;
    proxy.objects.at[at.x] = gpu_proxy_object(index, level, at.y);
    list_grow_dispatch(object_list(attempt), divide_up(at.y, SMALL_GROUP),
                       divide_up(at.y + work, SMALL_GROUP));
}
