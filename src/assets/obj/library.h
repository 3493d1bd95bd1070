/* The materials that an OBJ file's MTL files define. */
#ifndef DIORAMA_ASSETS_OBJ_LIBRARY_H
#define DIORAMA_ASSETS_OBJ_LIBRARY_H

#include "assets/obj/content.h"
#include "assets/obj/mtl.h"
#include "base/letter_case.h"

typedef struct mtl_library {
    gltf *file;
    name_table files; /* read so far, by the addresses of their bytes */
    name_table names, names_in_any_case;
    ARRAY(mtl_definition) definitions; /* one for each of `names` */
    ARRAY(uint32_t) first_spellings;   /* for each of `names_in_any_case`, its number in `names` */
    bool is_complete;                  /* there are files, and all were found */
    bool all_invisible;                /* of the materials in use */
} mtl_library;

/* A file that cannot be found is left out with a notice. `out` must be zeroed, and closed whether
 * or not this succeeds. */
bool mtl_library_open(gltf *file, const obj_content *content, mtl_library *out);
void mtl_library_close(mtl_library *library);

/* Leaves `out` alone if no material has the name. */
void mtl_library_describe(const mtl_library *library, byte_span name, phong_material *out);

#endif
