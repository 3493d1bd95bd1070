/* Releases blobs in the background, since giving a level's memory back takes many frames' time. */
#ifndef DIORAMA_BASE_TRASH_H
#define DIORAMA_BASE_TRASH_H

#include "base/array.h"
#include "base/parallel.h"

typedef ARRAY(const void *) blob_list;

/* All zero is empty. It is for one thread at a time, and must not move. */
typedef struct trash {
    blob_list waiting, going;
    background_task *task;
    atomic_bool is_busy;
} trash;

/* Holds a blob, or null, until the trash is emptied, so that its present users are not its last. */
void trash_hold(trash *bin, const void *blob);

/* Starts releasing what it holds, unless it is still busy with the last. */
void trash_empty(trash *bin);

/* Returns once all is released. */
void trash_close(trash *bin);

#endif
