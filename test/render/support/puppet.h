/* A character with some of everything. Nodes 0 and on are a chain of joints up the Y axis, 3 m long
 * and named by their numbers. Then come a skinned and morphed "body" along the chain, a "tail"
 * beside it on a second skin, and a rigid "glove" on the last joint. */
#ifndef DIORAMA_TEST_PUPPET_H
#define DIORAMA_TEST_PUPPET_H

#include "actor.h"
#include "props.h"

/* Three clips move every joint and morph target at random, and are numbered as dio_interpolation.
 * The recipe's own clip comes next. */
enum { LINEAR_CLIP, STEP_CLIP, CUBIC_CLIP, OWN_CLIP };
enum { PUPPET_JOINTS = 4, PUPPET_HAND = PUPPET_JOINTS - 1, PUPPET_BODY, PUPPET_TAIL, PUPPET_GLOVE };

/* The first key of a random clip is after its start. */
typedef struct puppet_recipe {
    uint32_t joints;     /* zero: PUPPET_JOINTS */
    uint32_t influences; /* zero: 2 */
    uint32_t keys;       /* zero: 5 */
    float duration;      /* zero: 2 */
    dio_clip own_clip;
    dio_material material;
} puppet_recipe;

dio_model make_puppet(rig *r, puppet_recipe recipe);

/* At the origin. */
actor add_puppet(rig *r, puppet_recipe recipe);

/* A second long. It carries the puppet 20 m along +X while its top half swings out toward -X. */
dio_clip leap_clip(void);

void play(rig *r, const actor *a, dio_play_desc desc);

#endif
