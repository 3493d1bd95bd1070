#version 460
#include "common.glsl"
#include "lens.glsl"
#include "fill.glsl"

layout(location = 0) flat in ivec4 anchor_id_flags;
layout(location = 1) flat in vec4 slope_range;

void main() {
    depth_plane plane = depth_plane(anchor_id_flags.xy, slope_range.xy, slope_range.z, slope_range.w);
    plot(ivec2(gl_FragCoord.xy), plane, anchor_id_flags.z, anchor_id_flags.w);
}
