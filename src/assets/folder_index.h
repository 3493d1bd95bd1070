/* Looking up paths in any letter case. Each folder is listed once, however many names miss. */
#ifndef DIORAMA_ASSETS_FOLDER_INDEX_H
#define DIORAMA_ASSETS_FOLDER_INDEX_H

#include "assets/arena.h"
#include "assets/search_tree.h"
#include "system/path.h"

/* All zero is empty. */
typedef struct folder_index {
    arena memory;
    search_tree *tree;
    bool out_of_memory;
} folder_index;

/* Respells an absolute path as its folders do, and returns the length of the part that exists. */
size_t folder_index_match(folder_index *index, char *path);

void folder_index_free(folder_index *index);

#endif
