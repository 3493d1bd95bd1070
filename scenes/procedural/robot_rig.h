/* What the robot's body and its clips share. */
#ifndef DIORAMA_SCENES_PROCEDURAL_ROBOT_RIG_H
#define DIORAMA_SCENES_PROCEDURAL_ROBOT_RIG_H

#include "procedural/robot.h"

/* Tables name only the left limbs; each has a mirror image LIMB_JOINTS further on. */
typedef enum joint {
    HIPS,
    SPINE,
    CHEST,
    HEAD,
    AERIAL,
    ARM,
    FOREARM,
    HAND,
    THIGH,
    SHIN,
    FOOT
} joint;
enum { LIMB_JOINTS = FOOT + 1 - ARM, JOINTS = FOOT + 1 + LIMB_JOINTS };

#define HIP_HEIGHT 0.62f

static inline uint32_t mirror_joint(joint left) {
    return left < ARM ? left : left + LIMB_JOINTS;
}

dio_mesh robot_body(dio_scene *scene);
dio_material robot_material(dio_scene *scene);

enum { CLIP_KEYS = 33 };

/* The memory behind one dio_clip. */
typedef struct clip_keys {
    float times[CLIP_KEYS];
    dio_vec3 hips[CLIP_KEYS];
    dio_quat turns[JOINTS][CLIP_KEYS];
    dio_channel channels[JOINTS + 1];
} clip_keys;

/* Joints are the model's first nodes. */
dio_clip robot_animate(robot_clip which, clip_keys *keys);

#endif
