/* How overrides are stored. An object that has any of its own has an index here. Its descendants
 * that have none share that index, so a change of value sends one record however many they are. */
#ifndef DIORAMA_SCENE_OBJECTS_OVERRIDES_H
#define DIORAMA_SCENE_OBJECTS_OVERRIDES_H

#include "scene/commit/packet_writer.h"
#include "scene/containers/tree.h"

enum { FIELD_COUNT = 15 };

/* For each field, the nearest override above that sets it, or 0. */
typedef struct field_sources {
    uint32_t of[FIELD_COUNT];
} field_sources;

typedef struct override_store {
    pool ids;
    dio_override_desc *items; /* the objects' own. Index 0's is blank, as is any field not set */
    tree_node *tree;          /* as the objects nest; out of date only while they are hidden */
    field_sources *sources;   /* of those with a parent */
    index_set nested;         /* those that have had a parent or a child */
} override_store;

/* override_store.c */

bool overrides_init(override_store *overrides);
void overrides_free(override_store *overrides);

/* Whether any member is neither zero nor what an object with no overrides reads back. */
bool override_has_values(const override_store *overrides, const dio_override_desc *desc);

/* Copies the values of the named fields, but not `fields` itself. */
void override_copy_fields(dio_override_desc *to, const dio_override_desc *from, uint32_t fields);

/* Gives an object that has none a reserved, blank override. */
uint32_t override_add(dio_scene *scene, uint32_t object);

/* Clears fields of the object's own override, if it has one, and frees that once it is blank. */
void override_clear(dio_scene *scene, uint32_t object, uint32_t fields);

/* Puts an override under that of its object's nearest ancestor with one, or 0. */
void override_nest(override_store *overrides, uint32_t index, uint32_t parent);

/* The objects are settled. */
dio_section overrides_write(dio_scene *scene, packet_writer *writer);

#endif
