/* How lights are stored, for the objects that carry them and the models that make them. */
#ifndef DIORAMA_SCENE_LIGHTING_LIGHTS_H
#define DIORAMA_SCENE_LIGHTING_LIGHTS_H

#include "scene/commit/packet_writer.h"
#include "scene/containers/tree.h"
#include "scene/validate.h"

typedef struct light_store {
    pool ids;
    dio_light_desc *items; /* with defaults filled in */
    uint32_t *shown_with;  /* as in a packet */
    tree_node *siblings;   /* the lights of one object */
} light_store;

bool lights_init(light_store *lights);
void lights_free(light_store *lights);

dio_light_desc light_with_defaults(dio_light_desc light);

/* Checks all but the parent. */
bool check_light(const subject *about, const dio_light_desc *desc);

/* Adds a checked and reserved light. Its parent, if it has one, has extras. */
dio_light light_add(dio_scene *scene, const dio_light_desc *desc);

void light_destroy(dio_scene *scene, uint32_t index);

dio_section lights_write(dio_scene *scene, packet_writer *writer);

#endif
