/* A texture made ready to upload. Any thread may do this. */
#ifndef DIORAMA_ASSETS_PACK_TEXTURE_H
#define DIORAMA_ASSETS_PACK_TEXTURE_H

#include "assets/arena.h"

#include <diorama/texture.h>

typedef struct packed_texture {
    dio_texture_desc desc; /* with no pixels, there is none */
    uint32_t uses;         /* the dio_texture_use flags that it suits */
    double squared_error;  /* of the first level's bytes */
    size_t compared;       /* how many those are. Zero if it was not compressed */
} packed_texture;

/* Gives RGBA8 its mipmaps and compresses it, into `memory`. Other formats stay as they are. False
 * when memory runs out. */
bool pack_texture(packed_texture *texture, bool lossless, arena *memory);

#endif
