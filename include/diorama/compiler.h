/* Compiles GLSL for dio_shader_create while a program runs, on any thread. It needs the file
 * diorama-compiler.so or .dll, which a game that compiles ahead of time ships without. */
#ifndef DIORAMA_COMPILER_H
#define DIORAMA_COMPILER_H

#include "shader.h"

#define DIO_MAX_SHADER_SOURCE (1u << 20) /* bytes */

/* The data is null on failure, with the cause in `error`, which may be null. A fault in the source
 * reads "NAME:LINE: ...". */
DIO_API dio_shader_code dio_shader_compile(const char *source, const char *name, dio_error *error);

/* The same for a file, whose path is the name. */
DIO_API dio_shader_code dio_shader_compile_file(const char *path, dio_error *error);

/* Writes it for dio_shader_load, or to a path that ends in ".h" as a C header: water.glsl.h defines
 * `water_glsl`, a dio_shader_code. */
DIO_API bool dio_shader_code_save(dio_shader_code code, const char *path, dio_error *error);

/* Frees what the first two returned. Null data is allowed. */
DIO_API void dio_shader_code_destroy(dio_shader_code code);

#endif
