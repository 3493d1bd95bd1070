/* BasisLZ, the supercompression of ETC1S, from the appendices of the KTX 2.0 specification. */
#ifndef DIORAMA_ASSETS_TEXTURE_BASIS_LZ_H
#define DIORAMA_ASSETS_TEXTURE_BASIS_LZ_H

#include "assets/texture/texture_file.h"

/* Fills the texture_level_size bytes of each of the first levels with one etc1s_block for each
 * block, or two with alpha. */
bool basis_lz_decompress(const texture_file *file, uint32_t level_count, uint8_t *const *out,
                         dio_error *error);

#endif
