#version 460
// Writes each pixel of a large triangle that the hardware covers.
#pragma many_views(also)
#include "common/prelude.glsl"
#include "raster/fill.glsl"

layout(location = 0) flat in ivec4 anchor_id_flags;
layout(location = 1) flat in vec4 slope_range;

void main() {
    depth_plane plane =
        depth_plane(anchor_id_flags.xy, slope_range.xy, slope_range.z, slope_range.w);
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    if (any(greaterThanEqual(pixel, view.size))) return; // a batch's maps differ in size
    uint id = anchor_id_flags.z, flags = anchor_id_flags.w;
    plot(pixel, ivec2(0), plane, id, flags, load_hole_mask(id, flags, pixel), NO_PAGE);
}
