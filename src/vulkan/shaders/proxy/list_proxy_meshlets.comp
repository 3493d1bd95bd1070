#version 460
// Lists the meshlets of those objects that are at the right LOD, and numbers their triangles.
#define ARGUMENT uint attempt
#define GROUP_SIZE SMALL_GROUP
#include "common/prelude.glsl"
#include "common/workgroup.glsl"
#include "culling/culling.glsl"
#include "culling/lod_choice.glsl"
#include "proxy/building.glsl"

void main() {
    uvec2 totals = list_totals(object_list(attempt));
    uint work = thread_index(), count = min(totals.x, proxy.meshlet_capacity), entry;
    if (work >= totals.y) return;
    SEARCH_LIST(entry, count, work, proxy.objects.at[probe].first_work)
    gpu_proxy_object listed = proxy.objects.at[entry];
    culled_object it = load_culled_object(listed.object);
    gpu_mesh mesh = it.mesh;
    gpu_level level = mesh.levels.at[listed.level];
    if (work - listed.first_work >= level.meshlet_count) return; // of an object that did not fit

    uint number = level.first_meshlet + work - listed.first_work;
    gpu_meshlet meshlet = mesh.meshlets.at[number];
    if (!is_right_lod(lod_rule(proxy_camera(), round_error(attempt), level, false), it, meshlet))
        return;
    uvec2 at = list_append(meshlet_list(attempt), meshlet.triangle_count);
    if (at.x < proxy.meshlet_capacity)
        proxy.meshlets.at[at.x] = gpu_proxy_meshlet(listed.object, number, at.y);
    float reach = subgroupMax(
        length(relative_from_object(proxy_camera(), it.transform) * vec4(meshlet.center, 1)) +
        length(meshlet.extent) * largest_stretch(it.transform));
    if (subgroupElect()) atomicMax(proxy.counters.at[0].reach[attempt], floatBitsToUint(reach));
}
