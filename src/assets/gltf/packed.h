/* DIORAMA_packed, the extension that holds LODs and textures: see docs/packing.md. Files keep it,
 * so version 1 must always be read as it is here. Nothing in it fails a load that is not strict. */
#ifndef DIORAMA_ASSETS_GLTF_PACKED_H
#define DIORAMA_ASSETS_GLTF_PACKED_H

#include "assets/gltf/document.h"

enum { PACKED_VERSION = 1, PACKED_HASH_DIGITS = 16 };

/* By dio_texture_format. */
extern const char *const packed_format_names[DIO_TEXTURE_BC7 + 1];

/* Several formats have blocks of one size, so only this tells if the name of one is damaged. LODs
 * pass zero. */
uint64_t packed_hash(byte_span bytes, dio_texture_format format);

/* Indexes the extension, if the file has it. False when memory runs out. */
bool gltf_read_packed(gltf *file);

bool gltf_has_packed_lods(const gltf *file);

/* Any thread may call these two. The first is for seal_desc, and takes the gltf. */
byte_span gltf_find_packed_lods(uint64_t mesh, void *file);

/* The texture that was made from a picture with this hash. `wanted` gives its size and whether it
 * is linear, and `uses` are dio_texture_use flags. It has no pixels if there is none. */
dio_texture_desc gltf_find_packed_texture(const gltf *file, uint64_t source,
                                          dio_texture_desc wanted, uint32_t uses);

/* Gives a notice if any of it was found to be damaged. */
bool gltf_report_packed(gltf *file);

/* Sets the flag of each bufferView that holds packed data. */
void gltf_mark_packed_views(const gltf *file, bool *flags);

#endif
