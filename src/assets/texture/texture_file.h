/* What a KTX2 or DDS file holds, with its texels still as they are stored. Any thread may call
 * these. Errors give the cause alone. */
#ifndef DIORAMA_ASSETS_TEXTURE_TEXTURE_FILE_H
#define DIORAMA_ASSETS_TEXTURE_TEXTURE_FILE_H

#include "base/bytes.h"

#include "texture/levels.h"

typedef enum texture_format {
    TEXTURE_PLAIN,  /* see texel_layout */
    TEXTURE_HALVES, /* these two have as many channels as fill texel_layout.size */
    TEXTURE_FLOATS,
    TEXTURE_B10G11R11,
    TEXTURE_E5B9G9R9,
    TEXTURE_BC1, /* from here on, blocks */
    TEXTURE_BC2,
    TEXTURE_BC3,
    TEXTURE_BC4,
    TEXTURE_BC4_SIGNED,
    TEXTURE_BC5,
    TEXTURE_BC5_SIGNED,
    TEXTURE_BC6H,
    TEXTURE_BC6H_SIGNED,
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

/* The bytes of a 4 x 4 block. Only for formats that have them. */
size_t texture_block_size(texture_format format);

/* The bytes of a level's rows of texels or of blocks, without supercompression. */
size_t texture_level_size(const texture_file *file, uint32_t level);

static inline bool texture_file_has_floats(const texture_file *file) {
    return (file->format > TEXTURE_PLAIN && file->format < TEXTURE_BC1) ||
           file->format == TEXTURE_BC6H || file->format == TEXTURE_BC6H_SIGNED;
}

/* For a parallel loop over levels: those of a small picture are not worth a thread. */
static inline size_t texture_level_grain(const texture_file *file) {
    return file->width * file->height >= 256 * 256 ? 1 : 2 * TEXTURE_MAX_LEVELS;
}

/* Every level, as blocks if the file's conventions allow. The caller frees the pixels. */
bool texture_file_read(const texture_file *file, dio_texture_desc *out, dio_error *error);

/* The finest level alone, as RGBA8 or as RGBA16F if the file has floats. */
bool texture_file_decode(const texture_file *file, uint8_t *out, dio_error *error);

#endif
