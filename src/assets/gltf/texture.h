/* Textures: their images and samplers. */
#ifndef DIORAMA_ASSETS_GLTF_TEXTURE_H
#define DIORAMA_ASSETS_GLTF_TEXTURE_H

#include "assets/gltf/document.h"

/* Queues the texture's image, as data (`linear`) or as colour, and returns where its id will be
 * once the job has run. Null if the texture has no image, or on failure. */
const dio_texture *gltf_texture_image(element texture, bool linear);

enum { GLTF_REPEAT = 10497, GLTF_CLAMP_TO_EDGE = 33071, GLTF_MIRRORED_REPEAT = 33648 };

dio_sampler gltf_texture_sampler(element texture);

#endif
