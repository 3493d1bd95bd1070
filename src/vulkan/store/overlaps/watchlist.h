/* The objects whose transforms are also kept on the CPU, so that they can be searched for close
 * layers. A mesh with very many users has only a few of them watched, which stand for the rest. */
#ifndef DIORAMA_VULKAN_STORE_OVERLAPS_WATCHLIST_H
#define DIORAMA_VULKAN_STORE_OVERLAPS_WATCHLIST_H

#include "base/transform.h"
#include "geometry/spatial/vector.h"

#include <diorama/packet.h>

typedef enum watch_state {
    WATCH_UNPLACED, /* its transform has not come yet */
    WATCH_WAITING,  /* it has moved since it was searched */
    WATCH_DUE,      /* it is to be searched now */
    WATCH_SETTLED
} watch_state;

typedef struct watched_object {
    watch_state state;
    bool moved;        /* in this packet */
    bool is_root;      /* of a character; it need have no mesh */
    bool is_seed;      /* watched in this packet for its mesh's sake, so its siblings must be too */
    uint32_t moved_at; /* a count of packets */
    uint32_t serial;   /* tells it from earlier objects of its index */
    uint32_t mesh_version;
    uint32_t socket_pose, socket_joint; /* a pose of zero: no socket */
    dio_packet_object record;
    dio_packet_transform sent;
    dio_point last_origin;
    double last_step;
    transform world_from_mesh; /* with characters at rest */
    box reach;                 /* in world space, around all that could be a layer of it */
} watched_object;

typedef struct watched_pose {
    uint32_t rig, root;
} watched_pose;

typedef struct watchlist {
    ARRAY(watched_object) objects;
    ARRAY(uint32_t) bits;      /* by object. Small enough to stay in the cache, unlike: */
    ARRAY(uint32_t) positions; /* by object, where it is in `objects` if its bit is set */
    ARRAY(watched_pose) poses;
    uint32_t clock, last_serial;
    uint32_t waiting_count, next_in_turn;
    bool lost_objects; /* since the last search */
} watchlist;

struct store;

/* Null if the object is not watched. */
static inline watched_object *watchlist_find(const watchlist *list, uint32_t object) {
    bool watched =
        object / 32 < list->bits.count && list->bits.items[object / 32] >> object % 32 & 1;
    return watched ? &list->objects.items[list->positions.items[object]] : NULL;
}

/* Any thread may call this, for distinct objects. */
static inline void watchlist_take_move(const watchlist *list, const dio_packet_transform *change) {
    watched_object *found = watchlist_find(list, change->index);
    if (!found) return;
    found->sent = *change;
    found->socket_pose = 0;
    found->moved = true;
}

/* The first comes before the packet's moves are noted, and the second after. */
bool watchlist_take_objects(struct store *scene, const dio_packet *packet);
bool watchlist_take_siblings(struct store *scene, const dio_packet *packet);

/* Marks the objects to search now, and counts them: new ones, and a few that have begun or ceased
 * to move. With `all`, every one that has moved. */
size_t watchlist_mark_due(struct store *scene, bool all);

/* Brings world_from_mesh and reach up to date. False when memory runs out. */
bool watchlist_place(struct store *scene);

void watchlist_free(watchlist *list);

#endif
