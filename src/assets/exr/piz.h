/* PIZ compression: 16-bit words are renumbered densely, wavelet-transformed and Huffman-coded. */
#ifndef DIORAMA_ASSETS_EXR_PIZ_H
#define DIORAMA_ASSETS_EXR_PIZ_H

#include "assets/exr/chunk.h"

/* As exr_decompress, with `words` as its scratch. */
bool piz_decompress(const exr_header *header, const exr_chunk *chunk, uint8_t *rows,
                    uint16_t *words, dio_error *error);

#endif
