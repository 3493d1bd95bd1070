/* From a texture file's conventions to a dio_image's: four channels, straight alpha, and rows
 * from the top left. */
#ifndef DIORAMA_ASSETS_TEXTURE_CONVENTIONS_H
#define DIORAMA_ASSETS_TEXTURE_CONVENTIONS_H

#include "assets/texture/texture_file.h"

#include <diorama/assets.h>

void texture_apply_conventions(const texture_file *file, const dio_image *image);

#endif
