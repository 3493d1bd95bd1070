/* The materials of OBJ, FBX and COLLADA as glTF's metal-rough ones. */
#ifndef DIORAMA_ASSETS_PHONG_H
#define DIORAMA_ASSETS_PHONG_H

#include "assets/gltf/draft.h"
#include "assets/image_recipe.h"
#include "assets/search_tree.h"

/* All zero is no map. Coordinates are scaled, turned anticlockwise, then offset, with v running up
 * as it does in these formats. The mesh must hold glTF's coordinates, which have 1 - v. */
typedef struct phong_map {
    const char *path; /* as the model spells it, and copied. Null: no map */
    byte_span bytes;  /* of an embedded picture, until the load ends. Null: the path is looked up */
    uint32_t uv_set;
    dio_vec2 offset;
    dio_vec2 scale; /* all zero: 1, 1 */
    float rotation; /* radians */
    dio_wrap wrap_u, wrap_v;
    float strength; /* of a normal, bump or occlusion map. Zero: 1 */

    /* A map of single values gives base + gain * the channel, so 1 and -1 turn glossiness into
     * roughness, or transparency into opacity. A map of colours treats each channel so. */
    image_channel channel;
    float base, gain; /* both zero: 0 and 1 */
} phong_map;

/* A map takes the place of its value, as in the tools that write these formats, unless noted. */
typedef enum phong_slot {
    PHONG_COLOR,
    PHONG_OPACITY, /* multiplies the opacity. It may be the colour's picture, for its alpha */
    PHONG_NORMAL,
    PHONG_BUMP, /* of heights or of normals: its pixels tell which */
    PHONG_SPECULAR,
    PHONG_SHININESS, /* multiplies the shininess. A roughness map overrules it */
    PHONG_ROUGHNESS,
    PHONG_METALLIC,
    PHONG_EMISSION,
    PHONG_OCCLUSION,
    PHONG_SHEEN,
    PHONG_SLOT_COUNT
} phong_slot;

/* Start from phong_defaults. Colours are linear. Values out of range are clamped. */
typedef struct phong_material {
    const char *name; /* optional, and copied */
    dio_rgb diffuse, emission;
    dio_rgb specular; /* a half is glTF's usual reflectance of 4% */
    float shininess;  /* the Phong exponent */
    float opacity;
    float roughness; /* negative: it follows from the shininess */
    float metallic;
    float ior; /* 1 or less: 1.5 */
    float transmission, clearcoat, clearcoat_roughness, anisotropy;
    float anisotropy_rotation; /* radians */
    dio_rgb sheen;
    bool unlit;
    bool has_vertex_alpha; /* the meshes' colours have some, so it blends */
    phong_map maps[PHONG_SLOT_COUNT];
} phong_material;

/* White, opaque and matte. */
phong_material phong_defaults(void);

/* For what has no material: satin grey, or white so that vertex colours show as they are. */
phong_material phong_plain(bool has_vertex_colors);

/* It remembers pictures, so that materials share them. All zero but for the draft is a new one. */
typedef struct phong_converter {
    draft *draft;
    search_tree *image_tree;
} phong_converter;

/* Adds a two-sided material to the draft, and returns its number. A picture that cannot be found
 * or read is left out with a notice. Pictures are decoded later, if the material is used. */
json phong_add_material(phong_converter *converter, const phong_material *material);

#endif
