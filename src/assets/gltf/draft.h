/* A glTF document put together in memory, so that other formats share the checks, the repairs and
 * the model building of the glTF reader. Values last until the load ends. When memory runs out the
 * failure is recorded in the file, and these give null values. */
#ifndef DIORAMA_ASSETS_GLTF_DRAFT_H
#define DIORAMA_ASSETS_GLTF_DRAFT_H

#include "assets/gltf/accessor.h"
#include "assets/image_recipe.h"

/* All zero but for the file is an empty one. */
typedef struct draft {
    gltf *file;
    struct {
        ARRAY(json) items;
        ARRAY(void *) parts;
    } tables[GLTF_TABLE_COUNT];
} draft;

#define ABSENT ((json){0})

static inline bool is_absent(json value) {
    return value.type == JSON_NULL;
}

static inline json number(double value) {
    return (json){.type = JSON_NUMBER, .number = value};
}

/* The text is not copied. Empty text is absent. */
static inline json string(const char *text) {
    return text[0] ? (json){.type = JSON_STRING, .string = text} : ABSENT;
}

static inline json flag(bool value) {
    return (json){.type = JSON_BOOLEAN, .boolean = value};
}

static inline json named(const char *key, json value) {
    value.key = key;
    return value;
}

/* Null on failure. */
void *draft_copy(draft *d, const void *items, size_t count, size_t item_size);

/* A string with a copy of the text. Empty text is absent. */
json draft_text(draft *d, byte_span text);

/* An array or an object of copies of the items. */
json draft_group(draft *d, json_type type, size_t count, const json *items);
#define OBJECT(d, ...)                                                                             \
    draft_group(d, JSON_OBJECT, COUNT_OF(((json[]){__VA_ARGS__})), (json[]){__VA_ARGS__})

/* An array of `count` absent items, to be filled in through `items`, which is null on failure. */
json draft_list(draft *d, size_t count, json **items);

/* A copy of the object, or of an empty one if it is none, with the member replaced or added. An
 * absent member is removed. */
json draft_with(draft *d, json object, json member);

json draft_floats(draft *d, size_t count, const float *values);

/* These add to a table, and return the number of what they added. Arrays and bytes are not copied.
 * A null array gives an absent accessor. */
json draft_add(draft *d, gltf_table table, json item);
json draft_accessor(draft *d, accessor values); /* a stride of zero is for packed 32-bit values */
json draft_float_accessor(draft *d, const void *values, size_t count, size_t width);
json draft_index_accessor(draft *d, const uint32_t *indices, size_t count);
json draft_view(draft *d, byte_span bytes);
json draft_derived_image(draft *d, const image_recipe *recipe); /* from the draft's other images */

/* Looks for the picture that a model calls `path`, unless `bytes` has it already. False, with a
 * notice, if it is missing or of an unknown format. */
bool draft_find_picture(draft *d, const char *path, byte_span *bytes);

/* A draft that starts with all that the file's document has, its accessors checked. */
draft draft_from_document(gltf *file);

/* Frees the tables alone. */
void draft_free(draft *d);

/* Makes the draft the file's document, unless something has failed, and frees it. */
bool draft_finish(draft *d);

#endif
