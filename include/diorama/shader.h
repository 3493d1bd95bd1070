/* The program's own shaders. A shader is compiled code with a value for each of its parameters.
 * Materials, sprites and views name one. docs/shaders.md describes the language, and compiler.h or
 * `diorama compile` makes the code.
 *
 * Code runs on the GPU unchecked, so take it only from those whose programs you would run. */
#ifndef DIORAMA_SHADER_H
#define DIORAMA_SHADER_H

#include "material.h"

#define DIO_MAX_SHADERS 65535u         /* in a scene, with copies */
#define DIO_MAX_SHADER_PROGRAMS 1024u  /* in a scene: copies share one */
#define DIO_MAX_SHADER_SIZE (4u << 20) /* bytes of compiled code */
#define DIO_MAX_SHADER_VALUES 16u      /* numbers and vectors that one declares */
#define DIO_MAX_SHADER_TEXTURES 8u     /* that one declares */
#define DIO_MAX_PARAMETER_NAME 31u     /* characters */

/* Compiled code, at any alignment. */
typedef struct dio_shader_code {
    const void *data;
    size_t size;
} dio_shader_code;

/* Its parameters start at the defaults that the source gives. See also dio_shader_load. */
DIO_API dio_shader dio_shader_create(dio_scene *scene, dio_shader_code code);

/* Another set of values for the same code, as for another material. It starts with the same ones,
 * and adds nothing to compile or to draw. */
DIO_API dio_shader dio_shader_copy(dio_scene *scene, dio_shader shader);

/* Replaces the code of the shader and of all that share it. Values that were set stay, by name. */
DIO_API bool dio_shader_update(dio_scene *scene, dio_shader shader, dio_shader_code code);

/* Sets a parameter from as many components as it has. An unknown name's error lists the names. */
DIO_API bool dio_shader_set(dio_scene *scene, dio_shader shader, const char *name, dio_vec4 value);

/* Sets a sampler2D. With a null texture, as at first, it reads as white. */
DIO_API bool dio_shader_set_texture(dio_scene *scene, dio_shader shader, const char *name,
                                    dio_texture texture, dio_sampler sampler);

/* The id goes stale at once. Materials and sprites that use it keep it for as long as they do. */
DIO_API bool dio_shader_destroy(dio_scene *scene, dio_shader shader);

/* The functions that a shader may define. */
typedef enum dio_shader_stage {
    DIO_STAGE_VERTEX = 1 << 0,
    DIO_STAGE_SURFACE = 1 << 1,
    DIO_STAGE_LIGHT = 1 << 2,
    DIO_STAGE_EFFECT = 1 << 3
} dio_shader_stage;

/* What a shader's code declares. The names last until it is updated or destroyed. */
typedef struct dio_shader_info {
    uint32_t stages; /* dio_shader_stage bits */
    bool uses_time;
    uint32_t value_count, texture_count;
    const char *values[DIO_MAX_SHADER_VALUES], *textures[DIO_MAX_SHADER_TEXTURES];
} dio_shader_info;

/* For an editor that lists the parameters. */
DIO_API bool dio_shader_get_info(dio_scene *scene, dio_shader shader, dio_shader_info *out);

/* Gives an object its own value of a parameter, over its shader's. An object can have
 * DIO_MAX_OBJECT_PARAMETERS. They are an override, DIO_FIELD_PARAMETERS, so they reach descendants
 * that have none, and dio_override_clear takes them away. Some shader in the scene must have the
 * name. */
DIO_API bool dio_object_set_parameter(dio_scene *scene, dio_object object, const char *name,
                                      dio_vec4 value);

/* The same, with an entry of `values` for each object; all or nothing. */
DIO_API bool dio_object_set_parameter_many(dio_scene *scene, size_t count,
                                           const dio_object *objects, const char *name,
                                           const dio_vec4 *values);

#endif
