/* Rigs and their clips: what all the characters of one model share. */
#ifndef DIORAMA_SCENE_ANIMATION_RIGS_H
#define DIORAMA_SCENE_ANIMATION_RIGS_H

#include "animation/pose.h"
#include "scene/animation/slots.h"
#include "scene/animation/triangulation.h"
#include "scene/resources/resources.h"

typedef struct clip_event {
    const char *name; /* a shared block */
    double phase;     /* from 0 at the clip's start to 1 at its end */
} clip_event;

/* Which motion is taken out of a clip. All zero is none. */
typedef struct root_choice {
    dio_root_motion_mode mode;
    uint32_t joint;
} root_choice;

/* The motion that was taken out, in the character's space. The curves' keys are in the clip's
 * numbers, beyond those that engines get. */
typedef struct root_path {
    root_choice choice;
    dio_packet_curve travel, turn; /* since the clip's start: a dio_vec3, and radians */
    dio_point pivot;               /* where the joint starts */
} root_path;

/* One of a model's clips, or an in-place copy of one: see in_place.c. A copy has no `desc` and no
 * events, and the position of its original. */
typedef struct stored_clip {
    dio_clip desc;  /* owns its channels, whose keys are in `view`; its name is shared */
    clip_view view; /* owns its arrays */
    uint32_t rig, number_count;
    uint32_t position;        /* among the rig's clips */
    bool has_slots;           /* it animates some of the rig's */
    ARRAY(clip_event) events; /* in order of phase */
    uint32_t next_copy;       /* in a list that starts at the original, or 0 */
    root_path root;
} stored_clip;

typedef struct blend_space {
    triangulation layout;
    uint32_t clips[DIO_MAX_BLEND_CLIPS]; /* one for each of its points */
    bool has_slots;                      /* any of them has */
} blend_space;

/* Room for one pose, so that queries need no memory, and a run of them evaluates it once. */
typedef struct posed_rig {
    float *values;
    pose_matrix *outputs;
    float *mask;        /* scratch */
    uint32_t character; /* whose pose it holds, or 0 */
    uint64_t revision;  /* of the characters, when it did */
} posed_rig;

typedef struct stored_rig {
    uint32_t joint_count, output_count, weight_count;
    dio_packet_joint *joints;
    dio_packet_output *outputs;
    dio_packet_weight *weights; /* the morph weights, then the floats of the slots */
    slot_list slots;
    uint16_t *weight_carriers; /* 1 + the joint at or above each morph weight's node, or 0 */
    ARRAY(uint32_t) clips;
    ARRAY(blend_space) spaces;
    name_list joint_names, clip_names, space_names;
    uint32_t first_moved; /* 1 + the first joint whose position a clip changes, or 0 */
    posed_rig posed;
} stored_rig;

/* A rig's users are its model and its characters. Its clips last as long as it does. */
typedef struct rig_store {
    resource_pool pool;
    stored_rig *items;
    pool clip_ids;
    stored_clip *clips;
} rig_store;

/* The outputs and morph weights of a rig that deform a mesh. A count of zero means none. */
typedef struct binding {
    uint16_t first_output, output_count, first_weight, weight_count;
} binding;

static inline bool binds(binding bound) {
    return bound.output_count > 0 || bound.weight_count > 0;
}

static inline rig_view view_of(const stored_rig *rig) {
    return (rig_view){rig->joint_count, rig->output_count, rig->weight_count,
                      rig->joints,      rig->outputs,      rig->weights};
}

/* The clip itself, unless it is an in-place copy. */
static inline stored_clip *clip_original(const rig_store *rigs, uint32_t index) {
    const stored_clip *clip = &rigs->clips[index];
    return &rigs->clips[rigs->items[clip->rig].clips.items[clip->position]];
}

/* Engines get only the start of the arrays that these count, without the slots' floats. */

static inline uint32_t rig_weight_total(const stored_rig *rig) {
    return rig->weight_count + rig->slots.float_count;
}

static inline rig_view view_with_slots(const stored_rig *rig) {
    rig_view view = view_of(rig);
    view.weight_count = rig_weight_total(rig);
    return view;
}

static inline size_t rig_curve_count(const stored_rig *rig) {
    return 3 * (size_t)rig->joint_count + rig_weight_total(rig);
}

static inline size_t rig_mask_count(const stored_rig *rig) {
    return (size_t)rig->joint_count + rig_weight_total(rig);
}

/* The sizes in bytes of a track's two arrays. */
static inline size_t rig_mask_size(const stored_rig *rig) {
    return rig_mask_count(rig) * sizeof(float);
}

static inline size_t rig_values_size(const stored_rig *rig) {
    return rig->joint_count * sizeof(dio_joint_pose) + rig_weight_total(rig) * sizeof(float);
}

/* rigs.c */

bool rigs_init(rig_store *rigs);
void rigs_free(rig_store *rigs);

/* Gives a rig that has only its counts its arrays, zeroed. False when memory runs out. */
bool rig_allocate_arrays(stored_rig *rig);
void rig_release(dio_scene *scene, uint32_t index);
void clip_free(stored_clip *clip);

/* DIO_NO_JOINT, with an error recorded, if none has the name. */
uint32_t rig_find_joint(const subject *about, const stored_rig *rig, const char *name);

/* The clip of that name or, with none, at that position. Zero, with an error recorded, if none. */
uint32_t rig_find_clip(const subject *about, const stored_rig *rig, const char *name,
                       size_t position);

/* Puts the start of a clip, or with none the rest pose, in the rig's `posed`. */
void rig_pose_at_start(stored_rig *rig, const clip_view *clip);

/* An output of the rig's `posed`. */
dio_affine rig_output(const stored_rig *rig, uint32_t output);

/* What is left of a binding for a mesh that may no longer be the one that it was made for. */
binding binding_for(binding bound, const stored_mesh *mesh);

dio_section rigs_write(dio_scene *scene, packet_writer *writer);
dio_section clips_write(dio_scene *scene, packet_writer *writer);

/* After a commit. Only now can the indices of those that have gone be used again. */
void rigs_forget_changes(rig_store *rigs);

/* in_place.c */

/* Keeps the rig's `first_moved` up to date with a new clip. */
void rig_note_moved_joint(stored_rig *rig, const clip_view *clip);

/* The version of an original clip with that motion taken out, or 0 if it has not been made. */
uint32_t clip_in_place(const rig_store *rigs, uint32_t original, root_choice choice);

/* Makes that version, unless it is there. False, with an error recorded, if it cannot. */
bool clip_make_in_place(const subject *about, uint32_t original, root_choice choice);

#endif
