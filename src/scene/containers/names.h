/* Choosing by name from a list, in which any name may be null. */
#ifndef DIORAMA_SCENE_CONTAINERS_NAMES_H
#define DIORAMA_SCENE_CONTAINERS_NAMES_H

#include "scene/containers/lookup.h"
#include "scene/validate.h"

/* All zero is empty. */
typedef struct name_list {
    const char **names; /* shared blocks, of which the list is a user */
    size_t count, capacity;
    lookup table; /* of 1 + the position of the first with each name */
} name_list;

uint32_t text_hash(const char *text);

/* Makes room for `count` in all. False when memory runs out. */
bool name_list_reserve(name_list *list, size_t count);

/* Appends a reserved name: a shared block, or null. */
void name_list_add(name_list *list, const char *name);
void name_list_free(name_list *list);

/* The position of the first with the name, or the list's count. */
size_t name_list_find(const name_list *list, const char *name);

/* Errors for a `kind` of thing, such as "clip", that list what there is. */
void record_unknown_name(const subject *about, const char *kind, const char *name,
                         const name_list *known);
void record_unknown_number(const subject *about, const char *kind, size_t number,
                           const name_list *known);

#endif
