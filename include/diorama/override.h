/* Overrides: one object's own changes to its material, at no extra draw. They reach the object's
 * descendants too, so a whole model or just one part can have them; the nearer one wins, field by
 * field. Fields that are not overridden keep following the material. */
#ifndef DIORAMA_OVERRIDE_H
#define DIORAMA_OVERRIDE_H

#include "material.h"

/* A bit for each group of members of dio_override_desc. */
typedef enum dio_field {
    DIO_FIELD_MULTIPLY = 1 << 0,
    DIO_FIELD_ADD = 1 << 1,
    DIO_FIELD_OPACITY = 1 << 2,
    DIO_FIELD_EMISSIVE = 1 << 3,
    DIO_FIELD_ROUGHNESS = 1 << 4,
    DIO_FIELD_METALLIC = 1 << 5,
    DIO_FIELD_TEXTURE = 1 << 6,
    DIO_FIELD_UV = 1 << 7,
    DIO_FIELD_RIM = 1 << 8,
    DIO_FIELD_DISSOLVE = 1 << 9,
    DIO_FIELD_OUTLINE = 1 << 10,
    DIO_FIELD_UNPICKABLE = 1 << 11,
    DIO_FIELD_NO_SHADOW = 1 << 12,
    DIO_FIELD_PARAMETERS = 1 << 13,
    DIO_FIELD_SCALAR = 1 << 14,
    DIO_FIELD_ALL = (1 << 15) - 1
} dio_field;

#define DIO_MAX_OBJECT_PARAMETERS 4u /* of shaders, that one object can have */

/* An object's own values for its shader. dio_object_set_parameter fills them in. */
typedef struct dio_object_parameters {
    uint32_t keys[DIO_MAX_OBJECT_PARAMETERS]; /* each stands for a name. Zero: unused */
    dio_vec4 values[DIO_MAX_OBJECT_PARAMETERS];
} dio_object_parameters;

/* Only the fields named in `fields` count, and in them zero means zero. Values are clamped to their
 * ranges. Values with no `fields` at all are an error. */
typedef struct dio_override_desc {
    uint32_t fields;  /* dio_field bits */
    dio_rgb multiply; /* the base colour is multiplied, then added to */
    dio_rgb add;
    float opacity;    /* multiplies alpha. Below 1, the object is blended */
    dio_rgb emissive; /* these three take the place of the material's factors */
    float roughness;
    float metallic;
    dio_texture texture; /* takes the place of the colour map's. Null: no map */
    dio_vec2 uv_offset;  /* applied to both sets of coordinates, before each map's own transform */
    dio_vec2 uv_scale;   /* all zero: 1, 1 */
    float uv_rotation;   /* radians */
    dio_rim rim;
    dio_dissolve dissolve;
    dio_rgba outline; /* a selection outline, dimmer where hidden. It comes out as given */
    bool unpickable;  /* picks find what is behind it, so drawing cannot skip that */
    bool no_shadow;   /* casts none */
    dio_object_parameters parameters;
    float scalar; /* for a view's colour map, in place of its mesh's: see engineering.h */
} dio_override_desc;

/* Sets the named fields, and leaves the object's others as they are. */
DIO_API bool dio_override(dio_scene *scene, dio_object object, const dio_override_desc *desc);

/* Gives the named fields back to the material. */
DIO_API bool dio_override_clear(dio_scene *scene, dio_object object, uint32_t fields);

/* Reads back the object's own overrides, without those of its ancestors. */
DIO_API bool dio_override_get(dio_scene *scene, dio_object object, dio_override_desc *out);

/* One entry per object in each array. One that is not null sets its field. */
typedef struct dio_override_arrays {
    const dio_rgb *multiplies, *adds, *emissives;
    const float *opacities, *roughnesses, *metallics;
    const dio_vec2 *uv_offsets;
    const float *rim_intensities, *dissolve_amounts;
    const float *scalars;
} dio_override_arrays;

/* All or nothing. Each object gets `shared` and then its own entries; either may be null. */
DIO_API bool dio_override_many(dio_scene *scene, size_t count, const dio_object *objects,
                               const dio_override_desc *shared, const dio_override_arrays *arrays);

/* As dio_override_clear, for each; all or nothing. */
DIO_API bool dio_override_clear_many(dio_scene *scene, size_t count, const dio_object *objects,
                                     uint32_t fields);

#endif
