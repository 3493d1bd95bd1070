/* glTF's metal-rough materials. */
#ifndef DIORAMA_MATERIAL_H
#define DIORAMA_MATERIAL_H

#include "texture.h"

/* What texture coordinates outside 0 to 1 show. */
typedef enum dio_wrap { DIO_WRAP_REPEAT, DIO_WRAP_CLAMP, DIO_WRAP_MIRROR } dio_wrap;

/* Whether neighbouring texels are blended. */
typedef enum dio_filter { DIO_FILTER_LINEAR, DIO_FILTER_NEAREST } dio_filter;

/* Whether two mipmaps are blended, the nearest is taken, or only the full size is used. */
typedef enum dio_mipmaps { DIO_MIPMAPS_LINEAR, DIO_MIPMAPS_NEAREST, DIO_MIPMAPS_NONE } dio_mipmaps;

/* All zero repeats and filters smoothly. */
typedef struct dio_sampler {
    dio_wrap wrap_u, wrap_v;
    dio_filter magnify, minify;
    dio_mipmaps mipmaps;
} dio_sampler;

/* How a material reads a texture. Coordinates are scaled, rotated, then offset, as in
 * KHR_texture_transform. */
typedef struct dio_map {
    dio_texture texture; /* null: no map */
    dio_sampler sampler;
    uint32_t uv_set; /* 0 or 1 */
    dio_vec2 offset;
    dio_vec2 scale; /* all zero: 1, 1 */
    float rotation; /* radians */
} dio_map;

/* What a material's alpha does. */
typedef enum dio_alpha_mode {
    DIO_ALPHA_OPAQUE, /* alpha is ignored */
    DIO_ALPHA_MASK,   /* a cut-out: nothing is drawn where alpha is under the cutoff */
    DIO_ALPHA_BLEND   /* see-through, in the right order at every pixel */
} dio_alpha_mode;

/* Light along the silhouette: color * intensity * (1 - N.V)^(1 / width), with the mapped normal. */
typedef struct dio_rim {
    dio_rgb color;         /* all zero: white */
    float width;           /* zero: 0.33 */
    float intensity;       /* zero: no rim */
    float noise;           /* from 0 to 1: how much a scrolling noise takes away */
    float noise_scale;     /* repeats across the mesh. Zero: 1 */
    dio_vec2 noise_scroll; /* repeats a second */
    /* Its red, on the first coordinates. Null: a built-in noise that needs no coordinates. */
    dio_texture noise_texture;
} dio_rim;

/* Eats the surface away along a built-in noise, for depth, picks and shadows too. */
typedef struct dio_dissolve {
    float amount;       /* from 0, whole, to 1, gone */
    float scale;        /* of the noise: higher gives smaller holes. Zero: 1 */
    float edge_width;   /* in the units of amount */
    dio_rgb edge_color; /* emitted, so it may exceed 1 */
} dio_dissolve;

/* The next five are glTF's KHR_materials_ extensions of the same names. With its first field at
 * zero, each is off and costs nothing. */

/* A layer of varnish, with its own roughness and normal. */
typedef struct dio_clearcoat {
    float factor, roughness;
    dio_map map, roughness_map, normal_map; /* in red; in green */
    float normal_scale;                     /* zero: 1 */
} dio_clearcoat;

/* The soft glow of cloth at grazing angles. */
typedef struct dio_sheen {
    dio_rgb color;
    float roughness;
    dio_map color_map, roughness_map; /* the second in alpha */
} dio_sheen;

/* Glass. Thickness and attenuation are those of KHR_materials_volume. */
typedef struct dio_transmission {
    float factor;
    float thickness; /* in the mesh's units. Zero: a thin sheet, which does not refract */
    dio_map map, thickness_map; /* in red; in green */
    dio_rgb attenuation_color;  /* what white becomes over attenuation_distance */
    float attenuation_distance; /* metres. Zero: clear */
} dio_transmission;

