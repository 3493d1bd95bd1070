/* Compressing to BC7, on every core. */
#ifndef DIORAMA_TEXTURE_BC7_ENCODE_H
#define DIORAMA_TEXTURE_BC7_ENCODE_H

#include "texture/levels.h"

/* Fills the blocks of one RGBA8 level. All four channels count alike. */
void level_encode_bc7(const dio_texture_desc *level, uint8_t *out);

#endif
