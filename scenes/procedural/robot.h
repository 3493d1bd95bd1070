/* A character made in code: a robot 1.5 m tall that stands on its origin and faces +Z. It is one
 * skinned mesh. Its shell is white and the rest is dark, so an override's `multiply` paints it. */
#ifndef DIORAMA_SCENES_PROCEDURAL_ROBOT_H
#define DIORAMA_SCENES_PROCEDURAL_ROBOT_H

#include "procedural/procedural.h"

/* The clips, in the model's order. Each loops, and stays on the spot. */
typedef enum robot_clip {
    ROBOT_WALK,
    ROBOT_IDLE,
    ROBOT_RUN,
    ROBOT_WAVE,
    ROBOT_CHEER,
    ROBOT_DANCE,
    ROBOT_CARRY, /* holds the right hand out and level, for use under a mask */
    ROBOT_CLIPS
} robot_clip;

/* Metres a second at which the feet do not slide. */
#define ROBOT_WALK_SPEED 1.1
#define ROBOT_RUN_SPEED 2.7

/* Joints are named "hips", "spine", "chest", "head" and "aerial", and "left " or "right " before
 * "arm", "forearm", "hand", "thigh", "shin" and "foot". */
dio_model robot_create(dio_scene *scene);

/* A few colours that suit each other, over and over. */
dio_rgb robot_paint(uint32_t number);

#endif
