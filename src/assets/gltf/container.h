/* From a .gltf or .glb file to its JSON, and from there to the bytes that it refers to. */
#ifndef DIORAMA_ASSETS_GLTF_CONTAINER_H
#define DIORAMA_ASSETS_GLTF_CONTAINER_H

#include "assets/gltf/document.h"

enum { GLB_HEADER_SIZE = 12, CHUNK_HEADER_SIZE = 8 };
enum { CHUNK_JSON = 0x4E4F534A, CHUNK_BINARY = 0x004E4942 };

/* Refuses too much JSON from the first bytes alone, before the rest is read. */
bool gltf_check_size(gltf *file);

/* Parses the file, and refuses versions and required extensions that we lack. */
bool gltf_open(gltf *file, byte_span content);

/* The bytes that the buffer, byteOffset and byteLength of `from` pick out. */
bool gltf_buffer_range(element from, byte_span *out);

#endif
