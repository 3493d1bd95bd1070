#ifndef DIORAMA_ASSETS_GLTF_MATERIAL_H
#define DIORAMA_ASSETS_GLTF_MATERIAL_H

#include "assets/gltf/known_path.h"
#include "assets/gltf/tangents.h"

enum { GLTF_MAX_MAPS = 17 }; /* glTF's own five, and those of the extensions */

typedef struct gltf_uv_sets {
    size_t texcoords[2]; /* the n of the TEXCOORD_n that goes into each of a mesh's sets */
    bool in_use[2];
    tangent_basis tangents;
} gltf_uv_sets;

typedef struct gltf_material {
    dio_material id; /* once its job has run */
    gltf_uv_sets uv_sets;
    dio_material_desc desc;
    const dio_alpha_mode *map_alpha_mode; /* all that a derived colour map needs, or null */
    bool animated;                        /* so what is off at rest is read all the same */
    float emissive_strength;              /* which desc.emissive holds */
    size_t map_count;
    struct {
        dio_map *map;
        const dio_texture *texture;
    } maps[GLTF_MAX_MAPS]; /* those of `desc` that wait for a texture */
} gltf_material;

extern const known_path gltf_material_paths[];
extern const char *const gltf_alpha_modes[]; /* by dio_alpha_mode */

/* Queues the primitive's material, or glTF's default. Null on failure. */
const gltf_material *gltf_material_of(element primitive);

#endif
