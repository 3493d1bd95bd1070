#version 460
// Lists each object, with its LOD, for each map whose dirty pages it reaches. Where objects are
// few, several threads share out the maps for each.
#define ARGUMENT uint sharers
#define GROUP_SIZE SMALL_GROUP
#include "common/prelude.glsl"
#include "common/lists.glsl"
#include "common/workgroup.glsl"
#include "culling/culling.glsl"
#include "culling/lod_choice.glsl"
#include "scene/members.glsl"
#include "shadows/dirty_maps.glsl"

void try_caster(uint object, uint slot) {
    culled_object it = load_culled_object(object);
    gpu_mesh mesh = it.mesh;
    posed_box box = mesh_box(it.how, mesh);
    if (!box_meets_dirty_pages(slot, clip_from_object(dirty_camera(slot), it.transform), box.center,
                               box.extent))
        return;
    uint level = coarsest_level(it, mesh.level_count - 1,
                                object_allowance(lod_camera(slot), it, box) * frame.lod_errors[0]);
    uvec2 at = list_append_for_threads(EXPANSIONS, mesh.levels.at[level].meshlet_count);
    if (has_room_for_caster(at.x))
        paging.casters.at[at.x] = gpu_caster(object, slot << LEVEL_BITS | level, at.y);
}

void main() {
    uvec2 slots = dirty_slots();
    uint member = group_index() / sharers * GROUP_SIZE + index_in_group();
    if (slots.x == slots.y || member >= view.objects_seen.count) return;
    vec4 sphere = paging.spheres.at[member];
    for (uint slot = slots.x + group_index() % sharers; sphere.w > 0 && slot < slots.y;
         slot += sharers)
        if (sphere_meets_dirty_pages(slot, sphere)) try_caster(seen_object(member), slot);
}
