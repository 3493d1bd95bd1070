/* Finds objects by name. It is built by the first search, so a scene with none pays nothing. */
#ifndef DIORAMA_SCENE_OBJECTS_BY_NAME_H
#define DIORAMA_SCENE_OBJECTS_BY_NAME_H

#include "scene/containers/tree.h"

#include <stddef.h>

/* A hash table whose buckets are lists of siblings, so that one of many namesakes leaves in
 * constant time. All zero is not built. */
typedef struct object_names {
    tree_node *links; /* by object */
    uint32_t *buckets;
    size_t capacity; /* of both: a power of two */
} object_names;

/* Does nothing if it is built. Any name may be null. False when memory runs out. */
bool object_names_build(object_names *index, const char *const *names, size_t count);

/* Either name may be null. An object past the capacity leaves the index to be built again. */
void object_names_rename(object_names *index, uint32_t object, const char *from, const char *to);

/* The first object that may have the name, or 0. The others follow through `links`. */
uint32_t object_names_first(const object_names *index, const char *name);

void object_names_free(object_names *index);

#endif
