/* Saving a file whole or not at all. A call that fails leaves the cause in errno. */
#ifndef DIORAMA_SYSTEM_SAVE_H
#define DIORAMA_SYSTEM_SAVE_H

#include "system/path.h"

/* Where a save goes. */
typedef struct save_target {
    char path[PATH_SIZE]; /* absolute, at the end of any symbolic links */
    bool is_stream;       /* a pipe, device or open descriptor: written to, never replaced */
} save_target;

/* Fails for a folder or a read-only file. The file need not exist, but its folder must. */
bool save_find_target(const char *path, save_target *out);

/* Whether the folder takes a new file. Nothing is changed. */
bool save_probe(const save_target *target);

/* The target is as it was until all is written, and then keeps its permissions. On Windows it takes
 * its folder's. */
bool save_write(const save_target *target, const uint8_t *data, size_t size);

#endif
