/* Animation. An object spawned from a model with clips, skins or morph targets is a character,
 * whether it is a walker or a windmill. Its joints are not objects: they are posed on the GPU, so a
 * playing character costs the CPU nothing. Only a clip that animates visibility, materials or
 * lights is worked out in each commit, as are events and root motion. Each character shows its own
 * values of those properties, over what the program has set, and the _get calls do not see them.
 *
 * Calls take the object that dio_spawn returned. What they start, stop or change does so at the
 * time of the next commit. The weights of layers, masks and poses are clamped to 0 and 1. */
#ifndef DIORAMA_ANIMATION_H
#define DIORAMA_ANIMATION_H

#include "debug.h"

#define DIO_MAX_JOINTS 16384u        /* in a model; its skins may list three times as many */
#define DIO_MAX_MORPH_WEIGHTS 16384u /* in a model */
#define DIO_MAX_ANIMATION_LAYERS 4u  /* that one character plays at once */
#define DIO_MAX_SOCKET_DEPTH 8u      /* a sword in the hand of a rider on a horse is two */
#define DIO_MAX_BLEND_CLIPS 32u      /* in a blend space */
#define DIO_MAX_CLIP_EVENTS 65536u   /* in a clip */
#define DIO_NO_JOINT 0xFFFFFFFFu     /* in place of a joint's number */

/* What a clip does at its end. */
typedef enum dio_repeat {
    DIO_REPEAT_LOOP,
    DIO_REPEAT_ONCE, /* then hold the end */
    DIO_REPEAT_PING_PONG
} dio_repeat;

/* What is taken out of the root joint's animation, to move the character by instead. */
typedef enum dio_root_motion_mode {
    DIO_ROOT_MOTION_NONE,
    DIO_ROOT_MOTION_TRAVEL,         /* along the character's X and Z */
    DIO_ROOT_MOTION_TRAVEL_AND_TURN /* and about its Y */
} dio_root_motion_mode;

/* All zero loops the model's first clip. */
typedef struct dio_play_desc {
    const char *clip;    /* its name. Null: by clip_index */
    uint32_t clip_index; /* from 0 */
    dio_repeat repeat;
    float speed;   /* zero: 1. Negative plays backwards */
    double offset; /* seconds into the clip to start from. Once and backwards, zero is the end */
    bool paused;
    float fade; /* seconds over which it takes over from what its layer was doing */

    /* Higher layers blend over lower ones, as when waving while walking. Whatever its mask, a clip
     * changes just the visibility, materials, lights and cameras that it animates. */
    uint32_t layer;
    float weight;           /* zero: 1. To tween it, see dio_playback_set_weight */
    const char *mask_joint; /* only this joint and those beneath it. Null: all */
    const float *mask;      /* or a weight for each joint */
    bool additive;          /* adds how the clip differs from its start to the layers beneath */

    /* The name of one of the model's blend spaces, to play in place of a clip. Its times are
     * seconds of the blended duration. */
    const char *blend_space;
    dio_vec2 blend_position;

    dio_root_motion_mode root_motion;
    const char *root_joint; /* null: the first whose position any of the model's clips changes */
    bool apply_root_motion; /* commits move the character. Else see dio_root_motion_get */
} dio_play_desc;

/* Starts a clip in place of what its layer was playing. An unknown clip's error lists the names. */
DIO_API bool dio_play(dio_scene *scene, dio_object character, const dio_play_desc *desc);

/* Plays `shared` on each, with its own entry of `offsets` and `speeds` (either may be null). */
DIO_API bool dio_play_many(dio_scene *scene, size_t count, const dio_object *characters,
                           const dio_play_desc *shared, const double *offsets, const float *speeds);

/* Fades the layer out over `fade` seconds, down to the layers beneath or to the rest pose. */
DIO_API bool dio_playback_stop(dio_scene *scene, dio_object character, uint32_t layer, float fade);

