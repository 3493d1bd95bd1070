/* All that the shader compiler asks of shaderc. */
#ifndef DIORAMA_MODULES_COMPILER_H
#define DIORAMA_MODULES_COMPILER_H

#include <diorama/base.h>

#define COMPILER_NAME "diorama-compiler"

/* Messages read "source:LINE: error: ...". shaderc takes them apart at colons, so it never sees a
 * file's real name. */
#define SOURCE_NAME "source"

/* Hears what was made, or else null and the messages. Both are null if memory ran out. */
typedef bool glsl_listener(void *context, const char *made, size_t size, const char *messages);

/* Each takes a compute shader, and returns what the listener does. */
typedef bool glsl_step(const char *text, glsl_listener *listen, void *context);

typedef struct shaderc_calls {
    glsl_step *preprocess, *compile;
} shaderc_calls;

#endif
