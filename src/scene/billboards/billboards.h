/* How sprites and billboards are stored, for the objects that they follow and for commits. */
#ifndef DIORAMA_SCENE_BILLBOARDS_BILLBOARDS_H
#define DIORAMA_SCENE_BILLBOARDS_BILLBOARDS_H

#include "scene/containers/tree.h"
#include "scene/resources/resources.h"

typedef struct sprite_store {
    resource_pool pool;
    dio_sprite_desc *items; /* with defaults filled in */
} sprite_store;

/* The sprite of a free index is 0. */
typedef struct stored_billboard {
    dio_point position;
    double start_time;
    dio_vec2 size;
    dio_rgba tint;
    float roll;
    dio_vec3 axis; /* as it was given, so of any length */
    uint32_t frame;
    uint16_t sprite;
    bool hidden;
} stored_billboard;

typedef struct billboard_store {
    pool ids;
    stored_billboard *items;
    ARRAY(tree_node) links; /* the followers of one object; reaches only as far as it is needed */
    index_set showing_targets; /* perhaps: see targets.c */
} billboard_store;

static inline uint32_t billboard_parent(const billboard_store *billboards, uint32_t index) {
    return index < billboards->links.count ? billboards->links.items[index].parent : 0;
}

/* sprites.c */

bool sprites_init(sprite_store *sprites);
void sprites_free(sprite_store *sprites);
void sprite_release(dio_scene *scene, uint32_t index);
dio_section sprites_write(dio_scene *scene, packet_writer *writer);

/* billboards.c */

bool billboards_init(billboard_store *billboards);
void billboards_free(billboard_store *billboards);
void billboards_destroy_followers(dio_scene *scene, uint32_t object);

/* records.c */

void billboards_mark_followers(dio_scene *scene, uint32_t object);

/* The objects are settled. */
dio_section billboards_write(dio_scene *scene, packet_writer *writer);

/* Adds those that are shown, whichever way they may turn. */
void billboards_add_bounds(dio_scene *scene, dio_bounds *bounds);

#endif
