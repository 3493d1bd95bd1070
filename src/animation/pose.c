#include "animation/pose.h"

#include "animation/curve.h"
#include "animation/rotation.h"
#include "base/vector.h"

#include <string.h>

static double wrapped(double time, double period) {
    double within = fmod(time, period);
    return within < 0 ? within + period : within;
}

double track_clip_time(const dio_packet_track *track, float duration, double time) {
    double played = track_played(track, time);
    if (duration <= 0 || !isfinite(played)) return 0;
    if (track->repeat == DIO_REPEAT_ONCE) return fmin(fmax(played, 0), duration);
    if (track->repeat == DIO_REPEAT_PING_PONG)
        return duration - fabs(wrapped(played, 2.0 * duration) - duration);
    double within = wrapped(played, duration);
    return within < duration * (1.0 - KEY_TOLERANCE) ? within : 0;
}

float track_weight(const dio_packet_track *track, double time) {
    double elapsed = time - track->fade_start;
    if (track->fade_duration <= 0 || elapsed >= track->fade_duration) return track->weights[1];
    float share = (float)(fmax(elapsed, 0) / track->fade_duration);
    return track->weights[0] + share * (track->weights[1] - track->weights[0]);
}

static dio_joint_pose joint_of(const float *values, size_t joint) {
    dio_joint_pose local;
    memcpy(&local, values + joint * JOINT_FLOATS, sizeof local);
    return local;
}

static void store_joint(float *values, size_t joint, const dio_joint_pose *local) {
    memcpy(values + joint * JOINT_FLOATS, local, sizeof *local);
}

void pose_set_rest(const rig_view *rig, float *values) {
    for (size_t i = 0; i < rig->joint_count; i++) store_joint(values, i, &rig->joints[i].rest);
    for (size_t i = 0; i < rig->weight_count; i++)
        values[rig->joint_count * JOINT_FLOATS + i] = rig->weights[i].rest;
}

static dio_vec3 sample_vector(const clip_view *clip, const dio_packet_curve *curve, float time) {
    float v[3];
    curve_floats(clip, curve, time, 3, v);
    return (dio_vec3){v[0], v[1], v[2]};
}

static void sample_joint(const clip_view *clip, size_t joint, float time, dio_joint_pose *local) {
    const dio_packet_curve *curves = clip->curves + 3 * joint;
    if (curves[0].key_count) local->position = sample_vector(clip, &curves[0], time);
    if (curves[1].key_count) local->rotation = curve_rotation(clip, &curves[1], time);
    if (curves[2].key_count) local->scale = sample_vector(clip, &curves[2], time);
}

static float between(float from, float to, float share) {
    return share >= 1 ? to : (1 - share) * from + share * to;
}

static dio_vec3 vector_between(dio_vec3 from, dio_vec3 to, float share) {
    return (dio_vec3){between(from.x, to.x, share), between(from.y, to.y, share),
                      between(from.z, to.z, share)};
}

static dio_joint_pose joint_between(dio_joint_pose from, dio_joint_pose to, float share) {
    if (share >= 1) return to;
    return (dio_joint_pose){vector_between(from.position, to.position, share),
                            rotation_between(from.rotation, to.rotation, share),
                            vector_between(from.scale, to.scale, share)};
}

static inline dio_joint_pose wanted_joint(const rig_view *rig, const clip_view *clip, float time,
                                          const float *target, size_t joint) {
    dio_joint_pose local = target && !clip ? joint_of(target, joint) : rig->joints[joint].rest;
    if (clip) sample_joint(clip, joint, time, &local);
    return local;
}

static inline float wanted_weight(const rig_view *rig, const clip_view *clip, float time,
                                  const float *target, size_t number) {
    size_t joints = rig->joint_count;
    float wanted =
        target && !clip ? target[joints * JOINT_FLOATS + number] : rig->weights[number].rest;
    if (clip && clip->curves[3 * joints + number].key_count)
        curve_floats(clip, &clip->curves[3 * joints + number], time, 1, &wanted);
    return wanted;
}

