/* Keeps LOD from showing one close layer through another. The watched objects are searched for
 * pairs of layers, and each mesh in such a pair has the errors of its unsafe LODs raised. */
#ifndef DIORAMA_VULKAN_STORE_OVERLAPS_OVERLAPS_H
#define DIORAMA_VULKAN_STORE_OVERLAPS_OVERLAPS_H

#include "geometry/clearance/clearance.h"
#include "vulkan/store/mesh_geometry.h"
#include "vulkan/store/overlaps/watchlist.h"
#include "vulkan/store/store.h"

/* All zero but for the meshes: the layers within one mesh. It has no padding, and is compared as
 * bytes. */
typedef struct overlap_key {
    uint32_t meshes[2], versions[2]; /* the smaller surface first */
    double transform[13];            /* of one in the other, rounded */
} overlap_key;

/* What was found of two meshes in one transform, which any number of pairs of objects share. */
typedef struct overlap {
    overlap_key key;
    transform larger_from_smaller;
    contact_list contacts[2];
    uint32_t references;
    uint32_t gathered_at; /* the watchlist's clock when its contacts were last gathered */
} overlap;

typedef struct overlap_pair {
    uint32_t objects[2], serials[2]; /* in the order of the overlap's meshes */
    overlap *found;
} overlap_pair;

/* What a mesh keeps for this, whatever its geometry is replaced with. */
typedef struct mesh_overlaps {
    uint32_t version; /* of its geometry */
    uint32_t watched_users;
    bool has_unwatched_pairs;
    overlap *within;
    bool is_stale;        /* a pair of it has come or gone */
    bool lost_its_sample; /* the users that stood for the rest are gone, so their result stays */
} mesh_overlaps;

enum { OVERLAP_CACHE_SIZE = 1 << 12 };

typedef struct overlap_search {
    watchlist watched;
    ARRAY(mesh_overlaps) meshes;
    ARRAY(overlap_pair) pairs;
    overlap **cache; /* OVERLAP_CACHE_SIZE by hash, those with no contacts too */
    ARRAY(uint32_t) stale_meshes;
    ARRAY(uint32_t) new_shapes;  /* meshes that are yet to be searched for layers of their own */
    struct search *running;      /* in the background. Nothing else is searched meanwhile */
    ARRAY(uint32_t) object_bits; /* set for the objects in pairs */
    uint32_t last_version;
} overlap_search;

static inline mesh_overlaps *overlaps_of(const store *scene, const stored_mesh *mesh) {
    return &scene->overlaps->meshes.items[mesh - scene->meshes.items];
}

/* search.c. Replaces the pairs of the objects that are due, and drops those that have gone or
 * parted. A search of streamed meshes is left `running`, unless `at_once`. False when memory runs
 * out. */
bool overlaps_find_pairs(store *scene, bool at_once);

/* Starts the running search's thread once there is time to, and returns whether it has ended. */
bool overlaps_continue_search(store *scene);

/* Waits for the running search, and keeps what it found unless it is cancelled. */
bool overlaps_end_search(store *scene, bool cancel);
void overlap_release(overlap *found);

/* lod_errors.c */
bool overlaps_mark_stale(store *scene, uint32_t mesh);

#endif
