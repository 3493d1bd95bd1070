/* Filling an image from a mip chain, at once or some rows at a time. */
#ifndef DIORAMA_VULKAN_GPU_IMAGE_UPLOAD_H
#define DIORAMA_VULKAN_GPU_IMAGE_UPLOAD_H

#include "texture/mipmaps.h"
#include "vulkan/gpu/queue.h"

/* Start with only the chain, which must outlast it, and `first_level`. A target that is given is
 * overwritten, and otherwise one is made. */
typedef struct image_upload {
    const mip_chain *chain;
    uint32_t first_level; /* of the chain, which is the image's first */
    image target;
    uint32_t level, row; /* of the image, that come next */
} image_upload;

/* Takes what it sends from `budget`, and sends one row even if that is more. A finished image is
 * ready for shaders. */
bool image_upload_advance(queue *work, image_upload *upload, size_t *budget);

static inline bool image_upload_is_done(const image_upload *upload) {
    return upload->first_level + upload->level == upload->chain->shape.level_count;
}

/* With the levels of a chain of that shape, from `first_level` on. */
bool image_create_for(queue *work, const dio_texture_desc *shape, uint32_t first_level, image *out);

#endif
