#include "scene/containers/shared.h"

#include <diorama/memory.h>

#include <stdint.h>
#include <string.h>

/* The count sits just before the data, and is wide enough to keep doubles aligned. */
static uint64_t *users_of(const void *data) {
    return (uint64_t *)data - 1;
}

void *shared_zeroed(size_t size) {
    uint64_t *users = dio_calloc(1, sizeof *users + size);
    if (!users) return NULL;
    *users = 1;
    return users + 1;
}

const void *shared_copy(const void *data, size_t size) {
    void *copy = data ? shared_zeroed(size) : NULL;
    return copy ? memcpy(copy, data, size) : NULL;
}

const char *shared_text(const char *text) {
    return text ? shared_copy(text, strlen(text) + 1) : NULL;
}

const void *shared_retain(const void *data) {
    if (data) ++*users_of(data);
    return data;
}

void shared_release(const void *data) {
    if (data && --*users_of(data) == 0) dio_free(users_of(data));
}
