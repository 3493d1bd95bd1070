/* Texels that are stored one by one, in any layout. */
#ifndef DIORAMA_ASSETS_TEXTURE_PLAIN_TEXELS_H
#define DIORAMA_ASSETS_TEXTURE_PLAIN_TEXELS_H

#include "assets/texture/texture_file.h"

/* To RGBA8, or to RGBA16F if the file has floats. NaN becomes 0, and infinity the largest half. */
void decode_plain_texels(const texture_file *file, const uint8_t *in, size_t count, uint8_t *out);

#endif
