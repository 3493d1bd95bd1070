// Where what a pixel shows was at the view's last draw.
#ifndef POST_MOTION_VECTORS_GLSL
#define POST_MOTION_VECTORS_GLSL

#include "common/prelude.glsl"
#include "common/camera.glsl"
#include "common/math.glsl"
#include "common/packing.glsl"
#include "common/visibility_buffer.glsl"
#include "materials/sprites.glsl"
#include "materials/surface.glsl"
#include "scene/billboards.glsl"
#include "scene/transforms.glsl"

const float SKY_Z = 1e15;
const int BASE = 0, BLENDED = 1; // the layers: see taa.glsl

bool has_blended_layer() {
    return uses(FEATURES_OF_TAA_LAYER);
}

// Where nothing is blended, both layers have the base's.
uint64_t visibility_in_layer(int layer, uint index) {
    uint64_t layer_depth_id = has_blended_layer() ? frame.blended_visibility.at[index] : 0;
    if (layer_depth_id == 0) return view.visibility.at[index];
    return layer == BLENDED ? layer_depth_id : packUint2x32(frame.backdrops.at[index].xy);
}

float z_of_depth(uint depth) {
    return depth != 0 ? distance_from_depth(depth, view.camera.orthographic != 0) : SKY_Z;
}

bool is_billboard(uint owner) {
    return uses(FEATURE_BILLBOARDS) && owner >= ITEM_BILLBOARD;
}

bool has_moving_shader(uint shader) {
    return uses(FEATURE_VERTEX_SHADERS) && shader_with(shader, SHADER_VERTEX) != 0 &&
           (shader_at(shader).flags & SHADER_MOVES) != 0 && frame.seconds_passed != 0;
}

// Whether it has moved, changed its shape or gone since the last draw.
bool has_object_changed(uint index) {
    if (index >= frame.object_limit || history_entry(frame.previous_transforms, index) != 0)
        return true;
    if (uses(FEATURE_SOCKETS) && frame.transforms.at[index].socket != 0) return true;
    gpu_object object = frame.objects.at[index];
    return object.mesh == 0 || frame.meshes.at[object.mesh].version > frame.previous_version ||
           has_moving_shader(frame.materials.at[object.material].shader) ||
           (uses(FEATURES_OF_POSING) && object.pose != 0 &&
            posing.palettes.at[object.pose] != posing.palettes.at[posing.pose_limit + object.pose]);
}

bool has_billboard_changed(uint index) {
    if (index >= blending.billboard_limit || history_entry(frame.previous_billboards, index) != 0)
        return true;
    gpu_billboard record = blending.billboards.at[index];
    uint sprite = record.sprite_and_roll & 0xFFFF;
    return sprite_at(sprite).rate != 0 || has_moving_shader(sprite_at(sprite).shader) ||
           ((record.alpha_and_frame & BILLBOARD_HAS_EXTRA) != 0 &&
            blending.billboard_extras.at[index].parent != 0);
}

// The owner may be one that an earlier draw showed.
bool has_changed(uint owner) {
    if (is_billboard(owner)) return has_billboard_changed(owner - ITEM_BILLBOARD);
    return owner != 0 && has_object_changed(owner);
}

// Whether it may move in more ways than its transform tells: see own_motion.comp.
bool has_own_motion(uint owner) {
    if (is_billboard(owner)) return true;
    gpu_object object = frame.objects.at[owner];
    return (uses(FEATURES_OF_POSING) && object.pose != 0) ||
           has_moving_shader(frame.materials.at[object.material].shader);
}

float pixel_size_at(float z) {
    return clip_w(view.camera, z) / view.camera.pixels_per_meter;
}

#define own_motion_at(layer, index)                                                                \
    frame.own_motions.at[(layer)*view.size.x * view.size.y + (index)]

// The step, in relative space, from where a point is back to where it was. The point under `pixel`
// at distance `z` is taken to move with what `source` shows. The source's own point would not do:
// on what turns, the small difference would add up from frame to frame. What has only just been
// placed has no past, and counts as still.
vec3 motion_back(uint owner, int layer, uint source, ivec2 pixel, float z) {
    vec3 motion = vec3(0);
    if (has_own_motion(owner)) {
        if (!has_blended_layer() || frame.blended_visibility.at[source] == 0) layer = BASE;
        motion = unpack_halves(own_motion_at(layer, source)).xyz * pixel_size_at(z);
    }
    if (is_billboard(owner)) return motion;
    mat4x3 now = relative_from_object(view.camera, load_transform(owner, NOW));
    mat4x3 before = relative_from_object(view.camera, load_transform(owner, PREVIOUS));
    if (before[0] == vec3(0)) return vec3(0);
    mat3 cofactors = cofactors_of(mat3(now));
    float volume = dot(now[0], cofactors[0]);
    vec3 position = pixel_origin(pixel) + pixel_ray(pixel) * z,
         local = abs(volume) > 1e-30 ? (position - now[3]) * cofactors / volume : vec3(0);
    return motion + (before - now) * vec4(local, 1);
}

// Takes a pixel and its z from one camera to another, after a step. Jitter plays no part. The pixel
// comes out far from the view if the point is behind the eye.
vec3 reproject(gpu_camera from, gpu_camera to, vec3 spot, vec3 step) {
    if (spot.z >= SKY_Z && (from.orthographic | to.orthographic) != 0) return spot;
    vec2 across = (spot.xy - view.camera.middle) * clip_w(from, spot.z);
    vec3 point = relative_from_clip(from, vec3(across, spot.z)) + step +
                 relative_position(to, from.eye_high, from.eye_low);
    point = clip_from_relative(to, point);
    float w = clip_w(to, point.z);
    return vec3(w > 0 ? point.xy / w + view.camera.middle : vec2(1e6),
                spot.z >= SKY_Z ? SKY_Z : point.z);
}

#endif
