/* A packed file as it is put together from a model that has been read. A glTF file's tables keep
 * their numbering, so that extensions which we do not know stay true. Failures are the file's. */
#ifndef DIORAMA_ASSETS_PACK_PACKER_H
#define DIORAMA_ASSETS_PACK_PACKER_H

#include "assets/gltf/draft.h"

#include <diorama/packing.h>

typedef struct packer {
    gltf *file;
    dio_scene *scene; /* that it was read into */
    const dio_pack_desc *desc;
    bool is_gltf; /* or else the document is a draft, which need not keep to glTF's rules */
    bool keeps_draco;
    draft out;
    ARRAY(byte_span) pieces; /* of the binary chunk */
    uint64_t binary_size;
    ARRAY(arena) arenas;        /* that other threads filled, and that pieces lie in */
    ARRAY(json) lods, textures; /* the entries of the extension */
    ARRAY(json) extensions_used;
    dio_pack_report report;
} packer;

static inline json value_or_absent(const json *value) {
    return value ? *value : ABSENT;
}

static inline json *pack_item(packer *p, gltf_table table, size_t index) {
    return &p->out.tables[table].items.items[index];
}

/* glb.c. Bytes are not copied. `view` has any members but those that say where it lies. */
bool pack_copy_document(packer *p);
json pack_add_view(packer *p, json view, byte_span bytes);
void pack_use_extension(packer *p, const char *name);

/* An absent value removes the extension. */
json pack_with_extension(packer *p, json object, const char *name, json value);

/* An entry of the extension, with these further members. */
json pack_entry(packer *p, json members, uint64_t source, byte_span bytes,
                dio_texture_format format);

/* The caller frees it. Its data is null on failure. */
byte_span pack_assemble(packer *p);

bool pack_accessors(packer *p); /* accessors.c */
bool pack_pictures(packer *p);  /* pictures.c */
bool pack_conform(packer *p);   /* conform.c: for a draft */

#endif
