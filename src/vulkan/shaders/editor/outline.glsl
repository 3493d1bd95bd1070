// Selection outlines: the pixels near, but not on, an outlined object.
#ifndef EDITOR_OUTLINE_GLSL
#define EDITOR_OUTLINE_GLSL

#include "common/prelude.glsl"
#include "common/packing.glsl"
#include "common/visibility_buffer.glsl"
#include "common/workgroup.glsl"

const int OUTLINE_REACH = 8, OUTLINE_SPAN = int(TILE_SIZE) + 2 * OUTLINE_REACH;
const int OUTLINE_AREA = OUTLINE_SPAN * OUTLINE_SPAN;

shared uint outline_tile[OUTLINE_AREA]; // an override, above a bit for being hidden

uint outline_source(ivec2 pixel) {
    if (any(lessThan(pixel, ivec2(0))) || any(greaterThanEqual(pixel, view.size))) return 0;
    uint64_t depth_id = view.outline_visibility.at[pixel_index(pixel)];
    if (depth_id == 0) return 0;
    uint overrides = frame.objects.at[instance_of(id_of(depth_id)).object].overrides;
    return overrides << 1 |
           uint(unpack_halves(view.radiance.at[pixel_index(pixel)]).a == COVERS_OUTLINED);
}

// Display colour, premultiplied. The whole group must call it.
vec4 outline_color(ivec2 pixel) {
    const float HIDDEN_STRENGTH = 0.35;
    ivec2 corner = (pixel & ~int(TILE_SIZE - 1)) - OUTLINE_REACH, own = pixel - corner;
    uint any_source = 0;
    for (int i = int(index_in_group()); i < OUTLINE_AREA; i += int(GROUP_SIZE))
        any_source |= outline_tile[i] =
            outline_source(corner + ivec2(i % OUTLINE_SPAN, i / OUTLINE_SPAN));
    if (group_or(any_source) == 0 || outline_tile[own.y * OUTLINE_SPAN + own.x] != 0)
        return vec4(0);

    int reach = int(ceil(frame.outline_width));
    float strongest = 0;
    uint overrides = 0;
    for (int y = -reach; y <= reach; y++) {
        for (int x = -reach; x <= reach; x++) {
            uint source = outline_tile[(own.y + y) * OUTLINE_SPAN + own.x + x];
            float strength = clamp(frame.outline_width + 1 - length(vec2(x, y)), 0, 1) *
                             ((source & 1) != 0 ? HIDDEN_STRENGTH : 1);
            if (source != 0 && strength > strongest) strongest = strength, overrides = source >> 1;
        }
    }
    if (overrides == 0) return vec4(0);
    vec4 color = frame.overrides.at[overrides].outline;
    return vec4(color.rgb, 1) * color.a * strongest;
}

#endif
