/* Textures: their images and samplers. */
#ifndef DIORAMA_ASSETS_GLTF_TEXTURE_H
#define DIORAMA_ASSETS_GLTF_TEXTURE_H

#include "assets/gltf/document.h"
#include "assets/image_recipe.h"

/* Queues the texture's image, as data (`linear`) or as colour, and returns where its id will be
 * once the job has run. Null if the texture has no image, or on failure. `use` is a
 * dio_texture_use. */
const dio_texture *gltf_texture_image(element texture, bool linear, uint32_t use);

/* What the jobs have made of an image. The pairs are as colour, and as data. */
typedef struct loaded_image {
    byte_span encoded; /* none for a derived image */
    uint32_t uses[2];
    dio_texture textures[2];
} loaded_image;

/* It may be null if no material uses the image. */
const loaded_image *gltf_loaded_image(element item);

/* The part of an image that is made from others of the file, if a texture comes to use it. The
 * recipe is not copied. Null on failure. */
void *gltf_derived_image(gltf *file, const image_recipe *recipe);

/* Where the cheapest mode that shows the alpha of the texture's image will be once its job has run.
 * Null unless the image is derived. */
const dio_alpha_mode *gltf_texture_alpha_mode(element texture);

enum { GLTF_REPEAT = 10497, GLTF_CLAMP_TO_EDGE = 33071, GLTF_MIRRORED_REPEAT = 33648 };

dio_sampler gltf_texture_sampler(element texture);

#endif
