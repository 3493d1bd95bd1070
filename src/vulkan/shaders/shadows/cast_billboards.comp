#version 460
// Draws lit billboards into a shadow map. They turn toward its eye, so each casts its whole shape.
#pragma many_views(only, with_fallback)
#undef LEFT_OUT
#define LEFT_OUT (~(FEATURE_SHADOW_PASS | FEATURE_BILLBOARDS | FEATURE_SOCKETS))
#define GROUP_SIZE SMALL_GROUP
#include "common/prelude.glsl"
#include "common/workgroup.glsl"
#include "culling/screen_bounds.glsl"
#include "raster/fill.glsl"
#include "raster/triangles.glsl"
#include "scene/billboards.glsl"
#include "scene/members.glsl"
#include "scene/transforms.glsl"
#include "shadows/casters.glsl"

void main() {
    bool is_member = thread_index() < view.billboards_seen.count;
    uint index = is_member ? seen_billboard(thread_index()) : 0;
    billboard one;
    bool casts = is_member && load_billboard(index, NOW, one) && casts_shadows(one, view.layers) &&
                 may_shade_view(one.quad * vec3(1, 0.5, 0.5), one.size * 0.71) &&
                 is_in_view(billboard_rect(one));
    if (!subgroupAny(casts)) return;
    [[dont_unroll]] for (int second = 0; second < 2; second++) {
        mat3 corners = mat3(one.quad[0] + one.quad[1], one.quad[0] + one.quad[2],
                            one.quad * vec3(1, second, second));
        clip_and_draw(PHASE_EARLY, casts, corners, index, SHOWS_BOTH | IS_BILLBOARD);
    }
}
