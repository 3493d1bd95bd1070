/* Read-only blocks that count their users, so that a million copies of a model share its names.
 * Null is allowed everywhere, and stays null. */
#ifndef DIORAMA_SCENE_CONTAINERS_SHARED_H
#define DIORAMA_SCENE_CONTAINERS_SHARED_H

#include <stddef.h>

/* A copy with one user, or null when memory runs out. */
const void *shared_copy(const void *data, size_t size);
const char *shared_text(const char *text);

/* The same, of zeros, which may be written while it has one user. */
void *shared_zeroed(size_t size);

const void *shared_retain(const void *data);
void shared_release(const void *data);

#endif
