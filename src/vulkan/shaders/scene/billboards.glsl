// Standing a billboard up for the view.
#ifndef SCENE_BILLBOARDS_GLSL
#define SCENE_BILLBOARDS_GLSL

#include "common/prelude.glsl"
#include "common/camera.glsl"
#include "common/math.glsl"
#include "common/packing.glsl"
#include "common/time.glsl"
#include "culling/screen_bounds.glsl"
#include "materials/user_shaders.glsl"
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
    float reach; // of its vertex shader
};

DEFINE_UNDEFINED(billboard)

#define blending frame.blending
#define sprite_at(index) blending.sprites.at[index]

uint flip_book_frame(gpu_sprite sprite, uint first, int64_t age) {
    first %= sprite.frame_count;
    if (sprite.rate == 0) return first;
    if ((sprite.flags & SPRITE_ONCE) != 0) {
        float frames = cycles_in(age, sprite.rate) * sprite.frame_count;
        return uint(clamp(first + frames + 1e-3, first, sprite.frame_count - 1));
    }
    // A slight head start, lest rounding show the frame before just as a frame is due.
    uint64_t phase = cycle_phase(age + 16, sprite.rate) & 0x7FFFFFFF;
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

// A billboard or a particle, before it is turned toward the eye.
struct billboard_place {
    vec3 position, axis; // relative
    vec4 tint;
    uint size, sprite_and_roll;
    uint sheet_frame, layers;
};

bool is_particle(uint index) {
    return uses(FEATURE_PARTICLES) && index >= FIRST_PARTICLE;
}

#define particle_at(index) frame.particles.records.at[(index)-FIRST_PARTICLE]

billboard_place place_particle(gpu_camera camera, uint index, bool previous) {
    gpu_particle it = particle_at(index);
    vec3 position = relative_position(camera, it.position_high, it.position_low);
    return billboard_place(previous ? position - it.velocity * frame.seconds_passed : position,
                           unit_or(it.velocity, frame.world_up), unpack_halves(it.tint), it.size,
                           it.sprite_and_roll, it.frame_and_age & 0xFFFF,
                           it.world == 0 || it.world == view.world ? it.layers : 0);
}

billboard_place place_billboard(gpu_camera camera, uint index, bool previous) {
    gpu_billboard record = blending.billboards.at[index];
    uint64_t before = previous ? record_before(frame.previous_billboards, index, 2) : 0;
    if (before != 0) {
        gpu_billboard old = gpu_billboard_array(before).at[0];
        record.position = old.position, record.position_rest = old.position_rest,
        record.size = old.size;
        record.sprite_and_roll = bitfieldInsert(old.sprite_and_roll, record.sprite_and_roll, 0, 16);
    }
    vec3 roots = vec3(record.tint & 0x7FF, record.tint >> 11 & 0x7FF, record.tint >> 22) /
                 vec3(0x7FF, 0x7FF, 0x3FF);
    billboard_place it = billboard_place(
        relative_position(camera, record.position, billboard_rest(record)), vec3(0, 1, 0),
        vec4(roots * roots, unpackUnorm2x16(record.alpha_and_frame).x), record.size,
        record.sprite_and_roll, 0, 1);
    int64_t start = 0;
    if ((record.alpha_and_frame & BILLBOARD_HAS_EXTRA) != 0) {
        gpu_billboard_extra extra = blending.billboard_extras.at[index];
        it.axis = decode_direction(extra.axis);
        start = extra.start;
        if (extra.parent != 0) {
            gpu_transform parent = load_transform(extra.parent, previous);
            // A socket that is left over is one that the pipelines are not ready for.
            it.layers = parent.socket != 0 ? 0 : max(frame.objects.at[extra.parent].layers, 1);
            it.position = transform_point(relative_from_object(camera, parent), record.position);
            it.axis = unit_or(transform_shape(parent) * it.axis, it.axis);
        }
    }
    uint sprite = record.sprite_and_roll & 0xFFFF;
    if (sprite != 0)
        it.sheet_frame = flip_book_frame(sprite_at(sprite), record.alpha_and_frame >> 16 & 0x7FFF,
                                         frame.time - start);
    if (sprite != 0 && sprite_at(sprite).layers != 0) it.layers = sprite_at(sprite).layers;
    return it;
}

// The shader moves the bottom corners and the top left one, and the fourth follows.
void shade_corners(gpu_camera camera, uint shader, uint index, vec3 position, bool previous,
                   inout billboard one) {
    one.reach = shader_reach(shader, one.size);
    mat3 corners = mat3(0);
    [[dont_unroll]] for (int i = 0; i < 3; i++) {
        vec2 uv = vec2(i == 2, i > 0);
        vertex_values v =
            vertex_values(relative_from_clip(camera, one.quad * vec3(1, uv)) - position,
                          -camera.forward, vec4(0));
        start_hook(shader, 0, ITEM_BILLBOARD | index, vec2(0), previous);
        run_vertex_shader(shader, v, uv.xyxy, one.tint,
                          mat4x3(1, 0, 0, 0, 1, 0, 0, 0, 1, world_position(camera, position)),
                          one.reach);
        corners = mat3(corners[1], corners[2], clip_from_relative(camera, position + v.position));
    }
    one.quad = mat3(corners[0], corners[2] - corners[1], corners[1] - corners[0]);
    one.along_ground = max(one.along_ground - 5 * one.reach, 0);
}

bool load_billboard(gpu_camera camera, uint index, bool previous, out billboard one) {
    one = undefined_billboard();
    billboard_place it;
    if (is_particle(index))
        it = place_particle(camera, index, previous);
    else
        it = place_billboard(camera, index, previous);
    one.sprite = it.sprite_and_roll & 0xFFFF;
    if (one.sprite == 0) return false;
    gpu_sprite sprite = sprite_at(one.sprite);
    vec3 center = clip_from_relative(camera, it.position);
    vec2 size = unpackHalf2x16(it.size);
    if ((sprite.flags & SPRITE_PIXEL_SIZE) != 0)
        size *= max(clip_w(camera, center.z), 0) * frame.render_scale / camera.focal;
    one.size = max(size.x, size.y);
    bool upright = (sprite.flags & (SPRITE_FACES_CAMERA | SPRITE_OWN_AXIS)) == 0;
    one.along_ground = upright ? length(cross(it.position, frame.world_up)) : 0;
    mat2x3 axes = billboard_axes(camera, sprite.flags, it.position, it.axis);
    float roll = (int(it.sprite_and_roll) >> 16) * (PI / 32768);
    if (roll != 0) axes = axes * mat2(cos(roll), sin(roll), -sin(roll), cos(roll));
    vec3 right = clip_from_relative(camera, axes[0] * size.x),
         up = clip_from_relative(camera, axes[1] * size.y);
    if ((sprite.flags & SPRITE_FACES_CAMERA) != 0) right.z = up.z = 0;
    one.quad =
        mat3(center - right * (0.5 + sprite.pivot.x) + up * (0.5 - sprite.pivot.y), right, -up);
    one.tint = it.tint * vec4(sprite.color, 1);
    one.sheet_frame = it.sheet_frame, one.layers = it.layers, one.reach = 0;
    if (uses(FEATURE_VERTEX_SHADERS) && shader_with(sprite.shader, SHADER_VERTEX) != 0)
        shade_corners(camera, sprite.shader, index, it.position, previous, one);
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
