#version 460
// Lists the objects whose edges may show, with a unit of work for each group's worth of them.
#define GROUP_SIZE LARGE_GROUP
#include "common/prelude.glsl"
#include "common/lists.glsl"
#include "common/workgroup.glsl"
#include "engineering/edges.glsl"
#include "scene/members.glsl"

void main() {
    if (thread_index() >= view.objects_seen.count) return;
    uint object = seen_object(thread_index());
    if (!is_drawn_here(frame.objects.at[object])) return;
    culled_object it = load_culled_object(object);
    if (it.mesh.level_count == 0 || it.mesh.edge_count == 0 || it.cut == CUT_AWAY ||
        (it.flags & (MATERIAL_CUTOUT | MATERIAL_CATCHES_SHADOW)) != 0)
        return;
    posed_box box = mesh_box(it.how, it.mesh);
    screen_rect rect = edges_rect(it, box);
    if (!is_in_view(rect) || edges_strength(it, box) == 0) return;
    if (style.hidden == HIDDEN_REMOVED && frame_has(FRAME_CULL_BLENDED) && is_behind_hiz(rect))
        return;
    uint groups = divide_up(it.mesh.edge_count, SMALL_GROUP);
    uvec2 at = list_append(EDGE_OBJECTS, groups);
    view.expansions.at[at.x] = gpu_expansion(thread_index(), at.y);
    list_grow_dispatch(EDGE_OBJECTS, at.y, at.y + groups);
}
