/* Packing a model ahead of time, so that it loads quickly. Link diorama::assets. */
#ifndef DIORAMA_PACKING_H
#define DIORAMA_PACKING_H

#include "assets.h"

/* What to pack, and how. */
typedef struct dio_pack_desc {
    const char *input;  /* any file that dio_model_load reads */
    const char *output; /* a GLB. It may be neither the input nor a file that the input names */
    bool lossless;      /* leave textures uncompressed, rather than make them BC7 */
    dio_load_desc load; /* its scene_name is ignored, since every scene is kept */
} dio_pack_desc;

/* What was written. */
typedef struct dio_pack_report {
    uint64_t input_bytes, output_bytes; /* the first includes the files that the model names */
    uint64_t lod_bytes, texture_bytes;  /* of the output */
    size_t mesh_count, texture_count;   /* that those bytes are for */

    /* Peak signal-to-noise ratios in decibels, of the full-size levels that were compressed: of all
     * their texels, and of the worst texture. Infinite if nothing was lost. */
    double psnr, worst_psnr;
} dio_pack_report;

/* Writes a copy of a model that is still plain glTF, and also holds LODs and textures with mipmaps,
 * ready to upload. It uses every core, and writes the whole file or leaves the path as it was.
 * `report` and `error` may be null. */
DIO_API bool dio_pack(const dio_pack_desc *desc, dio_pack_report *report, dio_error *error);

#endif
