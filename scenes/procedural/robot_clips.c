/* The robot's clips, as sums of sine waves. */
#include "procedural/robot_rig.h"

#include <math.h>

/* Positive pitch swings a hanging limb back, and positive roll swings it outward. */
typedef enum axis { PITCH, YAW, ROLL } axis;

/* mean + amount * sin(2 pi (beats * t + phase)), for t from 0 to 1 through the clip. */
typedef struct wave {
    float mean, amount, beats, phase;
} wave;

typedef struct swing {
    joint joint;
    axis axis;
    wave radians;
    bool right_only;
} swing;

enum { MOST_SWINGS = 14 };

typedef struct motion {
    const char *name;
    float duration;
    float lag; /* of the right limbs behind the left, as a share of the clip */
    wave bounce;
    swing swings[MOST_SWINGS];
} motion;

/* clang-format off */
static const motion motions[ROBOT_CLIPS] = {
    [ROBOT_WALK] = {"walk", 1, 0.5f, {-0.022f, 0.02f, 2, 0.25f}, {
        {THIGH, PITCH, {-0.2f, 0.5f, 1}},        {SHIN, PITCH, {0.48f, 0.45f, 1, -0.2f}},
        {FOOT, PITCH, {-0.15f, 0.15f, 1, 0.3f}}, {ARM, PITCH, {0.05f, -0.5f, 1}},
        {ARM, ROLL, {0.14f}},                    {FOREARM, PITCH, {-0.45f, -0.25f, 1, -0.08f}},
        {HIPS, YAW, {0, 0.1f, 1}},               {CHEST, YAW, {0, -0.2f, 1}},
        {HEAD, YAW, {0, 0.1f, 1}},               {HEAD, ROLL, {0, 0.05f, 1, 0.2f}},
        {AERIAL, PITCH, {0, 0.25f, 2}}}},
    [ROBOT_IDLE] = {"idle", 4, 0, {-0.005f, 0.005f, 2}, {
        {CHEST, PITCH, {0, 0.03f, 2}},           {SPINE, ROLL, {0, 0.03f, 1}},
        {HEAD, YAW, {0, 0.45f, 1}},              {HEAD, ROLL, {0, 0.08f, 2, 0.1f}},
        {ARM, ROLL, {0.16f, 0.03f, 2}},          {FOREARM, PITCH, {-0.25f, 0.06f, 2}},
        {THIGH, ROLL, {0.05f}},                  {FOOT, YAW, {0.2f}}}},
    [ROBOT_RUN] = {"run", 0.6f, 0.5f, {0, 0.04f, 2, -0.2f}, {
        {THIGH, PITCH, {-0.45f, 0.8f, 1}},       {SHIN, PITCH, {0.95f, 0.8f, 1, -0.2f}},
        {FOOT, PITCH, {0, 0.3f, 1}},             {ARM, PITCH, {0.1f, -0.9f, 1}},
        {ARM, ROLL, {0.22f}},                    {FOREARM, PITCH, {-1.4f, -0.25f, 1}},
        {HIPS, PITCH, {0.15f}},                  {SPINE, PITCH, {0.12f}},
        {CHEST, YAW, {0, -0.25f, 1}},            {HEAD, YAW, {0, 0.2f, 1}},
        {HEAD, PITCH, {-0.2f}},                  {AERIAL, PITCH, {-0.5f, 0.3f, 2}}}},
    [ROBOT_WAVE] = {"wave", 1.2f, 0, {0}, {
        {ARM, ROLL, {0.16f}},                    {ARM, ROLL, {1.9f, 0.12f, 2}, true},
        {FOREARM, ROLL, {0.55f, 0.45f, 2, -0.1f}, true},
        {HAND, ROLL, {0, 0.4f, 2, -0.2f}, true}, {SPINE, ROLL, {-0.08f, 0.02f, 2}},
        {HEAD, ROLL, {-0.14f}},                  {THIGH, ROLL, {0.06f}}}},
    [ROBOT_CHEER] = {"cheer", 0.8f, 0, {0.04f, 0.1f, 1}, {
        {ARM, ROLL, {2.15f, 0.3f, 1}},           {FOREARM, ROLL, {0.4f, -0.3f, 1}},
        {THIGH, PITCH, {-0.27f, 0.27f, 1}},      {THIGH, ROLL, {0.1f}},
        {SHIN, PITCH, {0.55f, -0.5f, 1}},        {FOOT, PITCH, {0, 0.3f, 1}},
        {HEAD, PITCH, {-0.18f, -0.1f, 1}},       {AERIAL, PITCH, {0, 0.4f, 1, 0.25f}}}},
    [ROBOT_DANCE] = {"dance", 1.2f, 0.5f, {-0.025f, 0.02f, 2}, {
        {HIPS, YAW, {0, 0.35f, 1}},              {SPINE, ROLL, {0, 0.18f, 1, 0.25f}},
        {HEAD, ROLL, {0, -0.22f, 1, 0.2f}},      {ARM, ROLL, {1.3f, 0.75f, 1, 0.25f}},
        {FOREARM, ROLL, {0.3f, 0.7f, 1, 0.1f}},  {THIGH, PITCH, {-0.4f, 0.35f, 1}},
        {THIGH, ROLL, {0.12f}},                  {SHIN, PITCH, {0.7f, -0.55f, 1}},
        {FOOT, PITCH, {-0.25f}},                 {AERIAL, ROLL, {0, 0.5f, 1}}}},
    [ROBOT_CARRY] = {"carry", 1, 0, {0}, {
        {ARM, PITCH, {-0.4f, 0.04f, 1}, true},   {ARM, YAW, {0.35f}, true},
        {FOREARM, PITCH, {-1.2f}, true},         {HAND, PITCH, {1.6f}, true}}},
};
/* clang-format on */

