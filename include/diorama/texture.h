/* Textures: pictures for materials, sprites, decals and the HUD. */
#ifndef DIORAMA_TEXTURE_H
#define DIORAMA_TEXTURE_H

#include "base.h"

#define DIO_MAX_TEXTURE_SIZE 16384u /* pixels along a side */
#define DIO_MAX_TEXTURE_LEVELS 15u  /* that the largest can have */
#define DIO_MAX_TEXTURES 65535u     /* in a scene, with the pages of letters */

/* How pixels are stored. The BC formats are blocks of 4 x 4, as in Vulkan and Direct3D. */
typedef enum dio_texture_format {
    DIO_TEXTURE_RGBA8,
    DIO_TEXTURE_RGBA16F, /* half floats, which are never sRGB */
    DIO_TEXTURE_BC1,     /* with cut-out alpha */
    DIO_TEXTURE_BC1_OPAQUE,
    DIO_TEXTURE_BC2,
    DIO_TEXTURE_BC3,
    DIO_TEXTURE_BC4,  /* one channel, which shows as grey */
    DIO_TEXTURE_BC5,  /* red and green. In a normal map, blue is worked out from them */
    DIO_TEXTURE_BC6H, /* half floats with no alpha, likewise never sRGB */
    DIO_TEXTURE_BC6H_SIGNED,
    DIO_TEXTURE_BC7
} dio_texture_format;

/* A picture of width * height pixels. Its size need not be a power of two, nor a multiple of 4. */
typedef struct dio_texture_desc {
    uint32_t width, height;
    const uint8_t *pixels; /* with straight alpha, in rows from the top. Then each further level */
    bool linear;           /* data such as normals or roughness, rather than sRGB colour */
    const char *name;      /* optional, for error messages */
    dio_texture_format format;
    /* The mipmaps in `pixels`, the full size included. Each is half the last, rounded down. Zero:
     * engines make their own, for which they must hold a BC texture uncompressed. */
    uint32_t level_count;
} dio_texture_desc;

/* The bytes in `pixels`. Zero if the size, the format or level_count is out of range. */
DIO_API size_t dio_texture_size(const dio_texture_desc *desc);

/* Writes the full-size level as width * height linear colours with straight alpha. False for a
 * descriptor whose dio_texture_size is zero. */
DIO_API bool dio_texture_decode(const dio_texture_desc *desc, dio_rgba *colors);

/* See also dio_texture_load. */
DIO_API dio_texture dio_texture_create(dio_scene *scene, const dio_texture_desc *desc);

/* A texture for a view to draw into: see dio_view_desc.target. It takes that view's size, and is
 * black until then. dio_texture_get gives only that one black pixel. `name` may be null. */
DIO_API dio_texture dio_texture_create_target(dio_scene *scene, const char *name);

/* Replaces the picture, at any size and in any format. Not for a target. */
DIO_API bool dio_texture_update(dio_scene *scene, dio_texture texture,
                                const dio_texture_desc *desc);

/* Reads the texture back. The pixels belong to the scene, and last until an update or destroy. */
DIO_API bool dio_texture_get(dio_scene *scene, dio_texture texture, dio_texture_desc *out);

/* The id goes stale at once. Materials that use the texture keep it for as long as they do. */
DIO_API bool dio_texture_destroy(dio_scene *scene, dio_texture texture);

#endif
