/* The mipmaps of a texture, made ahead for a GPU that samples its format. */
#ifndef DIORAMA_TEXTURE_PREPARED_H
#define DIORAMA_TEXTURE_PREPARED_H

#include "texture/mipmaps.h"

typedef enum alpha_form { FORM_STRAIGHT, FORM_PREMULTIPLIED, FORM_COUNT } alpha_form;

typedef struct prepared_texture {
    const void *pixels; /* the texture's blob, which the chains may point into */
    bool can_premultiply;
    mip_chain chains[FORM_COUNT]; /* one that its uses do not need has no levels */
} prepared_texture;

/* `uses` are dio_texture_use flags, or zero for any. At least one form is needed. */
bool form_is_needed(alpha_form form, uint32_t uses, bool can_premultiply);

/* A blob, from a texture whose pixels are one. Null when memory runs out. */
const prepared_texture *texture_prepare(const dio_texture_desc *texture, uint32_t uses);

#endif