static float wave_at(wave w, float t) {
    return w.mean + w.amount * sinf(2 * (float)DIO_PI * (w.beats * t + w.phase));
}

/* The three angles make one vector, whose length is the angle about it. */
static dio_quat turn_at(const motion *m, uint32_t index, float t) {
    bool right = index > FOOT;
    float angles[3] = {0};
    for (const swing *each = m->swings; each < m->swings + MOST_SWINGS; each++) {
        if (right ? mirror_joint(each->joint) != index : each->joint != index || each->right_only)
            continue;
        float angle = wave_at(each->radians, right ? t - m->lag : t);
        angles[each->axis] += right && each->axis != PITCH ? -angle : angle;
    }
    float length = hypotf(angles[PITCH], hypotf(angles[YAW], angles[ROLL]));
    return length > 0 ? dio_rotation((dio_vec3){angles[PITCH], angles[YAW], angles[ROLL]}, length)
                      : (dio_quat){0, 0, 0, 1};
}

dio_clip robot_animate(robot_clip which, clip_keys *keys) {
    const motion *m = &motions[which];
    for (int key = 0; key < CLIP_KEYS; key++) {
        float t = (float)key / (CLIP_KEYS - 1);
        keys->times[key] = t * m->duration;
        keys->hips[key] = (dio_vec3){0, HIP_HEIGHT + wave_at(m->bounce, t), 0};
        for (uint32_t i = 0; i < JOINTS; i++) keys->turns[i][key] = turn_at(m, i, t);
    }
    for (uint32_t i = 0; i < JOINTS; i++)
        keys->channels[i] = (dio_channel){i, DIO_PROPERTY_ROTATION, .key_count = CLIP_KEYS,
                                          .times = keys->times, .values = &keys->turns[i][0].x};
    keys->channels[JOINTS] = (dio_channel){HIPS, DIO_PROPERTY_POSITION, .key_count = CLIP_KEYS,
                                           .times = keys->times, .values = &keys->hips[0].x};
    return (dio_clip){m->name, LENGTH_OF(keys->channels), keys->channels};
}
