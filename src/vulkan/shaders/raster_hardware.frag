#version 460
#include "common.glsl"
#include "lens.glsl"
#include "surface.glsl"
#include "fill.glsl"

layout(location = 0) flat in ivec4 anchor_id_cutout;
layout(location = 1) flat in vec4 slope_range;

void main() {
    depth_plane plane = depth_plane(anchor_id_cutout.xy, slope_range.xy, slope_range.z, slope_range.w);
    plot(ivec2(gl_FragCoord.xy), plane, anchor_id_cutout.z, anchor_id_cutout.w != 0);
}
