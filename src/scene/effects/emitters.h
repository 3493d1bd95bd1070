/* How emitters of particles are stored. */
#ifndef DIORAMA_SCENE_EFFECTS_EMITTERS_H
#define DIORAMA_SCENE_EFFECTS_EMITTERS_H

#include "scene/commit/packet_writer.h"
#include "scene/containers/tree.h"
#include "scene/objects/carried.h"

typedef struct emitter_store {
    pool ids;
    dio_emitter_desc *items; /* with defaults filled in */
    float *flows;
    tree_node *siblings;
    life_span *lives;
    double earliest_end;
    double capacity; /* in particles, of them all */
} emitter_store;

bool emitters_init(emitter_store *emitters);
void emitters_free(emitter_store *emitters);
void emitter_destroy(dio_scene *scene, uint32_t index);
dio_section emitters_write(dio_scene *scene, packet_writer *writer);

#endif
