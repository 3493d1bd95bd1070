/* Debug shapes that outlive a commit: until their time is up, or their group is cleared. */
#ifndef DIORAMA_SCENE_DEBUG_PERSISTENT_SHAPES_H
#define DIORAMA_SCENE_DEBUG_PERSISTENT_SHAPES_H

#include "scene/commit/packet_writer.h"
#include "scene/containers/heap.h"
#include "scene/containers/lookup.h"
#include "scene/containers/tree.h"
#include "scene/validate.h"

typedef struct lifetime {
    double duration; /* zero: not timed */
    double tick;     /* the scene time that it counts from. NaN: the next commit's */
    uint32_t group;
} lifetime;

typedef struct persistent_shape {
    dio_packet_shape shape; /* with index 0 */
    double end;             /* as an age of the store; the latest of all the times it was drawn */
    double duration;        /* the longest drawn since the last commit, */
    double tick_end;        /* and the latest scene time that a tick gave it, or infinity */
    uint32_t group;         /* an index of the store's groups, or 0 */
    bool repeats;           /* it has been renewed or given a tick, so expect another to follow */
} persistent_shape;

typedef struct shape_group {
    uint32_t number, first_member;
} shape_group;

typedef struct group_store {
    pool ids;
    shape_group *items; /* only those that have members */
    lookup by_number;
} group_store;

typedef struct persistent_store {
    pool ids;
    persistent_shape *items;
    tree_node *siblings; /* the members of one group */
    lookup by_look;
    group_store groups;

    /* A timed shape is starting from when it is drawn until it has been committed, then running. */
    index_set starting, running;
    heap ends; /* those that are running */

    /* Shapes age whichever way the clock runs. The store's age is the time plus `rewound`. */
    double time, rewound;
    bool backward;      /* the clock's last step was */
    double latest_tick; /* of the shapes that are starting */
} persistent_store;

bool persistent_init(persistent_store *store);
void persistent_free(persistent_store *store);

/* Makes room for `count` more shapes in up to `group_count` groups. */
bool persistent_reserve(const subject *about, persistent_store *store, size_t count,
                        size_t group_count);

/* Adds a reserved shape, or renews the very same one. */
void persistent_add(persistent_store *store, const dio_packet_shape *shape, const lifetime *life);

/* Zero stands for every shape. */
void persistent_clear(persistent_store *store, uint32_t group_number);

/* Before a commit at `time`, removes those whose time is up. */
void persistent_expire(persistent_store *store, double time);

dio_section lasting_shapes_write(dio_scene *scene, packet_writer *writer);

/* After a commit that succeeded, sets the starting shapes running. */
void persistent_start(persistent_store *store);

#endif
