/* Decompressing a tile or a group of scanlines. */
#ifndef DIORAMA_ASSETS_EXR_CHUNK_H
#define DIORAMA_ASSETS_EXR_CHUNK_H

#include "assets/exr/header.h"

typedef struct exr_chunk {
    uint32_t x, y, width, height;
    byte_span packed;
    size_t size; /* once decompressed */
} exr_chunk;

/* Gives rows, each of which holds one channel's values after another's. `scratch` has the same
 * room as `rows`, and malloc's alignment. */
bool exr_decompress(const exr_header *header, const exr_chunk *chunk, uint8_t *rows, void *scratch,
                    dio_error *error);

#endif
