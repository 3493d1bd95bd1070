/* What a KTX2 or DDS file holds, with its texels still as they are stored. Any thread may call
 * these. Errors give the cause alone. */
#ifndef DIORAMA_ASSETS_TEXTURE_TEXTURE_FILE_H
#define DIORAMA_ASSETS_TEXTURE_TEXTURE_FILE_H

#include "base/bytes.h"

#include "texture/levels.h"

typedef enum texture_format {
    TEXTURE_PLAIN, /* see texel_layout */
    TEXTURE_BC1,
    TEXTURE_BC2,
    TEXTURE_BC3,
    TEXTURE_BC4,
    TEXTURE_BC4_SIGNED,
    TEXTURE_BC5,
    TEXTURE_BC5_SIGNED,
    TEXTURE_BC7,
    TEXTURE_UASTC,
    TEXTURE_ETC1S,
    TEXTURE_ETC1S_ALPHA
} texture_format;

/* A little-endian texel of 1 to 4 bytes, and the bits of it that hold red, green, blue and alpha.
 * A mask is one run of at most 8 bits, or zero. */
typedef struct texel_layout {
    uint32_t size, masks[4];
} texel_layout;

/* Which of the decoded channels mean something. */
typedef enum texture_channels {
    CHANNELS_RGBA,
    CHANNELS_RGB,
    CHANNELS_R,
    CHANNELS_RG,
    CHANNELS_RG_IN_RA /* green is stored as alpha */
} texture_channels;

typedef enum supercompression { /* with KTX2's numbers */
                                SUPERCOMPRESSION_NONE,
                                SUPERCOMPRESSION_BASIS_LZ,
                                SUPERCOMPRESSION_ZSTANDARD,
                                SUPERCOMPRESSION_ZLIB
} supercompression;

enum { TEXTURE_MAX_LEVELS = 15 };

typedef struct texture_file {
    uint32_t width, height, level_count;
    texture_format format;
    texel_layout layout;
    texture_channels channels;
    char swizzle[4]; /* each one of "rgba01"; all zero if the file has none */
    bool srgb, premultiplied;
    bool right_to_left, bottom_up;
    supercompression supercompression;
    byte_span global_data;                /* BasisLZ's codebooks */
    byte_span levels[TEXTURE_MAX_LEVELS]; /* finest first */
} texture_file;

/* These check the limits, and that every level is there. The result points into the bytes. */
bool ktx2_parse(byte_span bytes, texture_file *out, dio_error *error);
bool dds_parse(byte_span bytes, texture_file *out, dio_error *error);

/* For parsers: the sides are within the limit, and can be halved that many times. */
bool texture_check_shape(const texture_file *file, dio_error *error);

/* The bytes of a 4 x 4 block. Not for TEXTURE_PLAIN. */
size_t texture_block_size(texture_format format);

/* The bytes of a level's rows of texels or of blocks, without supercompression. */
size_t texture_level_size(const texture_file *file, uint32_t level);

#endif
