/* Colour for clear texels, which a filter mixes into the edges if alpha is straight. */
#ifndef DIORAMA_TEXTURE_BLEED_H
#define DIORAMA_TEXTURE_BLEED_H

#include "texture/levels.h"

/* Changes the pixels of each RGBA8 level. A clear texel takes the colour of its neighbours, or else
 * that of the next level. */
void texture_bleed(const dio_texture_desc *texture);

#endif
