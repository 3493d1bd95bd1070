/* Blend spaces. The scene plays one as a single track, and engines get a track for each clip. */
#ifndef DIORAMA_SCENE_ANIMATION_BLEND_SPACES_H
#define DIORAMA_SCENE_ANIMATION_BLEND_SPACES_H

#include "scene/animation/rigs.h"

/* The clips that a track shows. Their shares are above zero, and sum to 1. */
typedef struct clip_mix {
    uint32_t count;
    uint32_t clips[MOST_BLENDED];
    float shares[MOST_BLENDED];
    float duration; /* of a cycle */
} clip_mix;

/* Where one track is in a blend space. */
typedef struct blend_state {
    uint32_t space; /* among the rig's */
    root_choice root;
    dio_vec2 position;
    clip_mix mix;
} blend_state;

/* Seconds of the blended duration, in cycles. */
static inline double blend_cycles(const blend_state *blend, double seconds) {
    return blend->mix.duration > 0 ? seconds / blend->mix.duration : 0;
}

/* Sets the position and the mix, and returns the clip that weighs most. The space's in-place clips
 * have been made. */
uint32_t blend_move(blend_state *blend, const rig_store *rigs, uint32_t rig, dio_vec2 position);

#endif
