/* The checks that need a scene. They work as those of packet/checks.h do. */
#ifndef DIORAMA_SCENE_VALIDATE_H
#define DIORAMA_SCENE_VALIDATE_H

#include "packet/mesh_fields.h"
#include "packet/values.h"
#include "scene/containers/pool.h"
#include "scene/objects/space.h"

/* `about` may have no kind, when the id itself is the subject. */
bool check_id(const subject *about, const pool *ids, uint32_t index, uint32_t generation);
#define CHECK_ID(about, ids, id)                                                                   \
    (POOL_HAS(ids, id) || check_id(about, ids, (id).index, (id).generation))
#define CHECK_OPTIONAL_ID(about, ids, id) (dio_is_null(id) || CHECK_ID(about, ids, id))

/* The id that a thing holds already may be stale, so that it can be read, edited and written back.
 */
#define CHECK_HELD_ID(about, ids, id, held)                                                        \
    (dio_is_same(id, held) || CHECK_OPTIONAL_ID(about, ids, id))

/* Whether the scene is there and the id is live in its pool, such as `meshes.ids`. */
#define SCENE_HAS(scene, member, id) ((scene) && CHECK_ID(&(subject){scene}, &(scene)->member, id))

/* Reserves `count` more indices. */
bool check_room(const subject *about, pool *ids, size_t count);

static ALWAYS_INLINE bool check_pose(const subject *about, const pose *local) {
    return check_point(about, "position", local->position) &&
           CHECK_FINITE(about, "rotation", local->rotation) &&
           CHECK_RANGE(about, "scale", local->scale, -MAX_SCALE, MAX_SCALE);
}

#endif
