/* Buffer views, plain or compressed with KHR_meshopt_compression or its EXT_ forerunner. */
#ifndef DIORAMA_ASSETS_GLTF_VIEW_H
#define DIORAMA_ASSETS_GLTF_VIEW_H

#include "assets/gltf/document.h"

typedef struct gltf_view {
    byte_span bytes;
    size_t stride;              /* zero: tightly packed */
    struct packed_view *packed; /* null: not compressed */
} gltf_view;

/* The required bufferView of `from`, whose bytes may be read by jobs and after. Null on failure. */
const gltf_view *gltf_view_of(element from);

/* The same, for bytes that are read at once. */
const gltf_view *gltf_filled_view_of(element from);

/* The same, of an element of the table. */
const gltf_view *gltf_filled_view(element item);

#endif
