/* Turns a user's preprocessed source into GLSL that fits between prelude.glsl and stages.glsl.
 * Lines keep their numbers. */
#ifndef DIORAMA_COMPILER_TRANSLATE_H
#define DIORAMA_COMPILER_TRANSLATE_H

#include "base/array.h"
#include "packet/shader_code.h"

typedef struct translation {
    ARRAY(char) text; /* it ends with a zero. The caller frees it, even after a failure */
    shader_header header;
    uint32_t stages;
    unsigned stage_lines[STAGE_COUNT], last_line;
    unsigned site_count; /* calls that need derivatives */
} translation;

bool translate(const char *source, const char *name, translation *out, dio_error *error);

#endif
