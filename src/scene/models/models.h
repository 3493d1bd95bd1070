/* How models are stored, for the files that build and spawn them. */
#ifndef DIORAMA_SCENE_MODELS_MODELS_H
#define DIORAMA_SCENE_MODELS_MODELS_H

#include "scene/animation/rigs.h"
#include "scene/objects/objects.h"

/* What a node is to its model's rig. */
typedef struct node_role {
    uint16_t joint;   /* 1 + the joint that it is, or 0 */
    uint16_t carrier; /* 1 + the joint at or above it, or 0 */
    binding bound;
    bool blinks; /* clips animate its visibility */
} node_role;

/* One object of a spawned copy. A node may give none, one or, if it is skinned, two. */
typedef struct model_part {
    uint32_t node;
    uint32_t parent;                            /* 0: the root; else 1 + an earlier part */
    uint16_t socket;                            /* 1 + the joint that it follows, or 0 */
    uint8_t hidden;                             /* as in object_state */
    bool has_transform, has_mesh, has_fittings; /* of its node; fittings are a camera and a light */
} model_part;

typedef struct stored_model {
    dio_model_desc desc;
    ARRAY(const void *) blocks; /* shared: all that `desc` points to, but for clips' contents */
    size_t clip_capacity;       /* of desc.clips */
    node_role *roles;
    ARRAY(model_part) parts;
    bool single; /* its one part is the root */
    bool has_sockets;
    uint32_t rig, variants; /* zero: none */
    object_needs needs;     /* of one copy, leaving aside its spawn descriptor */
    size_t light_count;
    uint32_t borrowed_mesh; /* any of its meshes that engines upload over several frames, or 0 */
} stored_model;

typedef struct model_store {
    pool ids;
    stored_model *items;
} model_store;

static inline pose node_pose(const dio_model_node *node) {
    return node->zero_scale ? (pose){node->position, node->rotation} : POSE_OF(node);
}

static inline pose part_pose(const stored_model *model, const model_part *part) {
    const dio_model_node *node = &model->desc.nodes[part->node];
    return part->has_transform ? node_pose(node) : (pose){.scale = {1, 1, 1}};
}

/* Where a part is: relative to its joint, or with none to the root. */
typedef struct part_place {
    dio_affine affine;
    uint16_t socket;
    bool hidden;
} part_place;

/* models.c */

bool models_init(model_store *models);
void models_free(model_store *models);

/* Zeroed memory that lasts as long as the model. Null when memory runs out. */
void *model_allocate(stored_model *model, size_t size);

/* checks.c */

bool check_model(const subject *about, const dio_model_desc *desc);

/* rig.c */

/* Fills in the roles, and makes the rig if the model, or `given`'s clips, call for one. */
bool model_build_rig(const subject *about, stored_model *model, const dio_model_desc *given);

/* Works out the reach of joints and morph weights, from the parts. False when memory runs out. */
bool model_measure_rig(dio_scene *scene, const stored_model *model);

/* parts.c */

/* Works out the parts and their needs, from the roles. False when memory runs out. */
bool model_plan_parts(stored_model *model);

/* An entry for each part, for the caller to free. Null when memory runs out. */
part_place *model_place_parts(const stored_model *model);

/* clips.c */

/* Adds checked clips to a model that has a rig: all or none. */
bool model_add_clips(const subject *about, stored_model *model, const dio_clip *clips, size_t count,
                     bool keep_durations);

#endif
