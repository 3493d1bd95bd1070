#version 460
// Hands large triangles to the hardware already clipped and snapped, in a viewport as large as the
// guard band. It has nothing left to round, so it covers the same pixels as compute would.
#pragma many_views(also)
#define ARGUMENT uint phase
#include "common/prelude.glsl"
#include "common/list_sizes.glsl"
#include "raster/fill.glsl"

layout(location = 0) flat out ivec4 anchor_id_flags;
layout(location = 1) flat out vec4 slope_range;
#if MANY_VIEWS
layout(location = 2) flat out uint fragment_view;
#endif

void main() {
#if MANY_VIEWS
    // Every view draws as many triangles as the one that has most.
    fragment_view = view_number;
    gl_Position = vec4(0, 0, 0, 1);
    if (gl_VertexIndex / 3 >= list_count(LARGE_TRIANGLES + phase)) return;
#endif
    gpu_triangle t = view.large_triangles.at[gl_VertexIndex / 3];
    int corner = gl_VertexIndex % 3;
    ivec2 snapped = corner == 0 ? t.a : corner == 1 ? t.b : t.c;
    ivec2 from_middle =
        snapped + (1 << (SUBPIXEL_BITS - 1)) - (frame.viewport_middle << SUBPIXEL_BITS);
    gl_Position = vec4(vec2(from_middle) * (1.0 / (GUARD_BAND << SUBPIXEL_BITS)), 0.5, 1);
    depth_plane plane = triangle_plane(t);
    anchor_id_flags = ivec4(plane.anchor, t.id, t.flags);
    slope_range = vec4(plane.slope, plane.farthest, plane.nearest);
}
