/* The public test models. */
#ifndef DIORAMA_TEST_CORPUS_H
#define DIORAMA_TEST_CORPUS_H

#include "system/path.h"

#include <string.h>

typedef struct corpus_walk {
    void (*visit)(const char *path, void *context);
    void *context;
    const char *folder;
    size_t count;
} corpus_walk;

static inline bool corpus_visit_entry(const char *name, void *context) {
    corpus_walk *walk = context;
    const char *folder = walk->folder, *ending = strrchr(name, '.');
    char path[PATH_SIZE];
    if (name[0] == '.' || snprintf(path, sizeof path, "%s/%s", folder, name) >= PATH_SIZE)
        return true;
    if (ending && (strcmp(ending, ".glb") == 0 || strcmp(ending, ".gltf") == 0)) {
        walk->visit(path, walk->context);
        walk->count++;
    } else {
        walk->folder = path;
        path_list(path, corpus_visit_entry, walk);
        walk->folder = folder;
    }
    return true;
}

/* Calls `visit` with the path of each glTF file, and returns how many there are. */
static inline size_t corpus_visit(void (*visit)(const char *path, void *context), void *context) {
    corpus_walk walk = {visit, context, DIORAMA_DATA};
    path_list(DIORAMA_DATA, corpus_visit_entry, &walk);
    return walk.count;
}

#endif
