// The geometry of debug shapes. They ignore jitter: they smooth their own edges, and stay crisp.
#ifndef SCENE_SHAPES_GLSL
#define SCENE_SHAPES_GLSL

#include "common/prelude.glsl"
#include "common/camera.glsl"
#include "common/math.glsl"
#include "common/visibility_buffer.glsl"
#include "culling/screen_bounds.glsl"
#include "raster/segments.glsl"
#include "scene/billboards.glsl"

gpu_shape load_shape(uint index) {
    if (index < blending.persistent_shape_limit) return blending.persistent_shapes.at[index];
    return blending.frame_shapes.at[index - blending.persistent_shape_limit];
}

mat4x3 clip_from_shape(gpu_shape shape) {
    return clip_from_object(view.camera,
                            gpu_transform(shape.origin_high, shape.origin_low, shape.axis_x,
                                          shape.axis_y, shape.axis_z, 0));
}

// The letter's top left pixel and its depth. False if its anchor is not ahead of the eye.
bool place_glyph(gpu_shape shape, out ivec2 corner, out uint depth) {
    const float FAR_OFF = 1 << 20, ABOVE_SURFACE = 16;
    vec2 anchor = shape.origin_high.xy * view.size;
    depth = shape.kind == SHAPE_SCREEN_RECTANGLE ? ~0u - 2 : ~0u - 1;
    if (shape.kind == SHAPE_GLYPH) {
        vec3 point = clip_from_shape(shape)[3];
        depth = depth_from_nearness(
            clip_nearness(view.camera, pulled_nearer(view.camera, point.z, ABOVE_SURFACE)));
        if (!(point.z >= view.camera.near_clip) || depth < view.camera.far_depth) return false;
        if (shape.on_top != 0) depth = depth_on_top(depth);
        anchor = point.xy / clip_w(view.camera, point.z) + vec2(view.size) / 2;
    }
    corner = ivec2(clamp(floor(anchor + 0.501) + shape.axis_x.xy, -FAR_OFF, FAR_OFF));
    return true;
}

screen_rect shape_rect(gpu_shape shape) {
    if (shape.kind >= SHAPE_GLYPH) {
        screen_rect rect;
        if (!place_glyph(shape, rect.low, rect.depth)) return OUT_OF_VIEW;
        rect.high = min(rect.low + ivec2(shape.axis_y.xy), view.size) - 1;
        rect.low = max(rect.low, 0);
        return rect;
    }
    mat4x3 to_clip = clip_from_shape(shape);
    vec3 center = vec3(0), extent = vec3(1, 1, shape.kind == SHAPE_BOX);
    if (shape.kind == SHAPE_LINE) center = extent = vec3(0.5, 0, 0);
    float margin = line_reach(shape.width) + 0.5;
    screen_rect rect = shape.kind == SHAPE_BUBBLE
                           ? sphere_rect(to_clip[3], shape.axis_x.x, margin)
                           : box_rect(view.camera, to_clip, center, extent, margin);
    if (shape.on_top != 0) rect.depth = depth_on_top(rect.depth);
    return rect;
}

// Enough that a circle strays by a sixth of a pixel at most, up to a radius of 500 pixels.
uint circle_segments(gpu_shape shape) {
    float radius = max(length(shape.axis_x), length(shape.axis_y));
    float nearest = max(clip_from_shape(shape)[3].z - radius, 1e-3 * radius);
    float pixels = radius * view.camera.pixels_per_meter / max(clip_w(view.camera, nearest), 1e-30);
    uint quarter = uint(clamp(1.4 * sqrt(pixels), 2, 32));
    return quarter * (shape.kind == SHAPE_CIRCLE ? 4 : 2);
}

uint shape_primitive_count(gpu_shape shape) {
    if (shape.kind == SHAPE_BOX) return 12;
    return shape.kind == SHAPE_CIRCLE || shape.kind == SHAPE_HALF_CIRCLE ? circle_segments(shape)
                                                                         : 1;
}

// The ends of one of a wire shape's segments, in the shape's own space.
mat2x3 shape_segment(gpu_shape shape, uint segment, uint count) {
    if (shape.kind == SHAPE_LINE) return mat2x3(0, 0, 0, 1, 0, 0);
    if (shape.kind == SHAPE_BOX) {
        vec2 side = vec2(segment & 1, segment >> 1 & 1) * 2 - 1;
        mat2x3 ends = mat2x3(-1, side, 1, side);
        return segment < 4   ? ends
               : segment < 8 ? mat2x3(ends[0].zxy, ends[1].zxy)
                             : mat2x3(ends[0].yzx, ends[1].yzx);
    }
    vec2 turned = vec2(segment, segment + 1) / count;
    vec2 angles = shape.kind == SHAPE_CIRCLE ? (2 * turned - 1) * PI : turned * PI;
    return mat2x3(cos(angles.x), sin(angles.x), 0, cos(angles.y), sin(angles.y), 0);
}

#endif