void pose_blend(const rig_view *rig, const clip_view *clip, float clip_time, const float *target,
                float weight, const float *mask, float *values) {
    size_t joints = rig->joint_count;
    for (size_t i = 0; i < joints; i++) {
        float share = mask ? weight * mask[i] : weight;
        if (share <= 0) continue;
        dio_joint_pose local = joint_between(joint_of(values, i),
                                             wanted_joint(rig, clip, clip_time, target, i), share);
        store_joint(values, i, &local);
    }
    for (size_t i = 0, at = joints * JOINT_FLOATS; i < rig->weight_count; i++, at++) {
        float share = mask ? weight * mask[joints + i] : weight;
        if (share <= 0) continue;
        values[at] = between(values[at], wanted_weight(rig, clip, clip_time, target, i), share);
    }
}

static dio_vec3 vector_added(dio_vec3 base, dio_vec3 from, dio_vec3 to, float share) {
    return narrow(step_along(widen(base), minus(widen(to), widen(from)), share));
}

static dio_joint_pose joint_added(dio_joint_pose base, dio_joint_pose from, dio_joint_pose to,
                                  float share) {
    dio_quat turn = quat_product(quat_conjugate(from.rotation), to.rotation);
    return (dio_joint_pose){vector_added(base.position, from.position, to.position, share),
                            quat_product(base.rotation, rotation_between(NO_ROTATION, turn, share)),
                            vector_added(base.scale, from.scale, to.scale, share)};
}

void pose_add(const rig_view *rig, const clip_view *clip, float clip_time, const float *target,
              float weight, const float *mask, float *values) {
    size_t joints = rig->joint_count;
    for (size_t i = 0; i < joints; i++) {
        float share = mask ? weight * mask[i] : weight;
        if (share <= 0) continue;
        dio_joint_pose local = joint_added(joint_of(values, i), wanted_joint(rig, clip, 0, NULL, i),
                                           wanted_joint(rig, clip, clip_time, target, i), share);
        store_joint(values, i, &local);
    }
    for (size_t i = 0, at = joints * JOINT_FLOATS; i < rig->weight_count; i++, at++) {
        float share = mask ? weight * mask[joints + i] : weight;
        if (share <= 0) continue;
        values[at] += share * (wanted_weight(rig, clip, clip_time, target, i) -
                               wanted_weight(rig, clip, 0, NULL, i));
    }
}

static pose_matrix from_columns(const dio_vec3 columns[4]) {
    const dio_vec3 *c = columns;
    return (pose_matrix){{{c[0].x, c[1].x, c[2].x, c[3].x},
                          {c[0].y, c[1].y, c[2].y, c[3].y},
                          {c[0].z, c[1].z, c[2].z, c[3].z}}};
}

static pose_matrix matrix_product(const pose_matrix *a, const pose_matrix *b) {
    pose_matrix both;
    for (int row = 0; row < 3; row++) {
        const float *r = a->rows[row];
        for (int i = 0; i < 4; i++)
            both.rows[row][i] = r[0] * b->rows[0][i] + r[1] * b->rows[1][i] + r[2] * b->rows[2][i];
        both.rows[row][3] += r[3];
    }
    return both;
}

void pose_outputs(const rig_view *rig, const float *values, pose_matrix *out) {
    for (size_t i = 0; i < rig->joint_count; i++) {
        dio_joint_pose local = joint_of(values, i);
        dio_vec3 columns[4] = {[3] = local.position};
        pose_axes(local.rotation, local.scale, columns);
        pose_matrix parent_from_joint = from_columns(columns);
        uint32_t parent = rig->joints[i].parent;
        out[i] = parent == DIO_NO_JOINT ? parent_from_joint
                                        : matrix_product(&out[parent], &parent_from_joint);
    }
    for (size_t i = rig->joint_count; i < rig->output_count; i++) {
        pose_matrix joint_from_mesh = from_columns(rig->outputs[i].joint_from_mesh);
        out[i] = matrix_product(&out[rig->outputs[i].joint], &joint_from_mesh);
    }
}
