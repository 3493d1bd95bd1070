// Lines with a width, on the screen.
#ifndef RASTER_SEGMENTS_GLSL
#define RASTER_SEGMENTS_GLSL

#include "common/prelude.glsl"
#include "common/camera.glsl"

// Pixels from its middle to where it has faded out.
float line_reach(float width) {
    return max(width, 1) / 2 + 0.5;
}

// Keeps the part of a segment on which a linear function, given at its ends, is not negative.
bool clip_segment(inout mat2x3 ends, vec2 inside) {
    if (!(max(inside.x, inside.y) >= 0)) return false;
    vec3 crossing =
        ends[0] * (inside.y / (inside.y - inside.x)) + ends[1] * (inside.x / (inside.x - inside.y));
    if (inside.x < 0) ends[0] = crossing;
    if (inside.y < 0) ends[1] = crossing;
    return true;
}

// `ends` are in clip space. False if nothing is left.
bool clip_to_view(inout mat2x3 ends, float reach) {
    bool is_left = clip_segment(ends, transpose(ends)[2] - view.camera.near_clip);
    ends[0].z = max(ends[0].z, view.camera.near_clip),
    ends[1].z = max(ends[1].z, view.camera.near_clip);
    [[unroll]] for (int side = 0; side < 4; side++) {
        vec2 w = vec2(clip_w(view.camera, ends[0].z), clip_w(view.camera, ends[1].z));
        vec2 along = transpose(ends)[side / 2] * (side % 2 == 0 ? 1 : -1);
        is_left = is_left && clip_segment(ends, (view.size[side / 2] / 2 + reach + 2) * w - along);
    }
    return is_left;
}

// The next three take ends that are pixels in x and y. This is the z at a share of the way.
float z_along(vec3 a, vec3 b, float share) {
    float z =
        view.camera.orthographic != 0 ? mix(a.z, b.z, share) : 1 / mix(1 / a.z, 1 / b.z, share);
    return max(z, min(a.z, b.z));
}

float nearest_share(vec3 a, vec3 b, vec2 spot) {
    vec2 along = b.xy - a.xy;
    return clamp(dot(spot - a.xy, along) / max(dot(along, along), 1e-12), 0, 1);
}

// How much of the pixel the line covers, given the nearest share.
float segment_coverage(vec3 a, vec3 b, float width, vec2 spot, float share) {
    return clamp(line_reach(width) - length(spot - a.xy - (b.xy - a.xy) * share), 0, 1) *
           min(width, 1);
}

#endif
