#include "scene/objects/by_name.h"

#include "scene/containers/names.h"

#include <diorama/memory.h>

static uint32_t *bucket_of(const object_names *index, const char *name) {
    return &index->buckets[text_hash(name) & (index->capacity - 1)];
}

bool object_names_build(object_names *index, const char *const *names, size_t count) {
    if (index->capacity) return true;
    size_t capacity = 16;
    while (capacity < count + count / 2) capacity *= 2;
    *index = (object_names){dio_calloc(capacity, sizeof *index->links),
                            dio_calloc(capacity, sizeof *index->buckets), capacity};
    if (!index->links || !index->buckets) {
        object_names_free(index);
        return false;
    }
    for (uint32_t object = 1; object < count; object++)
        object_names_rename(index, object, NULL, names[object]);
    return true;
}

void object_names_rename(object_names *index, uint32_t object, const char *from, const char *to) {
    if (!index->capacity) return;
    if (object >= index->capacity) {
        if (to) object_names_free(index);
        return;
    }
    if (from) siblings_remove(index->links, bucket_of(index, from), object);
    if (to) siblings_append(index->links, bucket_of(index, to), object);
}

uint32_t object_names_first(const object_names *index, const char *name) {
    return *bucket_of(index, name);
}

void object_names_free(object_names *index) {
    dio_free(index->links);
    dio_free(index->buckets);
    *index = (object_names){0};
}
