/* The sun, the sky, and lights placed in the scene. Units follow KHR_lights_punctual: a white
 * matte surface that faces a directional light of intensity pi shows as 1. */
#ifndef DIORAMA_LIGHT_H
#define DIORAMA_LIGHT_H

#include "base.h"

/* The light that comes from all around. Every field counts as given: zero is dark. */
typedef struct dio_daylight {
    dio_vec3 sun_direction; /* the way the light travels. Zero: from above, whichever way is up */
    dio_rgb sun;            /* colour times intensity */
    dio_rgb zenith, horizon, ground; /* the sky's radiance straight up, sideways and down */
    float environment_rotation;      /* radians of a panorama, about the up axis */
    float environment_exposure;      /* in stops */
    float sun_radius; /* radians, up to 0.5: it softens shadows, and shows as a disc in a sky with
                         no panorama */
    /* From 1 to 32 for a physical sky that follows the sun: 1 is pure air, 2 clear and 8 hazy.
     * `sun` is then its light above the air, `ground` the colour of the land, and the other two are
     * unused. */
    float turbidity;
    bool no_environment_shadows; /* from a panorama's sun */
} dio_daylight;

/* The scene's daylight: at first a mild sun under a pale sky. */
DIO_API dio_daylight dio_scene_daylight(const dio_scene *scene);

/* Replaces all of it, so start from dio_scene_daylight to change a part. */
DIO_API bool dio_scene_set_daylight(dio_scene *scene, const dio_daylight *daylight);

#define DIO_MAX_ENVIRONMENT_SIZE 16384u /* pixels along a side */

/* A panorama that takes the place of the daylight's sky. The sun stays, unless it is made dark. */
typedef struct dio_environment_desc {
    uint32_t width, height;
    /* Equirectangular, in rows from the top, with +X in the middle and +Z to its right. */
    const dio_rgb *pixels;
} dio_environment_desc;

/* Null goes back to the daylight's sky. See also dio_scene_load_environment. */
DIO_API bool dio_scene_set_environment(dio_scene *scene, const dio_environment_desc *desc);

/* Air that hides things with distance. */
typedef struct dio_fog {
    float density; /* the share of light lost in a metre, at base_height. Zero: no fog */
    float falloff; /* metres of height over which it thins by a factor of e. Zero: it does not */
    double base_height; /* along the view's up axis */
    dio_rgb color;      /* all zero: that of the sky at the horizon */
} dio_fog;

/* The scene's fog: at first none. */
DIO_API dio_fog dio_scene_fog(const dio_scene *scene);

/* Replaces all of it. It applies to every view. */
DIO_API bool dio_scene_set_fog(dio_scene *scene, const dio_fog *fog);

/* This many point and spot lights can reach one view, and all be sure of their shadows. */
#define DIO_MAX_SHADOWED_LIGHTS 2048u

/* Whether a light shines all round, in a cone, or in parallel from afar. */
typedef enum dio_light_type {
    DIO_LIGHT_POINT,
    DIO_LIGHT_SPOT,
    DIO_LIGHT_DIRECTIONAL
} dio_light_type;

/* A light. Distances are metres, and angles radians. */
typedef struct dio_light_desc {
    dio_light_type type;
    dio_object parent;  /* carries the light, and destroys it with itself. Null: the world */
    dio_point position; /* position and direction are relative to the parent */
    dio_vec3 direction; /* zero: -Z */
    dio_rgb color;      /* all zero: white */
    float intensity;    /* candela; lux for a directional light. Zero is dark */
    float range;        /* where the light has faded out. Zero: never */
    float inner_angle;  /* from a spot's axis to where it starts to fade */
    float outer_angle;  /* and to where it ends. Zero: pi / 4 */
    bool shadows;       /* ignored: lights cast shadows unless the next is set */
    bool no_shadows;
    float radius; /* of the source, which softens its shadows: metres, or radians if directional */
} dio_light_desc;

/* It lives until it, its parent or the scene is destroyed. */
DIO_API dio_light dio_light_create(dio_scene *scene, const dio_light_desc *desc);

/* Replaces the whole light, its parent included. */
DIO_API bool dio_light_update(dio_scene *scene, dio_light light, const dio_light_desc *desc);

/* Zero means zero here, so it can fade to black. */
DIO_API bool dio_light_set_color(dio_scene *scene, dio_light light, dio_rgb color);

/* Zero means zero here, so a spot can close. */
DIO_API bool dio_light_set_cone(dio_scene *scene, dio_light light, float inner_angle,
                                float outer_angle);

/* Reads the light back, with defaults filled in. */
DIO_API bool dio_light_get(dio_scene *scene, dio_light light, dio_light_desc *out);

/* Its parent lives on. */
DIO_API bool dio_light_destroy(dio_scene *scene, dio_light light);

#endif
