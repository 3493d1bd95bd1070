/* What KHR_meshopt_compression adds to EXT_meshopt_compression, from its specification. Debian 12's
 * meshoptimizer has the rest. */
#ifndef DIORAMA_ASSETS_GLTF_MESHOPT_H
#define DIORAMA_ASSETS_GLTF_MESHOPT_H

#include "base/bytes.h"

#define MESHOPT_ATTRIBUTES_1 "\xA1" /* starts such a stream */

/* Version 1 of the attribute codec. The stride is a multiple of 4, up to 256. False if the stream
 * is damaged. */
bool decode_meshopt_attributes(byte_span stream, size_t count, size_t stride, uint8_t *out);

/* The COLOR filter, in place. The stride is 4 or 8. */
void decode_meshopt_colors(uint8_t *colors, size_t count, size_t stride);

#endif
