#ifndef DIORAMA_ASSETS_ASSIMP_TEXTURES_H
#define DIORAMA_ASSETS_ASSIMP_TEXTURES_H

#include "assets/assimp/translation.h"

/* The glTF texture info for the material's first map of a type. Absent if there is none, or, with
 * a notice, if its picture cannot be found or read. */
json translate_map(translation *t, const struct aiMaterial *material, enum aiTextureType type);

/* Frees the record of which pictures are in the draft. */
void forget_images(translation *t);

#endif
