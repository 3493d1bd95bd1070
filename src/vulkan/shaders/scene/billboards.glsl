// Standing a billboard up for the view.
#ifndef SCENE_BILLBOARDS_GLSL
#define SCENE_BILLBOARDS_GLSL

#include "common/prelude.glsl"
#include "common/camera.glsl"
#include "common/math.glsl"
#include "common/packing.glsl"
#include "common/time.glsl"
#include "culling/screen_bounds.glsl"
#include "scene/transform_math.glsl"
#include "scene/transforms.glsl"

struct billboard {
    mat3 quad; // in clip space: the top left corner, then the sides to the right and down
    vec4 tint;
    float size;         // its longer side
    float along_ground; // to the plane of an upright one, or else zero
    uint sprite;
    uint sheet_frame;
    uint layers;
};

#define blending frame.blending
#define sprite_at(index) blending.sprites.at[index]

uint flip_book_frame(gpu_sprite sprite, uint first, int64_t start) {
    first %= sprite.frame_count;
    if (sprite.rate == 0) return first;
    if ((sprite.flags & SPRITE_ONCE) != 0) {
        float frames = cycles_in(frame.time - start, sprite.rate) * sprite.frame_count;
        return uint(clamp(first + frames + 1e-3, first, sprite.frame_count - 1));
    }
    // A slight head start, lest rounding show the frame before just as a frame is due.
    uint64_t phase = cycle_phase(frame.time - start + 16, sprite.rate) & 0x7FFFFFFF;
    return (first + uint(phase * sprite.frame_count >> 31)) % sprite.frame_count;
}

// The picture's right and up. Seen along its axis it is edge on, and any right will do.
mat2x3 billboard_axes(gpu_camera camera, uint flags, vec3 position, vec3 axis) {
    if ((flags & SPRITE_FACES_CAMERA) != 0) return mat2x3(camera.right, -camera.down);
    vec3 up = (flags & SPRITE_OWN_AXIS) != 0 ? axis : frame.world_up;
    vec3 away = camera.orthographic != 0 ? camera.forward : position;
    return mat2x3(unit_or(cross(away, up), vec3(0)), up);
}

vec3 billboard_rest(gpu_billboard record) {
    uvec3 steps =
        uvec3(record.position_rest, record.position_rest >> 10, record.position_rest >> 20) & 0x3FF;
    return record.position * steps * (1.0 / (1 << 23) / 0x3FF);
}

bool load_billboard(gpu_camera camera, uint index, bool previous, out billboard one) {
    gpu_billboard record = blending.billboards.at[index];
    uint64_t before = previous ? record_before(frame.previous_billboards, index, 2) : 0;
    if (before != 0) {
        gpu_billboard old = gpu_billboard_array(before).at[0];
        record.position = old.position, record.position_rest = old.position_rest,
        record.size = old.size;
        record.sprite_and_roll = bitfieldInsert(old.sprite_and_roll, record.sprite_and_roll, 0, 16);
    }
    one.sprite = record.sprite_and_roll & 0xFFFF;
    if (one.sprite == 0) return false;
    gpu_sprite sprite = sprite_at(one.sprite);
    vec3 position = relative_position(camera, record.position, billboard_rest(record));
    one.layers = max(sprite.layers, 1);
    vec3 axis = vec3(0, 1, 0);
    int64_t start = 0;
    if ((record.alpha_and_frame & BILLBOARD_HAS_EXTRA) != 0) {
        gpu_billboard_extra extra = blending.billboard_extras.at[index];
        axis = decode_direction(extra.axis);
        start = extra.start;
        if (extra.parent != 0) {
            gpu_transform parent = load_transform(extra.parent, previous);
            if (sprite.layers == 0) one.layers = max(frame.objects.at[extra.parent].layers, 1);
            position = transform_point(relative_from_object(camera, parent), record.position);
            axis = unit_or(transform_shape(parent) * axis, axis);
        }
    }
    vec3 center = clip_from_relative(camera, position);
    vec2 size = unpackHalf2x16(record.size);
    if ((sprite.flags & SPRITE_PIXEL_SIZE) != 0)
        size *= max(clip_w(camera, center.z), 0) / camera.focal;
    one.size = max(size.x, size.y);
    bool upright = (sprite.flags & (SPRITE_FACES_CAMERA | SPRITE_OWN_AXIS)) == 0;
    one.along_ground = upright ? length(cross(position, frame.world_up)) : 0;
    mat2x3 axes = billboard_axes(camera, sprite.flags, position, axis);
    float roll = (int(record.sprite_and_roll) >> 16) * (PI / 32768);
    if (roll != 0) axes = axes * mat2(cos(roll), sin(roll), -sin(roll), cos(roll));
    vec3 right = clip_from_relative(camera, axes[0] * size.x),
         up = clip_from_relative(camera, axes[1] * size.y);
    if ((sprite.flags & SPRITE_FACES_CAMERA) != 0) right.z = up.z = 0;
    one.quad =
        mat3(center - right * (0.5 + sprite.pivot.x) + up * (0.5 - sprite.pivot.y), right, -up);

    vec3 roots = vec3(record.tint & 0x7FF, record.tint >> 11 & 0x7FF, record.tint >> 22) /
                 vec3(0x7FF, 0x7FF, 0x3FF);
    one.tint = vec4(roots * roots * sprite.color, unpackUnorm2x16(record.alpha_and_frame).x);
    one.sheet_frame = flip_book_frame(sprite, record.alpha_and_frame >> 16 & 0x7FFF, start);
    return one.tint.a > 0 && size.x > 0 && size.y > 0 && axes[0] != vec3(0);
}

bool load_billboard(uint index, bool previous, out billboard one) {
    return load_billboard(view.camera, index, previous, one);
}

bool casts_shadows(billboard one, uint layers) {
    return (one.layers & layers) != 0 &&
           (sprite_at(one.sprite).flags & (SPRITE_LIT | SPRITE_ADDITIVE | SPRITE_PIXEL_SIZE)) ==
               SPRITE_LIT;
}

// From the unit square.
mat4x3 clip_from_billboard(billboard one) {
    return mat4x3(one.quad[1], one.quad[2], vec3(0), one.quad[0]);
}

screen_rect billboard_rect(billboard one) {
    return box_rect(view.camera, clip_from_billboard(one), vec3(0.5), vec3(0.5), 0);
}

#endif
