/* A pool hands out the indices and generations behind one kind of id, and grows the arrays and
 * sets that are indexed by them. Index 0 is never handed out, though every array has an entry for
 * it. The lowest free index goes first, which keeps the arrays dense. */
#ifndef DIORAMA_SCENE_CONTAINERS_POOL_H
#define DIORAMA_SCENE_CONTAINERS_POOL_H

#include "base/array.h"
#include "scene/containers/index_set.h"

enum { POOL_MAX_COLUMNS = 8, POOL_MAX_SETS = 24, POOL_MAX_ITEMS = 16777215 };

typedef struct pool_column {
    void *items_pointer; /* where the owner keeps the array's address */
    size_t item_size;
    size_t capacity; /* the pool's to keep */
} pool_column;

#define POOL_COLUMN(items)                                                                         \
    { &(items), sizeof *(items) }

/* What the pool's owner wants grown with it. Neither the owner nor the pool may move. */
typedef struct pool_layout {
    const char *kind;                          /* "mesh", for error messages */
    uint32_t most;                             /* zero: POOL_MAX_ITEMS */
    pool_column columns[POOL_MAX_COLUMNS + 2]; /* the pool adds its generations, and an end */
    index_set *sets[POOL_MAX_SETS];
} pool_layout;

typedef struct pool {
    pool_layout layout;
    uint32_t *generations; /* odd while the index's id is live */
    index_set taken, free; /* a taken index may outlast its id */
    index_set changed;     /* those that the next commit sends a record for */
    uint32_t limit;        /* above every index handed out so far */
    uint32_t capacity, live_count, free_count;
    uint32_t below_free;       /* every free index is above this */
    uint32_t first_generation; /* the scene's own, so that another scene's ids are not live here */
} pool;

/* False when memory runs out. The pool can be freed all the same. */
bool pool_init(pool *ids, const pool_layout *layout);
void pool_free(pool *ids);

/* Whether `count` more indices are within the pool's limit. */
bool pool_allows(const pool *ids, size_t count);

/* What `limit` will be once `count` more are taken. */
size_t pool_limit_after(const pool *ids, size_t count);

/* Makes room for `count` more, which pool_allows. False when memory runs out. */
bool pool_reserve(pool *ids, size_t count);

/* A reserved index, with a live id. Its columns hold anything. */
static inline uint32_t pool_take(pool *ids) {
    uint32_t index;
    if (ids->free_count) {
        index = ids->below_free = index_set_next(&ids->free, &ids->free, ids->below_free);
        index_set_remove(&ids->free, index);
        ids->free_count--;
        ids->generations[index]++;
    } else {
        index = ids->below_free = ids->limit++;
        ids->generations[index] = ids->first_generation;
    }
    index_set_add(&ids->taken, index);
    ids->live_count++;
    return index;
}

/* Makes the index's id stale. */
static inline void pool_retire(pool *ids, uint32_t index) {
    ids->generations[index]++;
    ids->live_count--;
}

/* Lets a retired index be taken again. */
static inline void pool_recycle(pool *ids, uint32_t index) {
    index_set_remove(&ids->taken, index);
    if (ids->generations[index] == 0) return; /* wrapped round: reuse would revive old ids */
    index_set_add(&ids->free, index);
    ids->free_count++;
    ids->below_free = MIN(ids->below_free, index - 1);
}

/* Both, for what nothing else uses. */
static inline void pool_remove(pool *ids, uint32_t index) {
    pool_retire(ids, index);
    pool_recycle(ids, index);
}

static inline bool pool_is_live(const pool *ids, uint32_t index, uint32_t generation) {
    return index < ids->limit && ids->generations[index] == generation && (generation & 1);
}

/* The generation of the index's latest id, live or stale. */
static inline uint32_t pool_generation(const pool *ids, uint32_t index) {
    return index ? (ids->generations[index] - 1) | 1 : 0;
}

#define POOL_ID(type, ids, index) ((type){index, pool_generation(ids, index)})
#define POOL_HAS(ids, id) pool_is_live(ids, (id).index, (id).generation)

#endif
