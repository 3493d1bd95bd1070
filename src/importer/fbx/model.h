/* FBX calls a node a model. This is one, and the steps that complete it. */
#ifndef DIORAMA_IMPORTER_FBX_MODEL_H
#define DIORAMA_IMPORTER_FBX_MODEL_H

#include "importer/fbx/assimp.h"
#include "importer/fbx/document.h"

/* The vectors that place a model, any of which may be animated. */
typedef enum fbx_placing {
    FBX_TRANSLATION,
    FBX_ROTATION_OFFSET,
    FBX_ROTATION_PIVOT,
    FBX_PRE_ROTATION,
    FBX_ROTATION,
    FBX_POST_ROTATION,
    FBX_SCALING_OFFSET,
    FBX_SCALING_PIVOT,
    FBX_SCALING,
    FBX_PLACING_COUNT
} fbx_placing;

extern const char *const fbx_placing_names[FBX_PLACING_COUNT];

/* What a Model object's `made` points at. */
typedef struct fbx_model {
    fbx_object *object;
    const struct aiNode *imported; /* null if the file has no meshes */
    node *node;
    node *mesh_holder, *hider; /* optional; the second is what its visibility hides */
    double placings[FBX_PLACING_COUNT][3], visibility;
    size_t rotation_order;
    const struct fbx_model *scale_canceller; /* its parent, if it undoes that one's scale */
    struct fbx_model *same_object;           /* under another parent */
} fbx_model;

/* A BlendShapeChannel's `made` is its percentage, a double. */
void fbx_add_mesh(fbx_document *doc, fbx_model *model, node *owner, matrix offset);

void fbx_add_camera_or_light(fbx_document *doc, const fbx_model *model, node *owner, dio_point up);

/* Made once for each object. */
const material *fbx_material(fbx_document *doc, fbx_object *object);

void fbx_add_clips(fbx_document *doc);

#endif
