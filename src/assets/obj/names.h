/* Numbers for names, in the order that they are first met. */
#ifndef DIORAMA_ASSETS_OBJ_NAMES_H
#define DIORAMA_ASSETS_OBJ_NAMES_H

#include "assets/gltf/document.h"
#include "assets/search_tree.h"

typedef struct scoped_name {
    byte_span text; /* not copied */
    uint32_t scope; /* the same text in another scope is another name */
    uint32_t number;
} scoped_name;

/* All zero is an empty one in which case matters. */
typedef struct name_table {
    bool any_case;
    search_tree *tree;
    ARRAY(const scoped_name *) names; /* by number */
} name_table;

/* The name's number, which is the next one if it is new. Zero after recording a failure. */
uint32_t names_add(gltf *file, name_table *table, uint32_t scope, byte_span text);

/* Null if it has not been added. */
const scoped_name *names_find(const name_table *table, uint32_t scope, byte_span text);

void names_free(name_table *table);

#endif
