// The pixels that a box or a sphere may cover.
#ifndef CULLING_SCREEN_BOUNDS_GLSL
#define CULLING_SCREEN_BOUNDS_GLSL

#include "common/prelude.glsl"
#include "common/camera.glsl"
#include "common/math.glsl"
#include "common/visibility_buffer.glsl"

struct screen_rect {
    ivec2 low, high; // the pixel centres that it may cover; none if high < low
    uint depth;      // of its nearest point
};

const screen_rect OUT_OF_VIEW = screen_rect(ivec2(0), ivec2(-1), 0);

bool is_in_view(screen_rect rect) {
    return all(lessThanEqual(rect.low, rect.high));
}

// `box` holds the half axes and the centre, in clip space.
bool is_beyond_plane(mat4x3 box, vec3 inward) {
    vec4 along = inward * box;
    return along.w + 1.001 * (abs(along.x) + abs(along.y) + abs(along.z)) < 0;
}

screen_rect rect_across_near_plane(mat4x3 box, float margin) {
    vec2 reach = vec2(view.size) / 2 + 2 + margin;
    if (is_beyond_plane(box, vec3(1, 0, reach.x)) || is_beyond_plane(box, vec3(-1, 0, reach.x)) ||
        is_beyond_plane(box, vec3(0, 1, reach.y)) || is_beyond_plane(box, vec3(0, -1, reach.y)))
        return OUT_OF_VIEW;
    return screen_rect(ivec2(0), view.size - 1, ~0u);
}

// The box is grown by more than the rasteriser's rounding can move a corner, and by `margin` pixels
// on the screen. It comes nearer by twice that, as lines do.
screen_rect box_rect(gpu_camera camera, mat4x3 to_clip, vec3 center, vec3 extent, float margin) {
    const float ROUNDING = 2e-6, SNAPPING = 1.0 / 128;
    mat4x3 box = mat4x3(to_clip[0] * extent.x, to_clip[1] * extent.y, to_clip[2] * extent.z,
                        transform_point(to_clip, center));
    vec3 bulk = abs(center) + extent;
    vec3 slack = ROUNDING * (abs(to_clip[0]) * bulk.x + abs(to_clip[1]) * bulk.y +
                             abs(to_clip[2]) * bulk.z + abs(to_clip[3]));
    float reach = abs(box[0].z) + abs(box[1].z) + abs(box[2].z) + slack.z;
    float nearest = pulled_nearer(camera, box[3].z - reach, 2 * margin);
    if (!(box[3].z + reach >= camera.near_clip)) return OUT_OF_VIEW;
    if (camera.orthographic == 0 && nearest < camera.near_clip)
        return rect_across_near_plane(box, margin);

    vec2 low = vec2(1e30), high = -low;
    [[unroll]] for (int i = 0; i < 8; i++) {
        vec3 corner = box * vec4((ivec3(i, i >> 1, i >> 2) & 1) * 2 - 1, 1);
        vec2 spot = corner.xy / clip_w(camera, corner.z);
        low = min(low, spot);
        high = max(high, spot);
    }
    vec2 grown = slack.xy + (camera.orthographic != 0 ? vec2(0) : slack.z * vec2(view.size));
    grown = grown / clip_w(camera, nearest) + SNAPPING + margin;
    low = clamp(low + camera.middle - grown, vec2(0), vec2(view.size));
    high = clamp(high + camera.middle + grown, vec2(-1), vec2(view.size - 1));
    uint depth = depth_from_nearness(clip_nearness(camera, nearest));
    return depth < camera.far_depth ? OUT_OF_VIEW
                                    : screen_rect(ivec2(ceil(low)), ivec2(floor(high)), depth);
}

// `center` is in clip space.
screen_rect sphere_rect(vec3 center, float radius, float margin) {
    mat4x3 to_clip = mat4x3(view.camera.focal.x, 0, 0, 0, view.camera.focal.y, 0,
                            view.camera.principal, 1, center);
    return box_rect(view.camera, to_clip, vec3(0), vec3(radius), margin);
}

#endif
