/* What an OpenEXR file's header says. */
#ifndef DIORAMA_ASSETS_EXR_HEADER_H
#define DIORAMA_ASSETS_EXR_HEADER_H

#include "base/bytes.h"

#include <diorama/base.h>

enum { EXR_MAX_CHANNELS = 64 };

/* These two have the file's own numbers. */
typedef enum exr_type { EXR_UINT, EXR_HALF, EXR_FLOAT } exr_type;
typedef enum exr_compression {
    EXR_NONE,
    EXR_RLE,
    EXR_ZIPS,
    EXR_ZIP,
    EXR_PIZ,
    EXR_PXR24
} exr_compression;

typedef struct exr_channel {
    const char *name;
    exr_type type;
    uint32_t size;   /* of a value */
    uint32_t offset; /* the sum of the earlier channels' sizes */
} exr_channel;

typedef struct exr_header {
    uint32_t width, height; /* of the data window */
    int32_t top;
    exr_compression compression;
    bool tiled;
    uint32_t chunk_width, chunk_height; /* of a tile or a group of scanlines, within the image */
    uint32_t pixel_size, channel_count;
    exr_channel channels[EXR_MAX_CHANNELS];
    exr_channel rgb[3];
    byte_span rest; /* starts with the chunks' offsets */
} exr_header;

/* Checks every limit. The header points into the file. */
bool exr_read_header(byte_span file, exr_header *out, dio_error *error);

#endif
