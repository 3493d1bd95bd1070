// Clipping to the near plane and the guard band, in clip space.
#ifndef RASTER_CLIP_GLSL
#define RASTER_CLIP_GLSL

#include "common/prelude.glsl"
#include "common/camera.glsl"

const int CLIP_PLANES = 5;

bool needs_clipping(vec3 p) {
    return !(p.z >= view.camera.near_clip &&
             max(abs(p.x), abs(p.y)) <= frame.clip_reach * clip_w(view.camera, p.z));
}

vec2 clip_outward(int plane) {
    return vec2(ivec2(plane == 1, plane == 3) - ivec2(plane == 2, plane == 4));
}

float clip_distance(vec3 p, int plane) {
    if (plane == 0) return p.z - view.camera.near_clip;
    precise float inside =
        frame.clip_reach * clip_w(view.camera, p.z) - dot(p.xy, clip_outward(plane));
    return inside;
}

// Always from the inner end, so that both triangles on an edge get the same point.
vec3 clip_edge(vec3 inner, vec3 outer, int plane) {
    precise float from = clip_distance(inner, plane), to = clip_distance(outer, plane);
    precise vec3 p = inner * (to / (to - from)) + outer * (from / (from - to));
    p.z = plane == 0 ? view.camera.near_clip
                     : clamp(p.z, min(inner.z, outer.z), max(inner.z, outer.z));
    vec2 outward = clip_outward(plane);
    p.xy = mix(p.xy, outward * frame.clip_reach * clip_w(view.camera, p.z),
               notEqual(outward, vec2(0)));
    return p;
}

// Leaves what remains of the triangle in `polygon`, and returns its number of corners.
int clip_triangle(vec3 a, vec3 b, vec3 c, out vec3 polygon[3 + CLIP_PLANES]) {
    polygon[0] = a, polygon[1] = b, polygon[2] = c;
    int count = 3;
    [[dont_unroll]] for (int plane = 0; plane < CLIP_PLANES && count >= 3; plane++) {
        vec3 kept[polygon.length()];
        int kept_count = 0;
        [[dont_unroll]] for (int i = 0; i < count; i++) {
            vec3 here = polygon[i], next = polygon[i + 1 < count ? i + 1 : 0];
            bool here_in = clip_distance(here, plane) >= 0,
                 next_in = clip_distance(next, plane) >= 0;
            if (here_in && kept_count < kept.length()) kept[kept_count++] = here;
            if (here_in != next_in && kept_count < kept.length())
                kept[kept_count++] = clip_edge(here_in ? here : next, here_in ? next : here, plane);
        }
        [[dont_unroll]] for (count = 0; count < kept_count; count++) polygon[count] = kept[count];
    }
    return count;
}

#endif
