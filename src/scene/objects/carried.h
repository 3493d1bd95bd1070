/* Lights, decals and emitters. An object may carry them, and they are sent again as it moves. */
#ifndef DIORAMA_SCENE_OBJECTS_CARRIED_H
#define DIORAMA_SCENE_OBJECTS_CARRIED_H

#include "packet/checks.h"

#include <diorama/packet.h>

typedef enum carried_kind {
    CARRIED_LIGHT,
    CARRIED_DECAL,
    CARRIED_EMITTER,
    CARRIED_KINDS
} carried_kind;

/* Checks a parent, which may be null, and readies it to carry something. */
bool carried_prepare_parent(const subject *about, dio_object parent);

/* Both mark the thing as changed. The parent may be 0. */
void carried_link(dio_scene *scene, carried_kind kind, uint32_t index, uint32_t parent);
void carried_unlink(dio_scene *scene, carried_kind kind, uint32_t index, uint32_t parent);

/* Both act on all that an object carries. */
void carried_mark_changed(dio_scene *scene, uint32_t object);
void carried_destroy_all(dio_scene *scene, uint32_t object);

/* False if the parent is hidden, or has no finite place. */
bool carried_place(dio_scene *scene, uint32_t parent, dio_packet_carrier *out);

/* Of a decal or an emitter, which is destroyed once it is over. */
typedef struct life_span {
    double start; /* NaN until its first commit */
    double length;
} life_span;

/* A snapshot may come before that commit. */
static inline double life_start(life_span life, double now) {
    return isnan(life.start) ? now : life.start;
}

/* Before a commit: starts the new ones, and destroys those that are over. */
void carried_advance(dio_scene *scene, double time);

#endif
