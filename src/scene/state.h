/* Everything that a scene holds. */
#ifndef DIORAMA_SCENE_STATE_H
#define DIORAMA_SCENE_STATE_H

#include "scene/billboards.h"
#include "scene/characters.h"
#include "scene/lettering.h"
#include "scene/lights.h"
#include "scene/models.h"
#include "scene/names.h"
#include "scene/overrides.h"
#include "scene/sky.h"
#include "scene/variants.h"

#include <diorama/model.h>
#include <diorama/scene.h>

struct dio_scene {
    error_log errors;
    object_store objects;
    mesh_store meshes;
    texture_store textures;
    material_store materials;
    override_store overrides;
    light_store lights;
    model_store models;
    variant_store variants;
    rig_store rigs;
    character_store characters;
    sprite_store sprites;
    billboard_store billboards;
    lasting_store lasting;
    dio_debug debug;
    lettering letters;
    sky sky;

    uint32_t identity;
    uint64_t commit_count; /* of those that changed something */
    double time;
    crew workers;
    packet_writer commit, snapshot;
    dio_section frame_shapes; /* those of the last commit, in its packet */
};

_Static_assert(offsetof(dio_scene, errors) == 0, "checks take a scene for its error log");

/* The subject of an error about a live object. */
static inline subject about_object(dio_scene *scene, uint32_t index) {
    const char *name = object_name(&scene->objects, index);
    return (subject){scene, name ? "object" : NULL, name, name ? NULL : "object", index};
}

#endif
