/* How decals are stored. */
#ifndef DIORAMA_SCENE_EFFECTS_DECALS_H
#define DIORAMA_SCENE_EFFECTS_DECALS_H

#include "scene/commit/packet_writer.h"
#include "scene/containers/tree.h"
#include "scene/objects/carried.h"

typedef struct decal_store {
    pool ids;
    dio_decal_desc *items; /* with defaults filled in */
    uint64_t *serials;
    tree_node *siblings;
    life_span *lives;
    double earliest_end;
    uint64_t made; /* so far */
} decal_store;

bool decals_init(decal_store *decals);
void decals_free(decal_store *decals);
void decal_destroy(dio_scene *scene, uint32_t index);
dio_section decals_write(dio_scene *scene, packet_writer *writer);

#endif
