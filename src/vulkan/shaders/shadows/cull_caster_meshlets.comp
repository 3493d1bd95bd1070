#version 460
// Lists the casters' meshlets that reach dirty pages. The list of draws holds the map of each.
#define GROUP_SIZE SMALL_GROUP
#include "common/prelude.glsl"
#include "common/lists.glsl"
#include "common/workgroup.glsl"
#include "culling/culling.glsl"
#include "culling/draws.glsl"
#include "culling/lod_choice.glsl"
#include "shadows/dirty_maps.glsl"

bool is_in_range(uint slot, gpu_transform transform, gpu_meshlet meshlet) {
    vec3 center = relative_from_object(dirty_camera(slot), transform) * vec4(meshlet.center, 1),
         extent = mat3(abs(transform.axis_x), abs(transform.axis_y), abs(transform.axis_z)) *
                  meshlet.extent;
    return view.camera.orthographic != 0 ||
           length(max(abs(center) - extent, 0)) < dirty_map(slot).projection.range;
}

void main() {
    uint work = thread_index(), count = min(list_count(EXPANSIONS), paging.caster_capacity), entry;
    if (work >= list_work(EXPANSIONS)) return;
    SEARCH_LIST(entry, count, work, paging.casters.at[probe].first_work)
    gpu_caster caster = paging.casters.at[entry];
    uint slot = caster.map_and_level >> LEVEL_BITS, within = work - caster.first_work;
    culled_object it = load_culled_object(caster.object);
    gpu_mesh mesh = it.mesh;
    gpu_level level = mesh.levels.at[choice_level(caster.map_and_level, 0)];
    if (within >= level.meshlet_count) return; // it belongs to a caster that did not fit

    gpu_meshlet meshlet = culled_meshlet(it, level.first_meshlet + within);
    if (!is_right_lod(lod_rule(lod_camera(slot), frame.lod_errors[0], level, false), it, meshlet))
        return;
    if (!is_deformed(it.how) && level.meshlet_count > 1 &&
        !(is_in_range(slot, it.transform, meshlet) &&
          box_meets_dirty_pages(slot, clip_from_object(dirty_camera(slot), it.transform),
                                meshlet.center, meshlet.extent)))
        return;
    uint at = list_append(DRAWS, 0).x;
    if (!has_room_for_caster(at)) return;
    view.instances.at[at] = gpu_meshlet_instance(caster.object, level.first_meshlet + within);
    view.draws.at[at] = slot;
    list_grow_dispatch(DRAWS, raster_groups(at), raster_groups(at + 1));
}
