/* From a texture file's conventions to a texture's: four channels, straight alpha, and rows
 * from the top left. */
#ifndef DIORAMA_ASSETS_TEXTURE_CONVENTIONS_H
#define DIORAMA_ASSETS_TEXTURE_CONVENTIONS_H

#include "assets/texture/texture_file.h"

/* Changes the pixels of an uncompressed level. */
void texture_apply_conventions(const texture_file *file, const dio_texture_desc *level);

#endif
