#version 460
// A group works out one palette from the clips' own curves, as animation/pose.c does on the CPU.
// Joints are blended as rotations and not as matrices, so limbs keep their length.
#define GROUP_SIZE SMALL_GROUP
#include "common/prelude.glsl"
#include "animation/playback.glsl"
#include "common/list_sizes.glsl"
#include "common/math.glsl"
#include "common/workgroup.glsl"
#include "scene/transforms.glsl"

layout(buffer_reference, scalar, buffer_reference_align = 16) coherent buffer shared_matrices {
    vec4 at[];
};

vec4 slerp(vec4 from, vec4 to, float share) {
    if (dot(from, to) < 0) to = -to;
    // From the chord, which unlike a cosine stays precise for small angles.
    float angle = 2 * atan(length(to - from), length(to + from));
    return normalize(angle < 0.05 ? mix(from, to, share)
                                  : from * sin((1 - share) * angle) + to * sin(share * angle));
}

vec4 key_value(gpu_clip clip, uint at, uint size) {
    vec4 value = vec4(0);
    [[unroll]] for (uint i = 0; i < 4; i++) if (i < size) value[i] = clip.numbers.at[at + i];
    return value;
}

// Values of four numbers are rotations.
vec4 sample_curve(gpu_clip clip, uint number, uint size, float time, vec4 rest) {
    gpu_curve curve = clip.curves.at[number];
    if (curve.key_count == 0) return rest;
    uint stride = curve.stride_and_interpolation & 0xFFFF,
         interpolation = curve.stride_and_interpolation >> 16, key;
    SEARCH_LIST(key, curve.key_count, time + EARLY_KEY * clip.duration,
                clip.numbers.at[curve.first_time + probe])
    uint next = min(key + 1, curve.key_count - 1);
    float start = clip.numbers.at[curve.first_time + key],
          span = clip.numbers.at[curve.first_time + next] - start;
    float t = span > 0 && interpolation != CURVE_STEP ? clamp((time - start) / span, 0, 1) : 0;
    if (interpolation != CURVE_CUBIC) {
        vec4 from = key_value(clip, curve.first_value + stride * key, size),
             to = key_value(clip, curve.first_value + stride * next, size);
        return size == 4 ? slerp(from, to, t) : mix(from, to, t);
    }
    uint from = curve.first_value + stride * (3 * key + 1),
         to = curve.first_value + stride * (3 * next + 1);
    vec4 value = mix(key_value(clip, from, size), key_value(clip, to, size), t * t * (3 - 2 * t)) +
                 span * t * (1 - t) *
                     ((1 - t) * key_value(clip, from + stride, size) -
                      t * key_value(clip, to - stride, size));
    return size != 4 ? value : dot(value, value) > 1e-30 ? normalize(value) : rest;
}

uint track_count(gpu_pose pose) {
    return max(pose.rig_and_tracks >> 24, 1);
}

// A pose that does not mix is one track at full weight.
gpu_track pose_track(gpu_pose pose, uint number) {
    if (pose.rig_and_tracks >> 24 == 0) return gpu_track(pose.playback, 0, 0, 0, vec2(1), 0, 0);
    return gpu_track_array(uint64_t(pose.playback.start)).at[number];
}

// `part` is a joint, or a morph weight numbered on from the joints.
float track_weight(gpu_track track, uint part) {
    float faded = ldexp(float(frame.time - track.fade_start), -TICK_BITS);
    float weight = mix(track.weights.x, track.weights.y,
                       track.fade_duration > 0 ? clamp(faded / track.fade_duration, 0, 1) : 1);
    return track.mask != 0 ? weight * float_array(track.mask).at[part] : weight;
}

// Position, rotation and scale.
mat3x4 joint_values(gpu_joint_pose joint) {
    return mat3x4(vec4(joint.position, 0),
                  vec4(joint.rotation[0], joint.rotation[1], joint.rotation[2], joint.rotation[3]),
                  vec4(joint.scale, 0));
}

mat3x4 sample_joint(gpu_playback playback, float progress, uint joint, mat3x4 rest) {
    gpu_clip clip = playback_clip(playback);
    mat3x4 values;
    [[unroll]] for (uint k = 0; k < 3; k++) {
        values[k] =
            sample_curve(clip, 3 * joint + k, k == 1 ? 4 : 3, progress * clip.duration, rest[k]);
    }
    return values;
}

vec4 quat_product(vec4 a, vec4 b) {
    return vec4(a.w * b.xyz + b.w * a.xyz + cross(a.xyz, b.xyz), a.w * b.w - dot(a.xyz, b.xyz));
}

// Adds a share of how `to` differs from `from`. A rotation is added in the joint's own space.
mat3x4 add_joint(mat3x4 values, mat3x4 from, mat3x4 to, float share) {
    vec4 turn = quat_product(vec4(-from[1].xyz, from[1].w), to[1]);
    return mat3x4(values[0] + share * (to[0] - from[0]),
                  quat_product(values[1], slerp(vec4(0, 0, 0, 1), turn, share)),
                  values[2] + share * (to[2] - from[2]));
}

mat3x4 mix_joint(mat3x4 from, mat3x4 to, float share) {
    if (share >= 1) return to;
    return mat3x4(mix(from[0], to[0], share), slerp(from[1], to[1], share),
                  mix(from[2], to[2], share));
}

