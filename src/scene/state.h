/* Everything that a scene holds. */
#ifndef DIORAMA_SCENE_STATE_H
#define DIORAMA_SCENE_STATE_H

#include "scene/billboards.h"
#include "scene/lettering.h"
#include "scene/lights.h"
#include "scene/objects.h"
#include "scene/resources.h"

#include <diorama/model.h>
#include <diorama/scene.h>

typedef struct stored_model {
    dio_model_desc desc; /* owns its nodes; every name, camera and light is a shared block */
    object_needs needs;  /* of one copy, leaving aside its spawn descriptor */
    size_t light_count;
} stored_model;

typedef struct model_store {
    pool ids;
    stored_model *items;
} model_store;

bool models_init(model_store *models);
void models_free(model_store *models);

/* Whether a copy of the model is just its one node. */
bool model_is_single(const dio_model_desc *desc);

struct dio_scene {
    object_store objects;
    mesh_store meshes;
    texture_store textures;
    material_store materials;
    light_store lights;
    model_store models;
    sprite_store sprites;
    billboard_store billboards;
    lasting_store lasting;
    dio_debug debug;
    lettering letters;
    dio_daylight daylight;

    uint64_t commit_count; /* of those that changed something */
    double time;
    packet_writer commit, snapshot;
    dio_section frame_shapes; /* those of the last commit, in its packet */

    dio_scene_desc desc;
    dio_error error;
};

#endif
