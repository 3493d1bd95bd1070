/* Decals: pictures projected on whatever lies in their boxes, such as scorch marks and puddles. */
#ifndef DIORAMA_DECAL_H
#define DIORAMA_DECAL_H

#include "base.h"

#define DIO_MAX_DECALS 65535u /* in a scene */

/* Later decals lie over earlier ones. One fades out on surfaces that turn away from its normal. */
typedef struct dio_decal_desc {
    dio_object parent;  /* followed, hidden and destroyed with. Null: the world */
    dio_point position; /* of its middle. The next four are in the parent's space too */
    dio_vec3 normal;    /* the way that it faces, such as a pick's normal. Zero: +Y */
    float roll;         /* radians counter-clockwise. At zero its top is toward +Y, or else -Z */
    dio_vec2 size;      /* all zero: 1, 1 */
    float depth;        /* of its box, half in front and half behind. Zero: half its longer side */

    dio_rgba color;      /* all zero: opaque white. Its alpha scales all that the decal does */
    dio_texture texture; /* multiplies the colour. Null: the whole rectangle */
    dio_texture
        normal_map;   /* linear, with green toward its top. Null: the surface's normal stays */
    bool keeps_color; /* the surface's own stays, as under a dent or a wet patch */
    float roughness;  /* zero: the surface's own stays, and so does its metal */
    float metallic;
    dio_rgb emissive; /* times the colour */

    uint32_t layers; /* it marks objects that are on any of these. Zero: all */
    float lifetime;  /* seconds from the next commit, after which it is destroyed. Zero: endless */
    float fade;      /* the last seconds of those, over which it fades out */
} dio_decal_desc;

/* It lives until it, its parent or the scene is destroyed, or its lifetime is over. */
DIO_API dio_decal dio_decal_create(dio_scene *scene, const dio_decal_desc *desc);

/* Replaces the whole decal. It keeps its age, and its place among the others. */
DIO_API bool dio_decal_update(dio_scene *scene, dio_decal decal, const dio_decal_desc *desc);

/* Reads the decal back, with defaults filled in. */
DIO_API bool dio_decal_get(dio_scene *scene, dio_decal decal, dio_decal_desc *out);

/* False, with no error recorded, once it is gone. */
DIO_API bool dio_decal_exists(const dio_scene *scene, dio_decal decal);

/* Its textures and its parent live on. */
DIO_API bool dio_decal_destroy(dio_scene *scene, dio_decal decal);

#endif
