/* diorama compile: a shader, ahead of time. */
#include "commands/command.h"
#include "support/console.h"

#include <diorama/compiler.h>

static bool run(const options *given) {
    dio_error error;
    dio_shader_code code = dio_shader_compile_file(given->operands[0], &error);
    bool succeeded =
        code.data && (!given->output || dio_shader_code_save(code, given->output, &error));
    dio_shader_code_destroy(code);
    return succeeded || fail("%s", error.message);
}

const command compile_command = {
    .name = "compile",
    .synopsis = "FILE.glsl [-o OUT]",
    .summary = "Compile a shader, so that a program needs no compiler",
    .details =
        "OUT is for dio_shader_load. If it ends in .h it is a C header instead: water.glsl.h\n"
        "defines water_glsl, for dio_shader_create. Without -o the shader is only checked.",
    .option_groups = OPTIONS_COMPILE,
    .least_operands = 1,
    .most_operands = 1,
    .run = run,
};
