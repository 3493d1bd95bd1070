/* Accessors: typed arrays in buffers. Once checked, any thread can read them. */
#ifndef DIORAMA_ASSETS_GLTF_ACCESSOR_H
#define DIORAMA_ASSETS_GLTF_ACCESSOR_H

#include "assets/gltf/document.h"

typedef enum component_type {
    COMPONENT_INT8 = 5120,
    COMPONENT_UINT8 = 5121,
    COMPONENT_INT16 = 5122,
    COMPONENT_UINT16 = 5123,
    COMPONENT_UINT32 = 5125,
    COMPONENT_FLOAT = 5126
} component_type;

typedef struct accessor {
    size_t count, width; /* entries, and components in each */
    component_type type;
    bool normalized;
    const uint8_t *data; /* null: zeros */
    size_t stride;
    struct {
        size_t count;
        component_type index_type;
        const uint8_t *indices, *values; /* the indices increase, and are in range */
    } sparse;
} accessor;

/* Null if the element is absent, or on failure. */
const accessor *gltf_check_accessor(element item);

/* The accessor that a member refers to, whose entries must have `least` to `most` components.
 * Null if the member is absent, or on failure. */
const accessor *gltf_accessor(element from, const char *key, size_t least, size_t most);

/* As above, for unsigned integer scalars. */
const accessor *gltf_index_accessor(element from, const char *key);

/* One entry as it is stored, and its size. */
const uint8_t *accessor_entry(const accessor *source, size_t index);
size_t accessor_entry_size(const accessor *source);

/* What an integer component stands for. */
float accessor_scale(const accessor *source, float integer);

/* Which entries to read. */
typedef struct selection {
    size_t count;
    const uint32_t *entries; /* null: the first `count` */
} selection;

static inline size_t selected_entry(selection chosen, size_t i) {
    return chosen.entries ? chosen.entries[i] : i;
}

/* These point into the buffer if it has the right form, and else convert into `memory`.
 * Null when memory runs out. Components past the accessor's own width are 1. */
const float *accessor_floats(const accessor *source, selection chosen, size_t width, arena *memory);
const uint32_t *accessor_indices(const accessor *source, arena *memory);

/* The first `count` entries, until the load ends. Null after recording a failure of `where`, in
 * which `what` names them. */
const float *gltf_finite_floats(element where, const char *what, const accessor *source,
                                size_t count);

#endif