mat3x4 blend_joint(gpu_pose pose, gpu_rig rig, uint joint) {
    mat3x4 rest = joint_values(rig.joints.at[joint].rest), values = rest;
    for (uint i = 0; i < track_count(pose); i++) {
        gpu_track track = pose_track(pose, i);
        float weight = track_weight(track, joint);
        if (weight <= 0) continue;
        mat3x4 start = rest, target = rest;
        if (track.values != 0) target = joint_values(gpu_joint_pose_array(track.values).at[joint]);
        if (track.playback.clip_and_repeat != 0) {
            target = sample_joint(track.playback, playback_progress(track.playback, frame.time),
                                  joint, rest);
            if (track.additive != 0) start = sample_joint(track.playback, 0, joint, rest);
        }
        values = track.additive != 0 ? add_joint(values, start, target, weight)
                                     : mix_joint(values, target, weight);
    }
    return values;
}

float sample_morph_weight(gpu_playback playback, float progress, uint curve, float rest) {
    gpu_clip clip = playback_clip(playback);
    return sample_curve(clip, curve, 1, progress * clip.duration, vec4(rest)).x;
}

float blend_morph_weight(gpu_pose pose, gpu_rig rig, uint number) {
    float rest = rig.weights.at[number].rest, value = rest;
    uint curve = 3 * rig.joint_count + number;
    for (uint i = 0; i < track_count(pose); i++) {
        gpu_track track = pose_track(pose, i);
        float start = rest, target = rest, weight = track_weight(track, rig.joint_count + number);
        if (track.values != 0) target = float_array(track.values).at[10 * rig.joint_count + number];
        if (track.playback.clip_and_repeat != 0) {
            target = sample_morph_weight(
                track.playback, playback_progress(track.playback, frame.time), curve, rest);
            if (track.additive != 0) start = sample_morph_weight(track.playback, 0, curve, rest);
        }
        value =
            track.additive != 0 ? value + weight * (target - start) : mix(value, target, weight);
    }
    return value;
}

vec3 rotate(vec4 rotation, vec3 v) {
    return v + 2 * cross(rotation.xyz, cross(rotation.xyz, v) + rotation.w * v);
}

void store_matrix(shared_matrices rows, uint number, mat4x3 matrix) {
    mat3x4 by_row = transpose(matrix);
    [[unroll]] for (uint i = 0; i < 3; i++) rows.at[3 * number + i] = by_row[i];
}

mat4x3 load_matrix(shared_matrices rows, uint number) {
    return transpose(mat3x4(rows.at[3 * number], rows.at[3 * number + 1], rows.at[3 * number + 2]));
}

// The first outputs are the joints themselves, parents first. Each climbs only until it meets one
// that an earlier round has placed, so a long chain costs no more than its length.
void place_joints(gpu_rig rig, shared_matrices locals, shared_matrices placed) {
    for (uint first = 0; first < rig.joint_count; first += GROUP_SIZE) {
        uint joint = first + index_in_group();
        if (joint < rig.joint_count) {
            mat4x3 matrix = load_matrix(locals, joint);
            uint above = rig.joints.at[joint].parent;
            for (; above != NO_JOINT && above >= first; above = rig.joints.at[above].parent)
                matrix = load_matrix(locals, above) * mat4(matrix);
            store_matrix(placed, joint,
                         above == NO_JOINT ? matrix : load_matrix(placed, above) * mat4(matrix));
        }
        memoryBarrierBuffer();
        barrier();
    }
}

void main() {
    if (group_index() >= list_count(EXACT_POSES)) return;
    uint number = posing.exact.at[group_index()];
    gpu_pose pose = posing.poses.at[number];
    gpu_rig rig = posing.rigs.at[pose.rig_and_tracks & 0xFFFFFF];
    uint64_t palette = posing.palettes.at[number];
    shared_matrices locals = shared_matrices(palette + 16ul * rig.palette_words);

    for (uint joint = index_in_group(); joint < rig.joint_count; joint += GROUP_SIZE) {
        mat3x4 v = blend_joint(pose, rig, joint);
        store_matrix(locals, joint,
                     mat4x3(rotate(v[1], vec3(v[2].x, 0, 0)), rotate(v[1], vec3(0, v[2].y, 0)),
                            rotate(v[1], vec3(0, 0, v[2].z)), v[0].xyz));
    }
    for (uint i = index_in_group(); i < rig.weight_count; i += GROUP_SIZE)
        float_array(palette + 48ul * rig.output_count).at[i] = blend_morph_weight(pose, rig, i);
    memoryBarrierBuffer();
    barrier();

    place_joints(rig, locals, shared_matrices(palette));
    for (uint i = rig.joint_count + index_in_group(); i < rig.output_count; i += GROUP_SIZE) {
        gpu_output wanted = rig.outputs.at[i];
        mat4x3 bind =
            mat4x3(wanted.columns[0], wanted.columns[1], wanted.columns[2], wanted.columns[3]);
        store_matrix(shared_matrices(palette), i,
                     load_matrix(shared_matrices(palette), wanted.joint) * mat4(bind));
    }
}
