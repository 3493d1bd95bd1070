/* Everything that a scene holds. */
#ifndef DIORAMA_SCENE_STATE_H
#define DIORAMA_SCENE_STATE_H

#include "base/trash.h"
#include "scene/animation/characters.h"
#include "scene/billboards/billboards.h"
#include "scene/containers/names.h"
#include "scene/debug/debug_text.h"
#include "scene/effects/decals.h"
#include "scene/effects/emitters.h"
#include "scene/effects/hud.h"
#include "scene/effects/shaders.h"
#include "scene/lighting/lights.h"
#include "scene/lighting/sky.h"
#include "scene/models/models.h"
#include "scene/models/variants.h"
#include "scene/objects/overrides.h"
#include "scene/resources/targets.h"

#include <diorama/model.h>
#include <diorama/scene.h>

/* X(type, member). Each has the functions MEMBER_init and MEMBER_free. */
#define SCENE_STORES(X)                                                                            \
    X(object_store, objects)                                                                       \
    X(mesh_store, meshes)                                                                          \
    X(texture_store, textures)                                                                     \
    X(target_store, targets)                                                                       \
    X(material_store, materials)                                                                   \
    X(override_store, overrides)                                                                   \
    X(light_store, lights)                                                                         \
    X(model_store, models)                                                                         \
    X(variant_store, variants)                                                                     \
    X(rig_store, rigs)                                                                             \
    X(character_store, characters)                                                                 \
    X(sprite_store, sprites)                                                                       \
    X(billboard_store, billboards)                                                                 \
    X(persistent_store, persistent)                                                                \
    X(program_store, programs)                                                                     \
    X(shader_store, shaders)                                                                       \
    X(decal_store, decals)                                                                         \
    X(emitter_store, emitters)                                                                     \
    X(hud_store, hud)

/* The pools whose ids the program holds. */
#define POOLS_WITH_IDS(scene)                                                                      \
    &(scene)->objects.ids, &(scene)->meshes.pool.ids, &(scene)->textures.pool.ids,                 \
        &(scene)->materials.pool.ids, &(scene)->lights.ids, &(scene)->models.ids,                  \
        &(scene)->sprites.pool.ids, &(scene)->billboards.ids, &(scene)->letters.font_ids,          \
        &(scene)->shaders.pool.ids, &(scene)->decals.ids, &(scene)->emitters.ids

/* The pools whose changes a commit simply forgets once it has sent them. */
#define POOLS_SENT(scene)                                                                          \
    &(scene)->textures.pool.ids, &(scene)->meshes.pool.ids, &(scene)->materials.pool.ids,          \
        &(scene)->overrides.ids, &(scene)->lights.ids, &(scene)->sprites.pool.ids,                 \
        &(scene)->billboards.ids, &(scene)->persistent.ids, &(scene)->programs.pool.ids,           \
        &(scene)->shaders.pool.ids, &(scene)->decals.ids, &(scene)->emitters.ids

#define DECLARE_STORE(type, member) type member;

struct dio_scene {
    error_log errors;
    SCENE_STORES(DECLARE_STORE)
    dio_debug debug;
    debug_text letters;
    sky sky;

    uint32_t identity;
    uint64_t commit_count; /* of those that changed something */
    double time;
    trash freed; /* of adopted assets */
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
