#include "compiler/glsl.h"

#define TEXT(name, contents)                                                                       \
    __asm__(".pushsection .rodata\n.globl " #name "\n.hidden " #name "\n" #name ":\n" contents     \
            ".byte 0\n.popsection")
#define FILE_AT(path) ".incbin \"" path "\"\n"

TEXT(glsl_before, FILE_AT(HOOKS_FILE) FILE_AT(GLSL_FOLDER "/prelude.glsl"));
TEXT(glsl_after, FILE_AT(GLSL_FOLDER "/stages.glsl"));