/* The colours of a thin film, as on a soap bubble. */
typedef struct dio_iridescence {
    float factor;
    float ior;                          /* zero: 1.3 */
    float thickness_min, thickness_max; /* nanometres; without a map, the second */
    dio_map map, thickness_map;         /* in red; in green */
} dio_iridescence;

/* Highlights that stretch along the tangent, as on brushed metal. */
typedef struct dio_anisotropy {
    float strength; /* 0 to 1 */
    float rotation; /* radians from the tangent */
    dio_map map;    /* direction in red and green, strength in blue */
} dio_anisotropy;

/* KHR_materials_specular and KHR_materials_ior: how a non-metal reflects. */
typedef struct dio_specular {
    float factor;           /* zero: 1 */
    dio_rgb color;          /* all zero: white */
    dio_map map, color_map; /* the first in alpha */
    float ior;              /* zero: 1.5 */
    bool glossiness; /* the older model: the colour is the whole reflectance, and its map's alpha
                        multiplies 1 - roughness */
} dio_specular;

/* Each map multiplies its factor. */
typedef struct dio_material_desc {
    dio_rgba color;   /* all zero: opaque white */
    float metallic;   /* 0 to 1 */
    float roughness;  /* 0, a mirror, to 1 */
    dio_rgb emissive; /* may exceed 1 */
    dio_map color_map;
    dio_map metal_rough_map; /* roughness in green, metallic in blue */
    dio_map normal_map;
    dio_map occlusion_map; /* in red */
    dio_map emissive_map;
    float normal_scale;       /* zero: 1 */
    float occlusion_strength; /* zero: 1 */
    dio_alpha_mode alpha_mode;
    float alpha_cutoff;  /* zero: 0.5 */
    bool double_sided;   /* else triangles are not seen from behind */
    bool unlit;          /* shows the colour as it is */
    bool shadow_catcher; /* shows nothing but the shadows that fall on it, for product shots */
    dio_rim rim;
    dio_dissolve dissolve;
    dio_specular specular;
    dio_clearcoat clearcoat;
    dio_sheen sheen;
    dio_transmission transmission;
    dio_iridescence iridescence;
    dio_anisotropy anisotropy;

    /* With a mask, the surface is a blend of up to four other materials, weighted by the mask's
     * red, green, blue and alpha. They give colour, metal, roughness, normal, occlusion and
     * emission; this material's colour and colour map multiply the result. Layers have no layers
     * themselves. */
    dio_map layer_mask;
    dio_material layers[4]; /* a null one has no weight; where none has any, the first shows */

    /* How far thick glass splits colours, as in KHR_materials_dispersion: 20 / its Abbe number. */
    float dispersion;

    dio_shader shader; /* optional: changes what all of the above give */

    bool zero_means_zero; /* no default is filled in: see dio_material_defaults */

    /* Pixels across, for meshes of points and of lines. Zero: the view's. */
    float point_size, line_width;
} dio_material_desc;

/* A material with every default filled in and zero_means_zero set, so a field that you then set to
 * zero is zero, whatever its comment says. Only an attenuation_distance of zero still means clear,
 * and a point_size or line_width the view's. An `ior` cannot be under 1: creating refuses that, and
 * updating clamps it.
 *
 * Set the members of a map, or of another struct within, one by one. Assigning a whole one, such as
 * (dio_map){texture}, sets its scale to zero too. */
DIO_API dio_material_desc dio_material_defaults(void);

/* Any number of objects may share the material. */
DIO_API dio_material dio_material_create(dio_scene *scene, const dio_material_desc *desc);

/* Replaces the whole material, for every object that uses it. */
DIO_API bool dio_material_update(dio_scene *scene, dio_material material,
                                 const dio_material_desc *desc);

/* Reads the material back, with defaults filled in. */
DIO_API bool dio_material_get(dio_scene *scene, dio_material material, dio_material_desc *out);

/* The id goes stale at once. Objects and models that use it keep it for as long as they do. */
DIO_API bool dio_material_destroy(dio_scene *scene, dio_material material);

#endif