/* Holds or resumes a layer. Like the setters below, it fails if the layer is playing nothing. */
DIO_API bool dio_playback_pause(dio_scene *scene, dio_object character, uint32_t layer,
                                bool paused);

/* Jumps to `time` seconds into the layer's clip. */
DIO_API bool dio_playback_seek(dio_scene *scene, dio_object character, uint32_t layer, double time);

/* Seconds of the clip for each second of the scene. Zero means zero here. */
DIO_API bool dio_playback_set_speed(dio_scene *scene, dio_object character, uint32_t layer,
                                    float speed);

/* How much of the layer shows. At zero none does, and its clip runs on. */
DIO_API bool dio_playback_set_weight(dio_scene *scene, dio_object character, uint32_t layer,
                                     float weight);

/* Replaces the layer's mask with a weight for each joint, or with none (null). */
DIO_API bool dio_playback_set_mask(dio_scene *scene, dio_object character, uint32_t layer,
                                   const float *mask);

/* Moves a layer within the blend space that it is playing. The phase carries on. */
DIO_API bool dio_playback_set_blend_position(dio_scene *scene, dio_object character, uint32_t layer,
                                             dio_vec2 position);

/* As dio_playback_set_speed, with an entry for each. Like the next two, it does all or nothing. */
DIO_API bool dio_playback_set_speed_many(dio_scene *scene, size_t count,
                                         const dio_object *characters, uint32_t layer,
                                         const float *speeds);

/* As dio_playback_set_weight, with an entry for each. */
DIO_API bool dio_playback_set_weight_many(dio_scene *scene, size_t count,
                                          const dio_object *characters, uint32_t layer,
                                          const float *weights);

/* As dio_playback_set_blend_position, with an entry for each. */
DIO_API bool dio_playback_set_blend_position_many(dio_scene *scene, size_t count,
                                                  const dio_object *characters, uint32_t layer,
                                                  const dio_vec2 *positions);

/* What one layer of a character is playing. */
typedef struct dio_playback {
    bool active;           /* if not, the rest is zero */
    uint32_t clip_index;   /* of a blend space, the clip that weighs most */
    double time, duration; /* seconds within the clip */
    float speed;
    bool paused;
    bool ended;              /* a clip played once has reached its end */
    float weight;            /* leaving aside a fade */
    const char *blend_space; /* its name, which lasts as long as the character. Null for a clip */
    dio_vec2 blend_position;
} dio_playback;

/* At the time of the last commit. */
DIO_API bool dio_playback_get(dio_scene *scene, dio_object character, uint32_t layer,
                              dio_playback *out);

/* A clip, and where in a blend space it shows alone. */
typedef struct dio_blend_clip {
    const char *clip;  /* its name. Null: by clip_index */
    dio_vec2 position; /* in units of your own, such as metres a second. In one dimension, y is 0 */
    uint32_t clip_index;
} dio_blend_clip;

/* Clips that blend by a position among them. They share one phase, which advances at their blended
 * duration, so feet stay in step. */
typedef struct dio_blend_space_desc {
    const char *name; /* for dio_play_desc.blend_space; unique in its model */
    size_t clip_count;
    const dio_blend_clip *clips; /* in any order, each at a position of its own */
} dio_blend_space_desc;

/* Characters already spawned get it too. */
DIO_API bool dio_model_add_blend_space(dio_scene *scene, dio_model model,
                                       const dio_blend_space_desc *desc);

/* A named moment of a clip, such as a footstep. */
typedef struct dio_clip_event {
    const char *clip; /* its name. Null: by clip_index */
    const char *name; /* which need not be unique */
    float time;       /* seconds, from 0 to the clip's duration */
    uint32_t clip_index;
} dio_clip_event;

/* Adds all or none, in any order. Characters already spawned get them too. */
DIO_API bool dio_model_add_events(dio_scene *scene, dio_model model, size_t count,
                                  const dio_clip_event *events);

