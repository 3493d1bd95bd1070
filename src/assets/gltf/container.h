/* From a .gltf or .glb file to its JSON, and from there to the bytes that it refers to. */
#ifndef DIORAMA_ASSETS_GLTF_CONTAINER_H
#define DIORAMA_ASSETS_GLTF_CONTAINER_H

#include "assets/gltf/document.h"

/* Reads and parses the file, and refuses versions and required extensions that we lack. */
bool gltf_open(gltf *file);

typedef struct gltf_view {
    byte_span bytes;
    size_t stride; /* zero: tightly packed */
} gltf_view;

/* The required bufferView of `from`. Null on failure. */
const gltf_view *gltf_view_of(element from);

/* The content of the required uri of `from`. */
bool gltf_read_uri(element from, byte_span *out);

#endif
