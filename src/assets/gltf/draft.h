/* A glTF document put together in memory, so that other formats share the checks, the repairs and
 * the model building of the glTF reader. Values last until the load ends. When memory runs out the
 * failure is recorded in the file, and these give null values. */
#ifndef DIORAMA_ASSETS_GLTF_DRAFT_H
#define DIORAMA_ASSETS_GLTF_DRAFT_H

#include "assets/gltf/accessor.h"

/* All zero but for the file is an empty one. */
typedef struct draft {
    gltf *file;
    struct {
        ARRAY(json) items;
        ARRAY(void *) parts;
    } tables[GLTF_TABLE_COUNT];
} draft;

#define ABSENT ((json){0})

static inline json number(double value) {
    return (json){.type = JSON_NUMBER, .number = value};
}

/* The text is not copied. Empty text is absent. */
static inline json string(const char *text) {
    return text[0] ? (json){.type = JSON_STRING, .string = text} : ABSENT;
}

static inline json named(const char *key, json value) {
    value.key = key;
    return value;
}

/* An array or an object of copies of the items. */
json draft_group(draft *d, json_type type, size_t count, const json *items);
#define OBJECT(d, ...)                                                                             \
    draft_group(d, JSON_OBJECT, COUNT_OF(((json[]){__VA_ARGS__})), (json[]){__VA_ARGS__})

/* An array of `count` absent items, to be filled in through `items`, which is null on failure. */
json draft_list(draft *d, size_t count, json **items);

json draft_floats(draft *d, size_t count, const float *values);

/* These add to a table, and return the number of what they added. Bytes are not copied. */
json draft_add(draft *d, gltf_table table, json item);
json draft_accessor(draft *d, accessor values); /* a stride of zero is for packed 32-bit values */
json draft_view(draft *d, byte_span bytes);

/* Makes the draft the file's document, unless something has failed, and frees it. */
bool draft_finish(draft *d);

#endif
