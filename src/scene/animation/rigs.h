/* Rigs and their clips: what all the characters of one model share. */
#ifndef DIORAMA_SCENE_ANIMATION_RIGS_H
#define DIORAMA_SCENE_ANIMATION_RIGS_H

#include "animation/pose.h"
#include "scene/animation/slots.h"
#include "scene/resources/resources.h"

typedef struct stored_clip {
    dio_clip desc;  /* owns its channels, whose keys are in `view`; its name is shared */
    clip_view view; /* owns its arrays */
    uint32_t rig, number_count;
    uint32_t position; /* among the rig's clips */
    bool has_slots;    /* it animates some of the rig's */
} stored_clip;

/* Room for one pose, so that queries need no memory, and a run of them evaluates it once. */
typedef struct posed_rig {
    float *values;
    pose_matrix *outputs;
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
    name_list joint_names, clip_names;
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

/* Engines get only the start of the arrays that these count, without the slots' floats. */

static inline uint32_t rig_weight_total(const stored_rig *rig) {
    return rig->weight_count + rig->slots.float_count;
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

/* Puts the rest pose in the rig's `posed`. */
void rig_pose_at_rest(stored_rig *rig);

/* An output of the rig's `posed`. */
dio_affine rig_output(const stored_rig *rig, uint32_t output);

/* What is left of a binding for a mesh that may no longer be the one that it was made for. */
binding binding_for(binding bound, const stored_mesh *mesh);

dio_section rigs_write(dio_scene *scene, packet_writer *writer);
dio_section clips_write(dio_scene *scene, packet_writer *writer);

/* After a commit. Only now can the indices of those that have gone be used again. */
void rigs_forget_changes(rig_store *rigs);

#endif
