/* Poses from the clips' own curves, on the CPU. The scene and the engines all ask here. */
#ifndef DIORAMA_ANIMATION_POSE_H
#define DIORAMA_ANIMATION_POSE_H

#include <diorama/packet.h>

/* These view the arrays of packet.h, wherever their owner keeps them. */

typedef struct rig_view {
    uint32_t joint_count, output_count, weight_count;
    const dio_packet_joint *joints;
    const dio_packet_output *outputs;
    const dio_packet_weight *weights;
} rig_view;

typedef struct clip_view {
    float duration;
    const dio_packet_curve *curves;
    const float *numbers;
} clip_view;

/* The three rows of an affine matrix. */
typedef struct pose_matrix {
    float rows[3][4];
} pose_matrix;

enum { JOINT_FLOATS = sizeof(dio_joint_pose) / sizeof(float) };

/* A dio_joint_pose for each joint, then a float for each morph weight: dio_packet_track's `values`.
 */
static inline size_t pose_value_count(const rig_view *rig) {
    return (size_t)rig->joint_count * JOINT_FLOATS + rig->weight_count;
}

/* A key counts as reached this early, as a share of the clip's duration, so that rounding cannot
 * hold a step back. */
#define KEY_TOLERANCE 1e-6f

/* The clip's time at a scene time, before it is wrapped or clamped. */
static inline double track_played(const dio_packet_track *track, double time) {
    return track->offset + track->speed * (time - track->start);
}

/* The time within the clip, and the weight, that a track has at a scene time. */
double track_clip_time(const dio_packet_track *track, float duration, double time);
float track_weight(const dio_packet_track *track, double time);

void pose_set_rest(const rig_view *rig, float *values);

/* Draws `values` toward the clip at `clip_time` or, with no clip, toward `target` or else the rest
 * pose. `mask` may be null. */
void pose_blend(const rig_view *rig, const clip_view *clip, float clip_time, const float *target,
                float weight, const float *mask, float *values);

/* The same for an additive track: adds how the clip differs from its start or, with no clip, how
 * `target` differs from the rest pose. A rotation is added in the joint's own space. */
void pose_add(const rig_view *rig, const clip_view *clip, float clip_time, const float *target,
              float weight, const float *mask, float *values);

/* Fills in a matrix for each of the rig's outputs. */
void pose_outputs(const rig_view *rig, const float *values, pose_matrix *out);

#endif
