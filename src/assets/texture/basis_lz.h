/* BasisLZ, the supercompression of ETC1S, from the appendices of the KTX 2.0 specification. */
#ifndef DIORAMA_ASSETS_TEXTURE_BASIS_LZ_H
#define DIORAMA_ASSETS_TEXTURE_BASIS_LZ_H

#include "assets/texture/texture_file.h"

/* Fills texture_level_size bytes with one etc1s_block for each block, or two with alpha. */
bool basis_lz_decompress(const texture_file *file, uint32_t level, uint8_t *out, dio_error *error);

#endif
