#version 460
// Draws lit billboards into a shadow map. They turn toward its eye, so each casts its whole shape.
#undef LEFT_OUT
#define LEFT_OUT (~(FEATURE_CASTING | FEATURE_BILLBOARDS | FEATURE_SOCKETS))
#include "common.glsl"
#define GROUP_SIZE SMALL_GROUP
#include "groups.glsl"
#include "lens.glsl"
#include "fill.glsl"
#include "triangles.glsl"

void main() {
    uint index = thread_index();
    billboard one;
    bool casts = index < frame.caster_limit && load_billboard(index, one) && casts_shadows(one) &&
                 may_shade_view(one.quad * vec3(1, 0.5, 0.5), one.size * 0.71) &&
                 is_in_view(billboard_footprint(one));
    if (!subgroupAny(casts)) return;
    [[dont_unroll]] for (int second = 0; second < 2; second++) {
        mat3 corners = mat3(one.quad[0] + one.quad[1], one.quad[0] + one.quad[2],
                            one.quad * vec3(1, second, second));
        clip_and_draw(PHASE_EARLY, casts, corners, index, SHOWS_BOTH | IS_BILLBOARD);
    }
}