/* An event that a character has reached. */
typedef struct dio_playback_event {
    dio_object character;
    const char *name;
    double time;    /* of the scene, when it was last reached */
    uint32_t count; /* how often: more than once only in a frame longer than the clip */
    uint32_t layer, clip_index;
    float weight; /* of the layer, leaving aside a fade */
} dio_playback_event;

/* The events of all characters, between the last commit and the one before. A character's are
 * together, and a layer's in order. They and their names last until the next commit, whatever is
 * destroyed meanwhile. */
DIO_API const dio_playback_event *dio_playback_events(dio_scene *scene, size_t *count);

/* How a character's clips move it. */
typedef struct dio_root_motion {
    dio_vec3 translation; /* to add to its position, so in its parent's space */
    float turn;           /* radians about its own +Y */
} dio_root_motion;

/* Each one's motion between the last commit and the one before, whether or not that was applied.
 * Zero for one that plays nothing with root motion. */
DIO_API bool dio_root_motion_get(dio_scene *scene, size_t count, const dio_object *characters,
                                 dio_root_motion *out);

/* A joint's transform relative to its parent. Zero scale means zero here. */
typedef struct dio_joint_pose {
    dio_vec3 position;
    dio_quat rotation;
    dio_vec3 scale;
} dio_joint_pose;

/* Poses joints from the program, over whatever plays: for ragdolls and inverse kinematics. `poses`
 * has an entry for each joint, and so has `weights` (null: all 1). Null poses gives them back. */
DIO_API bool dio_pose_set(dio_scene *scene, dio_object character, const dio_joint_pose *poses,
                          const float *weights);

/* What plays now, before any dio_pose_set, with an entry for each joint. */
DIO_API bool dio_pose_get(dio_scene *scene, dio_object character, dio_joint_pose *out);

/* Holds a morph target at a weight, over whatever plays. `object` is a character, for all of its
 * parts that have such a target, or one part. `target` is a name or a number. */
DIO_API bool dio_morph_set(dio_scene *scene, dio_object object, const char *target, float weight);

/* Gives all of the character's morph targets back to its clips. */
DIO_API bool dio_morph_clear(dio_scene *scene, dio_object character);

/* Zero, with no error recorded, for an object that is not a character. */
DIO_API uint32_t dio_joint_count(dio_scene *scene, dio_object character);

/* DIO_NO_JOINT, with an error recorded, if none has the name. */
DIO_API uint32_t dio_joint_find(dio_scene *scene, dio_object character, const char *name);

/* A joint's place in its skeleton. */
typedef struct dio_joint_info {
    const char *name; /* lasts as long as the character */
    uint32_t parent;  /* an earlier joint, or DIO_NO_JOINT */
    dio_joint_pose rest;
} dio_joint_info;

/* `joint` counts from 0, up to dio_joint_count. */
DIO_API bool dio_joint_get(dio_scene *scene, dio_object character, uint32_t joint,
                           dio_joint_info *out);

/* World from joint at the time of the last commit, from the clips' own curves. */
DIO_API bool dio_joint_world(dio_scene *scene, dio_object character, uint32_t joint,
                             dio_affine *out);

/* Makes the object a child of the character that follows one joint, with no lag. Its transform is
 * then relative to the joint, and what it carries (children, billboards, lights) follows too.
 * dio_object_set_parent takes it off again. */
DIO_API bool dio_object_attach(dio_scene *scene, dio_object object, dio_object character,
                               const char *joint);

/* Adds the clips of `from` to `model`, matching joints by name. Characters already spawned get them
 * too. Other properties are matched by their nodes' names, among those that `model` was made to
 * animate. It is an error if nothing matches. */
DIO_API bool dio_model_add_clips(dio_scene *scene, dio_model model, dio_model from);

/* The character's bones as they are now. */
DIO_API bool dio_debug_skeleton(dio_scene *scene, dio_object character,
                                const dio_debug_style *style);

#endif
