/* Textures, and glTF's metal-rough materials. */
#ifndef DIORAMA_MATERIAL_H
#define DIORAMA_MATERIAL_H

#include "base.h"

#define DIO_MAX_TEXTURE_SIZE 16384u
#define DIO_MAX_TEXTURES 65535u

typedef struct dio_texture_desc {
    uint32_t width, height;
    const uint8_t *pixels; /* RGBA with straight alpha, rows from the top */
    bool linear;           /* data such as normals or roughness, rather than sRGB colour */
    const char *name;      /* optional, for error messages */
} dio_texture_desc;

DIO_API dio_texture dio_texture_create(dio_scene *scene, const dio_texture_desc *desc);

/* Replaces the picture, at any size. */
DIO_API bool dio_texture_update(dio_scene *scene, dio_texture texture,
                                const dio_texture_desc *desc);

/* Reads the texture back. The pixels belong to the scene, and last until an update or destroy. */
DIO_API bool dio_texture_get(dio_scene *scene, dio_texture texture, dio_texture_desc *out);

/* The id goes stale at once. Materials that use the texture keep it for as long as they do. */
DIO_API bool dio_texture_destroy(dio_scene *scene, dio_texture texture);

typedef enum dio_wrap { DIO_WRAP_REPEAT, DIO_WRAP_CLAMP, DIO_WRAP_MIRROR } dio_wrap;
typedef enum dio_filter { DIO_FILTER_LINEAR, DIO_FILTER_NEAREST } dio_filter;
typedef enum dio_mipmaps { DIO_MIPMAPS_LINEAR, DIO_MIPMAPS_NEAREST, DIO_MIPMAPS_NONE } dio_mipmaps;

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
    float rotation;
} dio_map;

typedef enum dio_alpha_mode {
    DIO_ALPHA_OPAQUE, /* alpha is ignored */
    DIO_ALPHA_MASK,   /* a cut-out: nothing is drawn where alpha is under the cutoff */
    DIO_ALPHA_BLEND   /* see-through, in the right order at every pixel */
} dio_alpha_mode;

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
    float alpha_cutoff; /* zero: 0.5 */
    bool double_sided;
    bool unlit; /* shows the colour as it is */

    /* With a mask, the surface is a blend of up to four other materials, weighted by the mask's
     * red, green, blue and alpha. They give colour, metal, roughness, normal, occlusion and
     * emission; this material's colour and colour map multiply the result. Layers have no layers
     * themselves. */
    dio_map layer_mask;
    dio_material layers[4]; /* a null one has no weight; where none has any, the first shows */
} dio_material_desc;

DIO_API dio_material dio_material_create(dio_scene *scene, const dio_material_desc *desc);

/* Replaces the whole material, for every object that uses it. */
DIO_API bool dio_material_update(dio_scene *scene, dio_material material,
                                 const dio_material_desc *desc);

/* Reads the material back, with defaults filled in. */
DIO_API bool dio_material_get(dio_scene *scene, dio_material material, dio_material_desc *out);

/* The id goes stale at once. Objects and models that use it keep it for as long as they do. */
DIO_API bool dio_material_destroy(dio_scene *scene, dio_material material);

#endif
