#version 460
// Draws lit billboards into shadow maps. They turn toward the light, so each casts its whole shape.
// Their large triangles go in the late list, as meshes have the early one.
#pragma many_views(also)
#undef LEFT_OUT
#define LEFT_OUT (~(FEATURE_SHADOW_PASS | FEATURES_OF_BILLBOARDS | FEATURE_SURFACE_SHADERS))
#define ARGUMENT uint sharers // see cull_casters.comp
#define GROUP_SIZE SMALL_GROUP
#include "common/prelude.glsl"
#include "common/workgroup.glsl"
#include "culling/screen_bounds.glsl"
#include "raster/fill.glsl"
#include "raster/triangles.glsl"
#include "scene/billboards.glsl"
#include "scene/members.glsl"
#include "scene/transforms.glsl"
#include "shadows/batch_casters.glsl"
#include "shadows/dirty_maps.glsl"

bool load_caster(uint member, uint slot, out billboard one) {
    one = undefined_billboard();
    if (member >= view.billboards_seen.count) return false;
    if (IS_ONE_OF_MANY)
        return load_billboard(seen_billboard(member), NOW, one) &&
               casts_shadows(one, view.layers) &&
               may_shade_view(one.quad * vec3(1, 0.5, 0.5), one.size * 0.71) &&
               is_in_view(billboard_rect(one));
    vec4 sphere = paging.spheres.at[paging.first_billboard + member];
    return sphere.w > 0 && sphere_meets_dirty_pages(slot, sphere) &&
           load_billboard(dirty_camera(slot), seen_billboard(member), NOW, one) &&
           box_meets_dirty_pages(slot, clip_from_billboard(one), vec3(0.5), vec3(0.5));
}

void main() {
    uint member = group_index() / sharers * GROUP_SIZE + index_in_group();
    uvec2 slots = IS_ONE_OF_MANY ? uvec2(0, 1) : dirty_slots();
    for (uint slot = slots.x + group_index() % sharers; slot < slots.y; slot += sharers) {
        billboard one;
        bool casts = load_caster(member, slot, one);
        if (!subgroupAny(casts)) continue;
        [[dont_unroll]] for (int second = 0; second < 2; second++) {
            mat3 corners = mat3(one.quad[0] + one.quad[1], one.quad[0] + one.quad[2],
                                one.quad * vec3(1, second, second));
            clip_and_draw(PHASE_LATE, casts, corners, casts ? seen_billboard(member) : 0,
                          with_slot(SHOWS_BOTH | IS_BILLBOARD, slot));
        }
    }
}
